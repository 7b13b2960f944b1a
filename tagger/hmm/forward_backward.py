"""Sums over all paths through a lattice: likelihoods, posteriors and expected counts."""

import math
from typing import NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints, Sparse, pack
from tagger.errors import DataError
from tagger.hmm.keys import EMPTY, add, doubled
from tagger.hmm.lattice import Lattice
from tagger.hmm.transitions import Transitions, context_of
from tagger.hmm.trigrams import look_up
from tagger.hmm.viterbi import count_nodes
from tagger.jit import fastest, inline, kernel

LIKELIHOOD, POSTERIORS, COUNTS = 0, 1, 2  # how far to go; each includes those before it
TINY = 1e-290  # β grows as α shrinks, and below this it could overflow


class Smoothed(NamedTuple):
    """An impossible sequence has log-likelihood -inf, and adds nothing to the rest."""

    log_likelihoods: Floats  # (sequences,)
    posteriors: Floats  # γ, for each candidate of the lattice
    counts: Sparse  # ξ summed over positions, by (i, j, k); i is START below second order

    def possible(self) -> "Smoothed":
        """This result, unless a sequence is impossible and so has no posteriors."""
        if np.isneginf(self.log_likelihoods).any():
            raise DataError("a sequence has probability 0 under this model; train with smoothing")
        return self


def forward_backward(
    lattice: Lattice, weights: Transitions, want: int = POSTERIORS, floor: float = 0.0
) -> Smoothed:
    """`weights` holds probabilities, not logs: it is `transitions.exp()`.

    A node whose scaled α is `floor` or less is not followed, nor is such a ξ counted.
    """
    run = fastest(scaled_passes, lattice.steps(weights.order) * 1e-5)
    log_likelihoods, posteriors, pairs, keys, totals = run(lattice, weights, want, max(floor, TINY))
    if want != COUNTS:
        return Smoothed(log_likelihoods, posteriors, Sparse())
    if weights.order < 2:
        j, k = np.nonzero(pairs)
        counts = Sparse(pack(weights.boundary, j, k), pairs[j, k])
    else:
        used = np.flatnonzero(keys != EMPTY)
        counts = Sparse(keys, totals).where(used[np.argsort(keys[used])])
    return Smoothed(log_likelihoods, posteriors, counts)


@inline
def weight(weights: Transitions, context: int, j: int, k: int) -> float:
    """a_ijk, where `context` is the number of (i, j)."""
    product = float(weights.bigram[j, k])
    if weights.order == 2:
        product *= look_up(weights.trigrams, context, int(weights.groups[k]))
    return product


@inline
def span(lattice: Lattice, t: int, begin: int, end: int) -> tuple[int, int]:
    """The first candidate at t, and how many there are. Outside the sequence it is -1."""
    if t < begin or t >= end:
        return -1, 1
    return int(lattice.starts[t]), int(lattice.starts[t + 1] - lattice.starts[t])


@inline
def state_of(lattice: Lattice, candidate: int, boundary: int) -> int:
    return int(lattice.states[candidate]) if candidate >= 0 else boundary


@inline
def forward(
    lattice: Lattice,
    weights: Transitions,
    begin: int,
    end: int,
    floor: float,
    emission: Floats,
    alpha: Floats,
) -> tuple[float, int]:
    """α_t(j, k) ∝ Σ_i α_t-1(i, j) a_ijk b_k(x_t), for each position and then STOP.

    Each α_t is scaled to sum to 1, and emission[] is left holding b under the same scale. The
    α_t lie end to end, each as [j][k]. Returns the log-likelihood and where the last one starts.
    """
    boundary, paired = len(weights.bigram) - 1, weights.order == 2
    alpha[0], old, new, log_likelihood = 1.0, 0, 1, 0.0
    for t in range(begin, end + 1):
        i0, n_i = span(lattice, t - 2, begin, end) if paired else (-1, 1)
        j0, n_j = span(lattice, t - 1, begin, end)
        k0, n_k = span(lattice, t, begin, end)
        pays, size = t < end or weights.stop, n_k * (n_j if paired else 1)
        peak = scale_emissions(lattice, k0, n_k, emission)
        if peak == -math.inf:
            return peak, 0
        for node in range(new, new + size):
            alpha[node] = 0.0

        total = 0.0
        for a in range(n_i):
            for b in range(n_j):
                before, row = alpha[old + a * n_j + b], new + (b * n_k if paired else 0)
                if before <= floor:
                    continue
                i, j = state_of(lattice, i0 + a, boundary), state_of(lattice, j0 + b, boundary)
                context = context_of(weights, i, j)
                for c in range(n_k):
                    k = state_of(lattice, k0 + c, boundary)
                    term = (
                        before
                        * emission[k0 + c]
                        * (weight(weights, context, j, k) if pays else 1.0)
                    )
                    alpha[row + c] += term
                    total += term
        if not total > 0:
            return -math.inf, 0

        log_likelihood += math.log(total) + peak
        scale = 1 / total
        for node in range(new, new + size):
            alpha[node] *= scale
        for c in range(n_k):
            emission[k0 + c] *= scale
        old, new = new, new + size
    return log_likelihood, old


