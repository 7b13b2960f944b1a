"""Hash tables of integer keys that kernels can use."""

from typing import Any, NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints, row_starts
from tagger.jit import inline, kernel

KEY_BITS = 62
KEY_MASK = (1 << KEY_BITS) - 1
EMPTY = -1


@inline
def scramble(key: Any) -> Any:
    """Spread a key (or an int64 array) over the high bits, by Fibonacci hashing."""
    return key * 0x278DDE6E5FD29F05 & KEY_MASK


class Index(NamedTuple):
    """A fixed set of keys. Values live in other arrays, in the same order as the keys."""

    keys: Ints
    buckets: Ints  # the keys of bucket b are keys[buckets[b]:buckets[b + 1]]
    shift: int

    @staticmethod
    def order(keys: Ints) -> Ints:
        """The order that keys must be put in before they are indexed."""
        return np.argsort(scramble(keys))

    @classmethod
    def of(cls, keys: Ints) -> "Index":
        bits = len(keys).bit_length() + 1
        buckets = row_starts(scramble(keys) >> KEY_BITS - bits, 1 << bits)
        return cls(keys, buckets.astype(np.int32), KEY_BITS - bits)


@inline
def find(index: Index, key: int) -> int:
    """The position of a key, or -1."""
    bucket = scramble(key) >> index.shift
    for position in range(int(index.buckets[bucket]), int(index.buckets[bucket + 1])):
        if index.keys[position] == key:
            return position
    return -1


@inline
def add(keys: Ints, totals: Floats, key: int, amount: float) -> int:
    """Add to a key's total in an open-addressed table with room to spare. 1 if the key is new."""
    last = len(keys) - 1
    slot = scramble(key) >> 30 & last
    while keys[slot] != key and keys[slot] != EMPTY:
        slot = slot + 1 & last
    is_new = keys[slot] == EMPTY
    keys[slot] = key
    totals[slot] += amount
    return 1 if is_new else 0


@kernel
def doubled(keys: Ints, totals: Floats) -> tuple[Ints, Floats]:
    """The same totals in a table of twice the size."""
    more_keys, more_totals = np.full(2 * len(keys), EMPTY), np.zeros(2 * len(keys))
    for slot in range(len(keys)):
        if keys[slot] != EMPTY:
            add(more_keys, more_totals, int(keys[slot]), totals[slot])
    return more_keys, more_totals
