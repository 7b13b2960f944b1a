"""Sums over all paths through a lattice: likelihoods, posteriors and expected counts."""

import math
from typing import NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints, Sparse, pack
from tagger.errors import DataError
from tagger.hmm.keys import EMPTY, add, doubled
from tagger.hmm.lattice import Lattice
from tagger.hmm.transitions import Transitions, correction
from tagger.hmm.viterbi import count_nodes
from tagger.jit import fastest, inline, kernel

LIKELIHOOD, POSTERIORS, COUNTS = 0, 1, 2  # how far to go; each includes those before it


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


def forward_backward(lattice: Lattice, weights: Transitions, want: int = POSTERIORS) -> Smoothed:
    """`weights` holds probabilities, not logs: it is `transitions.exp()`."""
    run = fastest(scaled_passes, lattice.steps(weights.order) * 1e-5)
    log_likelihoods, posteriors, pairs, keys, totals = run(lattice, weights, want)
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
def weight(weights: Transitions, i: int, j: int, k: int) -> float:
    product = float(weights.bigram[j, k])
    if weights.order == 2:
        product *= correction(weights, i, j, int(weights.groups[k]))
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
    emission: Floats,
    alpha: Floats,
) -> tuple[float, int]:
    """α_t(j, k) ∝ Σ_i α_t-1(i, j) a_ijk b_k(x_t), for each position and then STOP.

    Each α_t is scaled to sum to 1, and emission[] is left holding b under the same scale. The
    α_t lie end to end, each as [k][j]. Returns the log-likelihood and where the last one starts.
    """
    boundary, paired = len(weights.bigram) - 1, weights.order == 2
    alpha[0], old, new, log_likelihood = 1.0, 0, 1, 0.0
    for t in range(begin, end + 1):
        i0, n_i = span(lattice, t - 2, begin, end) if paired else (-1, 1)
        j0, n_j = span(lattice, t - 1, begin, end)
        k0, n_k = span(lattice, t, begin, end)
        memory = n_j if paired else 1
        peak = 0.0 if t == end else -math.inf
        for c in range(n_k if t < end else 0):
            peak = max(peak, lattice.scores[k0 + c])
        if peak == -math.inf:
            return peak, 0

        total = 0.0
        for c in range(n_k):
            k = state_of(lattice, k0 + c, boundary)
            emitted = math.exp(lattice.scores[k0 + c] - peak) if t < end else 1.0
            emission[k0 + c] = emitted
            arriving = 0.0
            for b in range(n_j):
                j = state_of(lattice, j0 + b, boundary)
                for a in range(n_i):
                    step = 1.0
                    if t < end or weights.stop:
                        step = weight(weights, state_of(lattice, i0 + a, boundary), j, k)
                    arriving += alpha[old + b * n_i + a] * step
                if paired or b == n_j - 1:
                    alpha[new + c * memory + (b if paired else 0)] = arriving * emitted
                    total += arriving * emitted
                    arriving = 0.0
        if not total > 0:
            return -math.inf, 0

        log_likelihood += math.log(total) + peak
        for node in range(new, new + n_k * memory):
            alpha[node] /= total
        for c in range(n_k):
            emission[k0 + c] /= total
        old, new = new, new + n_k * memory
    return log_likelihood, old


@kernel
def scaled_passes(
    lattice: Lattice, weights: Transitions, want: int
) -> tuple[Floats, Floats, Floats, Ints, Floats]:
    """Run `forward`, then β_t-1(i, j) = Σ_k a_ijk b_k(x_t) β_t(j, k) back to the start.

    Each term of that sum, times α_t-1(i, j), is ξ_t(i, j, k); and γ is α times β.
    """
    boundary, paired = len(weights.bigram) - 1, weights.order == 2
    per_sequence, per_position = count_nodes(lattice, weights.order)
    alpha = np.empty(per_sequence + per_position)
    beta, new_beta = np.empty(per_position), np.empty(per_position)
    emission = np.empty(len(lattice.states) + 1)  # the extra last item is STOP's
    log_likelihoods = np.zeros(len(lattice.bounds) - 1)
    posteriors = np.zeros(len(lattice.states))
    size = boundary + 1 if want == COUNTS and not paired else 0
    pairs = np.zeros((size, size))
    keys, totals, used = np.full(16, EMPTY), np.zeros(16), 0

    for sequence in range(len(log_likelihoods)):
        begin, end = int(lattice.bounds[sequence]), int(lattice.bounds[sequence + 1])
        log_likelihoods[sequence], old = forward(lattice, weights, begin, end, emission, alpha)
        if want == LIKELIHOOD or log_likelihoods[sequence] == -math.inf:
            continue
        for node in range(span(lattice, end - 1, begin, end)[1]):
            beta[node] = 1.0
        for t in range(end, begin - 1, -1):
            i0, n_i = span(lattice, t - 2, begin, end) if paired else (-1, 1)
            j0, n_j = span(lattice, t - 1, begin, end)
            k0, n_k = span(lattice, t, begin, end)
            old -= n_i * n_j
            pays = t < end or weights.stop
            while want == COUNTS and paired and 2 * (used + n_i * n_j * n_k) > len(keys):
                keys, totals = doubled(keys, totals)
            for b in range(n_j):
                j = state_of(lattice, j0 + b, boundary)
                for a in range(n_i):
                    i = state_of(lattice, i0 + a, boundary)
                    before, leaving = alpha[old + b * n_i + a], 0.0
                    for c in range(n_k):
                        k = state_of(lattice, k0 + c, boundary)
                        term = emission[k0 + c] * beta[c * n_j + b if paired else c]
                        term *= weight(weights, i, j, k) if pays else 1.0
                        leaving += term
                        if want == COUNTS and paired:
                            used += add(keys, totals, pack(i, j, k), before * term)
                        elif want == COUNTS:
                            pairs[j, k] += before * term
                    new_beta[b * n_i + a] = leaving
                    if t > begin:
                        posteriors[j0 + b] += before * leaving
            for node in range(n_i * n_j):
                beta[node] = new_beta[node]
    return log_likelihoods, posteriors, pairs, keys, totals
