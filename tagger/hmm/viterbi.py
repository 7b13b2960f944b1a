"""The most probable path through a lattice."""

import math

import numpy as np

from tagger.arrays import Ints
from tagger.hmm.lattice import Lattice
from tagger.hmm.transitions import Transitions, context_of, log_step, log_transition
from tagger.jit import fastest, inline, same_types


def viterbi(lattice: Lattice, transitions: Transitions, beam: float = math.inf) -> Ints:
    """The best state at each position. Paths that fall `beam` (in log) behind are dropped."""
    return fastest(best_path, lattice.steps(transitions.order) * 5e-6)(
        lattice, transitions, float(beam)
    )


@inline
def count_nodes(lattice: Lattice, order: int) -> tuple[int, int]:
    """The most nodes in any one sequence, and at any one position.

    A node is what the future depends on: a state, or at second order a pair of states.
    """
    per_sequence = per_position = 1
    for sequence in range(len(lattice.bounds) - 1):
        total = memory = 1
        for t in range(lattice.bounds[sequence], lattice.bounds[sequence + 1]):
            width = int(lattice.starts[t + 1] - lattice.starts[t])
            total += memory * width
            per_position = max(per_position, memory * width)
            memory = width if order == 2 else 1
        per_sequence = max(per_sequence, total)
    return per_sequence, per_position


@same_types
def best_path(lattice: Lattice, transitions: Transitions, beam: float) -> Ints:
    """Log-Viterbi: δ_t(j, k) = max over i of δ_t-1(i, j) + log a_ijk + log b_k(x_t)."""
    boundary = len(transitions.bigram) - 1
    path = np.empty(len(lattice.starts) - 1, np.int32)
    per_sequence, per_position = count_nodes(lattice, transitions.order)
    state = np.empty(per_sequence, np.int32)
    back = np.empty(per_sequence, np.int64)
    delta = np.empty(per_position)  # of the live nodes, which are first:last
    new_delta, new_back = np.empty(per_position), np.empty(per_position, np.int64)

    for sequence in range(len(lattice.bounds) - 1):
        begin, end = lattice.bounds[sequence], lattice.bounds[sequence + 1]
        state[0], back[0], delta[0] = boundary, 0, 0.0
        first, last = 0, 1
        for t in range(begin, end):
            if last - first == 1 and lattice.starts[t + 1] - lattice.starts[t] == 1:
                # With one way on, every path pays the same: there is nothing to look up.
                state[last], back[last] = lattice.states[lattice.starts[t]], first
                first, last = last, last + 1
                continue

            # The new nodes are a table of [k][j], with a single j below second order.
            # Live nodes that share j lie together.
            k0, width = int(lattice.starts[t]), int(lattice.starts[t + 1] - lattice.starts[t])
            rows = 1
            if transitions.order == 2 and t > begin:
                rows = k0 - int(lattice.starts[t - 1])
            made, memory, best = 0, -1, -math.inf
            for node in range(first, last):
                i, j = int(state[back[node]]), int(state[node])
                context = context_of(transitions, i, j)
                is_new = made == 0 or (transitions.order == 2 and j != memory)
                made, memory = made + is_new, j
                for c in range(width):
                    k, cell = int(lattice.states[k0 + c]), c * rows + made - 1
                    score = delta[node - first] + lattice.scores[k0 + c]
                    score += log_step(transitions, context, j, k)
                    wins = is_new or score > new_delta[cell]
                    new_delta[cell] = score if wins else new_delta[cell]
                    new_back[cell] = node if wins else new_back[cell]
                    best = max(best, score)

            kept = 0
            for c in range(width):
                for cell in range(c * rows, c * rows + made):
                    # Scores are kept relative to the best. If no path is possible, start afresh.
                    behind = new_delta[cell] - best if best > -math.inf else 0.0
                    state[last + kept], back[last + kept] = lattice.states[k0 + c], new_back[cell]
                    delta[kept] = behind
                    kept += behind > -beam
            first, last = last, last + kept

        winner, best = first, -math.inf
        for node in range(first, last):
            score = delta[node - first]
            if transitions.stop:
                i, j = int(state[back[node]]), int(state[node])
                score += log_transition(transitions, i, j, boundary)
            if score > best:
                winner, best = node, score
        for t in range(end - 1, begin - 1, -1):
            path[t], winner = state[winner], back[winner]
    return path
