"""Untagged text, numbered and kept in a temporary file so that it can be read many times."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, Self

import numpy as np

from tagger.arrays import Ints, offsets
from tagger.batches import gather
from tagger.counts import numbered
from tagger.inputs import as_tokens, check_tokens, split_tagged
from tagger.model import Model

READ_HINT = "read a file with read_words(path, tokenizer=model.tokenizer)"


class Spool:
    """Only the vocabulary stays in memory. Tagged sentences give their words."""

    def __init__(self, model: Model, sentences: Iterable[Iterable[str]]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._batches = 0
        number: dict[str, int] = defaultdict(count().__next__)
        try:
            for batch in _checked(sentences, 3 * model.emissions.batch_tokens):
                forms = model.evidence.forms(batch)
                np.save(self._file, np.fromiter(map(number.__getitem__, forms), np.int32))
                np.save(self._file, offsets(filter(None, map(len, batch))))
                self._batches += 1
        except BaseException:
            self._file.close()
            raise
        self.words = list(number)
        self.sorted_words, self.ranks = numbered(self.words)

    def __iter__(self) -> Iterator[tuple[Ints, Ints]]:
        """Each batch's word numbers, and its sentence bounds."""
        self._file.seek(0)
        for _ in range(self._batches):
            yield np.load(self._file), np.load(self._file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()


def _as_list(sentence: Any) -> list[Any]:
    if isinstance(sentence, str):
        raise TypeError(
            f"each sentence must be a list of tokens, not {sentence!r:.40}; give raw text as one "
            f"string, or {READ_HINT}"
        )
    return as_tokens(sentence)


def _checked(sentences: Iterable[Any], tokens: int) -> Iterator[list[list[str]]]:
    done = 0
    for batch in gather(map(_as_list, sentences), tokens):
        if any(type(words[0]) is tuple for words in batch if words):
            batch = [list(words) for words, _ in split_tagged(batch)]
        check_tokens(batch, done)
        done += len(batch)
        yield batch
