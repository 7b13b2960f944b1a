"""Sentences and tokens that know where they stand in the input."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple, overload


class Token(NamedTuple):
    """A tagged word. `text` is `input[start:end]`."""

    text: str
    tag: str
    start: int
    end: int


@dataclass(slots=True)
class Span:
    """One sentence. `text` runs from its first word to its last, and is at `start` in the input."""

    words: list[str]
    start: int
    text: str
    new_paragraph: bool = False

    def offsets(self) -> list[tuple[int, int]]:
        """The start and end of each word in the whole input."""
        return list(zip(*self.starts_and_ends(), strict=True))

    def starts_and_ends(self) -> tuple[list[int], list[int]]:
        """The same offsets as two lists."""
        # Only blank characters lie between words, so the next match is always the right one.
        find, base, position = self.text.find, self.start, 0
        starts, ends = [], []
        for word in self.words:
            position = find(word, position)
            starts.append(base + position)
            position += len(word)
            ends.append(base + position)
        return starts, ends


class TaggedSentence(Sequence[Token]):
    """A read-only list of tokens, which are made as they are read.

    A million tokens that all live at once would keep the garbage collector busier than the tagger.
    """

    __slots__ = ("_span", "_tags", "_tokens")

    def __init__(self, span: Span, tags: Sequence[str]) -> None:
        self._span, self._tags = span, tags
        self._tokens: list[Token] | None = None

    def __iter__(self) -> Iterator[Token]:
        fields = zip(self._span.words, self._tags, *self._span.starts_and_ends(), strict=True)
        # tuple.__new__ skips the named tuple's constructor, which is written in Python.
        return map(tuple.__new__, repeat(Token), fields)

    def __len__(self) -> int:
        return len(self._tags)

    @overload
    def __getitem__(self, index: int) -> Token: ...
    @overload
    def __getitem__(self, index: slice) -> list[Token]: ...
    def __getitem__(self, index: int | slice) -> Token | list[Token]:
        if self._tokens is None:
            self._tokens = list(self)
        return self._tokens[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | TaggedSentence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


def tagged_tokens(spans: Iterable[Span], tags: Iterable[Sequence[str]]) -> list[TaggedSentence]:
    """Join each sentence's words with their tags and offsets."""
    return list(map(TaggedSentence, spans, tags))
