"""Sentences and tokens that know where they stand in the input."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple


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


def tagged_tokens(spans: Iterable[Span], tags: Iterable[Sequence[str]]) -> list[list[Token]]:
    """Join each sentence's words with their tags and offsets."""
    # tuple.__new__ skips the named tuple's constructor, which is written in Python.
    new, kind = tuple.__new__, repeat(Token)
    return [
        list(map(new, kind, zip(span.words, row, *span.starts_and_ends(), strict=True)))
        for span, row in zip(spans, tags, strict=True)
    ]
