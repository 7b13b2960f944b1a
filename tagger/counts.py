"""What a model has seen: all that estimation needs, and all that it keeps of a corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tagger.arrays import Ints, Sparse, pack, sum_by

# How a token was written. In a CASELESS sentence capitals say nothing, or there are none.
PLAIN, CAPITAL, INITIAL, CASELESS = range(4)
CASES = 4


class Counts(NamedTuple):
    """Counts from tagged text, or the fractional ones that Baum-Welch expects in untagged text."""

    words: Sequence[str] = ()  # sorted
    emissions: Sparse = Sparse()  # by (word, case, tag)
    trigrams: Sparse = Sparse()  # by three states; the number of states is START and STOP

    def word_counts(self) -> dict[str, float]:
        totals = sum_by(self.emissions.axes()[0], self.emissions.values, len(self.words))
        return dict(zip(self.words, totals.tolist(), strict=True))

    def over(self, words: Sequence[str]) -> "Counts":
        """The same counts, numbered by a sorted vocabulary that holds all of these words."""
        if len(words) == len(self.words):
            return self
        word, case, tag = self.emissions.axes()
        keys = pack(numbers(self.words, words)[word], case, tag)
        return Counts(words, Sparse(keys, self.emissions.values), self.trigrams)

    def plus(self, other: "Counts") -> "Counts":
        if not other.words or not self.words:
            return self if self.words else other
        words = self.words
        if other.words is not words:
            words = sorted([*words, *set(other.words).difference(words)])
        emissions = self.over(words).emissions.plus(other.over(words).emissions)
        return Counts(words, emissions, self.trigrams.plus(other.trigrams))

    def renumbered(self, tags: Ints, states: Ints) -> "Counts":
        """The same counts after tag t has become tags[t], and state s states[s]."""
        word, case, tag = self.emissions.axes()
        i, j, k = (states[axis] for axis in self.trigrams.axes())
        emissions = Sparse.tally(word, case, tags[tag], self.emissions.values)
        return Counts(self.words, emissions, Sparse.tally(i, j, k, self.trigrams.values))


def numbers(items: Sequence[object], known: Sequence[object]) -> Ints:
    """The position of each item in `known`."""
    position = dict(zip(known, range(len(known)), strict=True))
    return np.fromiter(map(position.__getitem__, items), np.int64, len(items))


def numbered(items: Sequence[str]) -> tuple[list[str], Ints]:
    """The different items, sorted, and the position of each item among them."""
    distinct = sorted(set(items))
    return distinct, numbers(items, distinct)
