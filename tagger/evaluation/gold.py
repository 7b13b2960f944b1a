"""A tagged corpus held in memory, so that it is read once however often it is used."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from tagger.arrays import Ints, offsets
from tagger.corpora import Sentence, read_corpus
from tagger.errors import DataError
from tagger.formats.batch import flatten
from tagger.inputs import split_tagged
from tagger.training import Tagged, source_name

Source: TypeAlias = Tagged | str | os.PathLike[str]


@dataclass(eq=False)
class Gold:
    name: str
    tag_column: str | None
    rows: list[Sentence] = field(repr=False)  # The path is "" for sentences given in Python.

    @classmethod
    def read(cls, source: Source, default_column: str | None = None) -> "Gold":
        """Take tagged sentences, or anything that `read_corpus` opens."""
        if isinstance(source, Gold):
            return source
        if isinstance(source, str | os.PathLike):
            source = read_corpus(source, default_column=default_column)
        if hasattr(source, "sentences"):
            rows = list(source.sentences())
        else:
            rows = [Sentence([*w], [*t], "", 0, None) for w, t in split_tagged(source)]
        return cls(source_name(source), getattr(source, "tag_column", None), rows)

    def __iter__(self) -> Iterator[list[tuple[str, str]]]:
        return (list(zip(row.words, row.tags, strict=True)) for row in self.rows)

    def subset(self, numbers: Iterable[int] | Ints) -> "Gold":
        return Gold(self.name, self.tag_column, [self.rows[number] for number in numbers])

    def place(self, number: int) -> str:
        row = self.rows[number]
        where = f" ({row.path}, line {row.line})" if row.path else ""
        return f"sentence {number + 1:,}{where}"

    def require(self, sentences: int, purpose: str) -> None:
        if len(self.rows) < sentences:
            raise DataError(
                f"{purpose} needs {sentences:,} or more tagged sentences, but there are "
                f"{len(self.rows):,} in {self.name}"
            )

    @cached_property
    def words(self) -> list[list[str]]:
        return [row.words for row in self.rows]

    @cached_property
    def tags(self) -> Sequence[str]:
        """Every token's tag, in one flat list."""
        return flatten(row.tags for row in self.rows)

    @cached_property
    def tag_counts(self) -> Counter[str]:
        return Counter(self.tags)

    @cached_property
    def bounds(self) -> Ints:
        return offsets(map(len, self.words))

    @cached_property
    def checksum(self) -> str:
        """Of the words and tags alone, so it is the same in any file format."""
        digest = hashlib.sha256()
        for row in self.rows:
            digest.update("\t".join([*row.words, *row.tags, "\n"]).encode(errors="surrogatepass"))
        return digest.hexdigest()[:12]
