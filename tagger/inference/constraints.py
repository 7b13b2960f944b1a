"""A user's limits on the tags of words, or of single tokens."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple, TypeAlias

import numpy as np

from tagger.arrays import Array
from tagger.emissions.base import ANY_TAG, Allowed
from tagger.errors import DataError
from tagger.lists import Sentences

Fixed: TypeAlias = Sequence[str | None] | None  # a tag or None for each token of one sentence


class Lexicon(Mapping[str, Collection[str]]):
    """The tags that some words may take, checked once against a model's tags."""

    def __init__(self, allowed: Mapping[str, Collection[str]], tags: tuple[str, ...]) -> None:
        if not hasattr(allowed, "items"):
            raise TypeError(f"a lexicon maps each word to its tags; {allowed!r:.40} does not")
        self.tags = tags
        number = {tag: n for n, tag in enumerate(tags)}
        self._allowed = {
            word: frozenset([some] if isinstance(some, str) else some)
            for word, some in allowed.items()
        }
        choices = {some: row for row, some in enumerate(dict.fromkeys(self._allowed.values()))}
        self.masks = np.zeros((len(choices), len(tags)), np.bool_)
        self.rows: dict[str, int] = {}
        for word, some in self._allowed.items():
            if not some:
                raise DataError(f"the lexicon allows {word!r} no tag; give one, or leave it out")
            where = f"the lexicon's word {word!r}"
            self.masks[choices[some], [_number(tag, number, where) for tag in some]] = True
            self.rows[word] = choices[some]
        for word in self._allowed:  # accents may be composed in one file and not in another
            for form in ("NFC", "NFD"):
                self.rows.setdefault(unicodedata.normalize(form, word), self.rows[word])

    def __getitem__(self, word: str) -> Collection[str]:
        return self._allowed[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._allowed)

    def __len__(self) -> int:
        return len(self._allowed)


class Constraints(NamedTuple):
    """A lexicon, and fixed tags for each sentence of one call. A fixed tag beats the lexicon."""

    lexicon: Lexicon
    fixed: Sequence[Fixed] | None

    def allowed(self, sentences: Sentences, first: int) -> Allowed:
        """For a batch that starts at sentence number `first`."""
        tokens = chain.from_iterable(sentences)
        rows = np.fromiter(map(self.lexicon.rows.get, tokens, repeat(-1)), np.int64)
        masks: Array = self.lexicon.masks
        if self.fixed is not None:
            places, tags = self._fixed_tags(sentences, first, self.fixed[first:][: len(sentences)])
            distinct, row = np.unique(np.array(tags, np.int64), return_inverse=True)
            rows[places] = len(masks) + row
            masks = np.vstack([masks, distinct[:, None] == np.arange(masks.shape[1])])
        return Allowed(rows, masks) if len(masks) else ANY_TAG

    def _fixed_tags(
        self, sentences: Sentences, first: int, fixed: Sequence[Fixed]
    ) -> tuple[list[int], list[int]]:
        number = {tag: n for n, tag in enumerate(self.lexicon.tags)}
        places, tags, start = [], [], 0
        for s, (words, given) in enumerate(zip(sentences, fixed, strict=True), first):
            if given is not None and (isinstance(given, str) or len(given) != len(words)):
                raise DataError(
                    f"sentence {s} needs one tag or None for each of {len(words)} tokens"
                )
            for t, tag in enumerate(() if given is None else given):
                if tag is not None and tag == tag:  # pandas writes None as NaN
                    places.append(start + t)
                    tags.append(_number(tag, number, f"token {t} ({words[t]!r}) of sentence {s}"))
            start += len(words)
        return places, tags


def _number(tag: str, number: Mapping[str, int], where: str) -> int:
    if tag not in number:
        listed = " ".join(list(number)[:60]) + (" ..." if len(number) > 60 else "")
        raise DataError(
            f"{where} is given the tag {tag!r}, which the model lacks. It has: {listed}"
        )
    return number[tag]
