"""A tagged corpus held in memory, so that it is read once however often it is used."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from tagger.arrays import Ints, offsets
from tagger.corpora import read_corpus
from tagger.errors import DataError
from tagger.formats.conllu import column_for
from tagger.inputs import split_tagged
from tagger.learning.counting import Tagged, in_column, source_name
from tagger.lists import flatten

Source: TypeAlias = Tagged | str | os.PathLike[str]


class Place(NamedTuple):
    path: str = ""  # for sentences given in Python
    line: int = 0
    document: str | None = None


@dataclass(eq=False, repr=False)
class Gold:
    """Each list has an item per sentence."""

    name: str
    tag_column: str | None
    words: list[list[str]]
    sentence_tags: list[Sequence[str]]
    places: list[Place]

    @classmethod
    def read(cls, source: Source, default_column: str | None = None) -> "Gold":
        """Take tagged sentences, or anything that `read_corpus` opens."""
        if isinstance(source, Gold):
            return source
        if isinstance(source, str | os.PathLike):
            source = read_corpus(source)
        source = in_column(source, default_column)
        gold = cls(source_name(source), getattr(source, "tag_column", None), [], [], [])
        if hasattr(source, "sentences"):
            for words, tags, *place in source.sentences():
                gold.words.append(words)
                gold.sentence_tags.append(tags)
                gold.places.append(Place(*place))
        else:
            for words, tags in split_tagged(source):
                gold.words.append(list(words))
                gold.sentence_tags.append(tags)
            gold.places = [Place()] * len(gold)
        return gold

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[list[tuple[str, str]]]:
        return map(list, map(zip, self.words, self.sentence_tags))

    def subset(self, numbers: Iterable[int] | Ints) -> "Gold":
        kept = list(numbers)
        words, tags = [self.words[n] for n in kept], [self.sentence_tags[n] for n in kept]
        return Gold(self.name, self.tag_column, words, tags, [self.places[n] for n in kept])

    def describe(self, sentence: int) -> str:
        path, line, _ = self.places[sentence]
        return f"sentence {sentence + 1:,}" + (f" ({path}, line {line})" if path else "")

    def require(self, sentences: int, purpose: str) -> None:
        if len(self) < sentences:
            raise DataError(
                f"{purpose} needs {sentences:,} or more tagged sentences, but there are "
                f"{len(self):,} in {self.name}"
            )

    @cached_property
    def tags(self) -> Sequence[str]:
        """Every token's tag, in one flat list."""
        return flatten(self.sentence_tags)

    @cached_property
    def tag_counts(self) -> Counter[str]:
        return Counter(self.tags)

    @property
    def column_for_tags(self) -> str:
        """Where to look for tags like these in another file."""
        return self.tag_column or column_for(None, self.tag_counts)

    @cached_property
    def bounds(self) -> Ints:
        return offsets(map(len, self.words))

    @cached_property
    def checksum(self) -> str:
        """Of the words and tags alone, so it is the same in any file format."""
        digest = hashlib.sha256()
        for words, tags in zip(self.words, self.sentence_tags, strict=True):
            digest.update("\t".join([*words, *tags, "\n"]).encode(errors="surrogatepass"))
        return digest.hexdigest()[:12]
