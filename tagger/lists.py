"""Going between sentences and one flat list of their tokens."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Sentences: TypeAlias = Sequence[Sequence[str]]


def flatten(rows: Iterable[Iterable[T]]) -> list[T]:
    flat: list[T] = []
    for row in rows:
        flat += row
    return flat


def all_tokens(sentences: Sentences) -> list[str]:
    tokens = flatten(sentences)
    "".join(tokens)  # raises TypeError unless all are strings
    return tokens


def cut(flat: list[T], bounds: Iterable[int]) -> list[list[T]]:
    return [flat[start:end] for start, end in pairwise(bounds)]


def bounds_of(rows: Iterable[Sequence[object]]) -> list[int]:
    """Where each row starts once they are flattened, and where the last one ends."""
    return list(accumulate(chain([0], map(len, rows))))


def by_sentence(flat: list[T], sentences: Iterable[Sequence[object]]) -> list[list[T]]:
    return cut(flat, bounds_of(sentences))
