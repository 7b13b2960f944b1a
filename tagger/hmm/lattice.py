"""The lattice: all that inference knows about the observations."""

from typing import NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints, row_numbers, row_starts


class Lattice(NamedTuple):
    """The candidate states of each position, for a batch of sequences laid end to end.

    Sequence s covers positions bounds[s]:bounds[s + 1]. Position t has the candidates
    starts[t]:starts[t + 1], at least one, each a different state. The arrays are contiguous and
    of exactly these types, which Viterbi does not check.
    """

    bounds: Ints  # int64 (sequences + 1,)
    starts: Ints  # int64 (positions + 1,)
    states: Ints  # int32 (candidates,)
    scores: Floats  # (candidates,) log P(observation | state)

    @classmethod
    def from_dense(cls, bounds: Ints, scores: Floats, beam: float = np.inf) -> "Lattice":
        """From scores of shape (positions, states), keeping those within `beam` of the best."""
        best = scores.max(axis=1, keepdims=True)
        keep = (scores > best - beam) | (scores == best)  # where nothing is possible, all stay
        positions, states = np.nonzero(keep)
        starts = row_starts(positions, len(scores))
        bounds = np.array(bounds, np.int64)
        return cls(bounds, starts, states.astype(np.int32), scores[keep].astype(np.float64))

    def positions(self) -> Ints:
        """The position of each candidate."""
        return row_numbers(self.starts)

    def along(self, path: Ints) -> "Lattice":
        """The lattice that holds only the given state at each position."""
        positions = self.positions()
        on_path = self.states == path[positions]
        scores = np.full(len(path), -np.inf)
        scores[positions[on_path]] = self.scores[on_path]
        return Lattice(self.bounds, np.arange(len(path) + 1), path.astype(np.int32), scores)

    def steps(self, order: int) -> float:
        """Roughly how many transitions exact inference visits."""
        positions = max(len(self.starts) - 1, 1)
        return float(positions * (len(self.states) / positions) ** (max(order, 1) + 1))
