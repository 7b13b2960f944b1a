"""Text as an array of code points, with what a kernel needs to know about each."""

import sys
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tagger.arrays import Ints
from tagger.hmm.keys import scramble
from tagger.jit import inline
from tagger.normalise import TOKEN_END

UPPER, LOWER, UNCASED, DIGIT, SYMBOL = 1, 2, 4, 8, 16
KIND_BITS = 5
HASH_SEED = 0x2545F4914F6CDD1D


class Text(NamedTuple):
    codes: Ints  # int32; 0 ends a token
    table: Ints  # by code point: the case-folded code point, then KIND_BITS of kind

    @classmethod
    def of(cls, joined: str) -> "Text":
        codes = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.int32)
        if not joined.isascii():
            wide = codes[codes > 127]
            for code in set(wide[_TABLE[wide] == 0].tolist()):
                _TABLE[code] = _describe(chr(code))
        return cls(codes, _TABLE)

    @classmethod
    def of_words(cls, words: Sequence[str]) -> "Text":
        return cls.of(TOKEN_END.join([*words, ""]))

    def starts(self) -> Ints:
        """Token t is codes[starts[t]:starts[t + 1] - 1]."""
        return np.append(0, np.flatnonzero(self.codes == 0) + 1)

    def capitalised(self) -> Ints:
        """1 for each token that begins with a capital, else 0."""
        return self.table[self.codes[self.starts()[:-1]]] & UPPER

    def folded_words(self) -> list[str]:
        codes = self.table[self.codes] >> KIND_BITS
        return codes.tobytes().decode("utf-32-le", "surrogatepass").split(TOKEN_END)[:-1]


def _describe(character: str) -> int:
    # Going through upper case joins the likes of ı and I, or ς and Σ.
    upper = character.upper()
    folded = (upper if len(upper) == 1 else character).lower()[0]
    category = unicodedata.category(character)
    kind = {"Lu": UPPER, "Lt": UPPER, "Ll": LOWER, "Nd": DIGIT}.get(category)
    return ord(folded) << KIND_BITS | (kind or (UNCASED if category[0] in "LM" else SYMBOL))


# Filled as characters are met: describing all of Unicode would take half a second.
_TABLE = np.zeros(sys.maxunicode + 1, np.int32)
_TABLE[:128] = [_describe(chr(code)) for code in range(128)]


@inline
def kind_at(text: Text, position: int) -> int:
    return int(text.table[text.codes[position]]) & (1 << KIND_BITS) - 1


@inline
def folded_at(text: Text, position: int) -> int:
    return int(text.table[text.codes[position]]) >> KIND_BITS


@inline
def mix(state: int, value: int) -> int:
    """Extend a 62-bit hash. Words and features are known by their hashes alone."""
    return int(scramble(state ^ value))


@inline
def exact_hash(text: Text, start: int, end: int) -> int:
    state = HASH_SEED
    for position in range(start, end):
        state = mix(state, int(text.codes[position]))
    return state


@inline
def folded_hash(text: Text, start: int, end: int) -> int:
    state = HASH_SEED
    for position in range(start, end):
        state = mix(state, folded_at(text, position))
    return state