@inline
def scale_emissions(lattice: Lattice, first: int, count: int, emission: Floats) -> float:
    """Leave log space safely, by dividing by the largest b_k. Returns its log."""
    if count == 1:
        emission[first] = 1.0
        return float(lattice.scores[first]) if first >= 0 else 0.0
    peak = -math.inf
    for candidate in range(first, first + count):
        peak = max(peak, lattice.scores[candidate])
    for candidate in range(first, first + count if peak > -math.inf else first):
        emission[candidate] = math.exp(lattice.scores[candidate] - peak)
    return peak


@kernel
def scaled_passes(
    lattice: Lattice, weights: Transitions, want: int, floor: float
) -> tuple[Floats, Floats, Floats, Ints, Floats]:
    """Run `forward`, then β_t-1(i, j) = Σ_k a_ijk b_k(x_t) β_t(j, k) back to the start.

    Each term of that sum, times α_t-1(i, j), is ξ_t(i, j, k); and γ is α times β.
    """
    boundary, paired = len(weights.bigram) - 1, weights.order == 2
    per_sequence, per_position = count_nodes(lattice, weights.order)
    alpha = np.empty(per_sequence + per_position)
    beta = np.empty(2 * per_position)  # the two halves take turns at β_t and β_t-1
    emission = np.empty(len(lattice.states) + 1)  # the extra last item is STOP's
    log_likelihoods = np.zeros(len(lattice.bounds) - 1)
    posteriors = np.zeros(len(lattice.states))
    size = boundary + 1 if want == COUNTS and not paired else 0
    pairs = np.zeros((size, size))
    keys, totals, used = np.full(16, EMPTY), np.zeros(16), 0

    for sequence in range(len(log_likelihoods)):
        begin, end = int(lattice.bounds[sequence]), int(lattice.bounds[sequence + 1])
        log_likelihoods[sequence], old = forward(
            lattice, weights, begin, end, floor, emission, alpha
        )
        if want == LIKELIHOOD or log_likelihoods[sequence] == -math.inf:
            continue
        later, earlier = 0, per_position
        for node in range(span(lattice, end - 1, begin, end)[1]):
            beta[node] = 1.0
        for t in range(end, begin - 1, -1):
            i0, n_i = span(lattice, t - 2, begin, end) if paired else (-1, 1)
            j0, n_j = span(lattice, t - 1, begin, end)
            k0, n_k = span(lattice, t, begin, end)
            pays, old = t < end or weights.stop, old - n_i * n_j
            while want == COUNTS and paired and 2 * (used + n_i * n_j * n_k) > len(keys):
                keys, totals = doubled(keys, totals)
            for a in range(n_i):
                for b in range(n_j):
                    before, row = alpha[old + a * n_j + b], later + (b * n_k if paired else 0)
                    leaving = 0.0
                    if before > floor:
                        i, j = (
                            state_of(lattice, i0 + a, boundary),
                            state_of(lattice, j0 + b, boundary),
                        )
                        context = context_of(weights, i, j)
                        for c in range(n_k):
                            k = state_of(lattice, k0 + c, boundary)
                            term = emission[k0 + c] * beta[row + c]
                            term *= weight(weights, context, j, k) if pays else 1.0
                            leaving += term
                            if want == COUNTS and not paired:
                                pairs[j, k] += before * term
                            elif want == COUNTS and before * term > floor:
                                used += add(keys, totals, pack(i, j, k), before * term)
                        if t > begin:
                            posteriors[j0 + b] += before * leaving
                    beta[earlier + a * n_j + b] = leaving
            later, earlier = earlier, later
    return log_likelihoods, posteriors, pairs, keys, totals
