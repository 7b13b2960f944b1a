"""Emissions as the textbook has them: add-λ count ratios, and one symbol for unknown words."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from tagger.arrays import Array, Floats, Ints, log, offsets, sum_by
from tagger.counts import Counts
from tagger.emissions.base import Allowed, Pruning
from tagger.hmm.lattice import Lattice
from tagger.lists import Sentences, all_tokens


@dataclass(frozen=True, eq=False)
class TextbookEmissions:
    """P(word | tag) = (count + λ) / (total + λ · (V + 1)). Word V is the unknown word."""

    counts: Counts
    tags: int
    smoothing: float

    @property
    def batch_tokens(self) -> int:
        return max(500_000 // self.tags, 1)

    def probabilities(self, words: Ints) -> Floats:
        """P(word | tag), of shape (words, tags)."""
        distinct, inverse = np.unique(words, return_inverse=True)
        word, tag, count = self._cells
        wanted = np.isin(word, distinct, kind="table")
        table = np.full((len(distinct), self.tags), self.smoothing)
        table[np.searchsorted(distinct, word[wanted]), tag[wanted]] += count[wanted]
        probabilities: Floats = (table / self._totals)[inverse]
        return probabilities

    def lattice(self, sentences: Sentences, pruning: Pruning, allowed: Allowed) -> Lattice:
        found = map(self._numbers.get, all_tokens(sentences), repeat(len(self._numbers)))
        scores = log(self.probabilities(np.fromiter(found, np.int64)))
        return Lattice.from_dense(offsets(map(len, sentences)), allowed.apply(scores))

    def arrays(self) -> dict[str, Array]:
        return {}  # the counts are the table

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.counts.words)}

    @cached_property
    def _cells(self) -> tuple[Ints, Ints, Floats]:
        word, _, tag = self.counts.emissions.axes()
        return word, tag, self.counts.emissions.values

    @cached_property
    def _totals(self) -> Floats:
        _, tag, count = self._cells
        totals = sum_by(tag, count, self.tags) + self.smoothing * (len(self.counts.words) + 1)
        return np.where(totals > 0, totals, 1)
