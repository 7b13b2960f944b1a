"""From words to their candidate states: the kernels that build the lattice."""

import math
from typing import NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints
from tagger.counts import INITIAL
from tagger.emissions.base import Allowed, Pruning
from tagger.emissions.words.case import read_words
from tagger.emissions.words.characters import Text, folded_hash
from tagger.emissions.words.features import MOST_FEATURES, describe, empty_features
from tagger.emissions.words.spelling import Spelling, guess
from tagger.emissions.words.vocabulary import Vocabulary, Words, caseless_entry
from tagger.hmm.keys import EMPTY, scramble
from tagger.jit import inline, kernel, same_types

GUESS_WEIGHT = 0.8  # how many sightings of a word its spelling is worth
BORROWED_WEIGHT = 0.3  # what a sighting in any letter case is worth to a first word
MEMO_SLOTS = 32_768


class Rows(NamedTuple):
    """Entry e's states are states[starts[e]:starts[e + 1]], worked out in training, best first."""

    starts: Ints  # empty to have every word worked out afresh
    states: Ints
    log_posteriors: Floats  # log P(tag | word)


class Tables(NamedTuple):
    vocabulary: Vocabulary
    spelling: Spelling
    rows: Rows
    owners: Ints  # by entry: which word with states of its own it is, or 0
    state_table: Ints  # by (owner, case, tag)
    log_prior: Floats  # log P(state)


@same_types
def build_lattice(
    text: Text, bounds: Ints, tables: Tables, pruning: Pruning, allowed: Allowed
) -> tuple[Ints, Ints, Floats]:
    return list_candidates(
        text, read_words(text, bounds, tables.vocabulary), tables, pruning, allowed
    )


@kernel
def list_candidates(
    text: Text, words: Words, tables: Tables, pruning: Pruning, allowed: Allowed
) -> tuple[Ints, Ints, Floats]:
    """A lattice's starts, states and scores.

    By Bayes' rule P(word | state) is P(state | word) / P(state), times P(word), which is the
    same on every path and is left out.
    """
    tokens, rows, log_floor = len(words.cases), tables.rows, -math.inf
    if pruning.floor > 0:
        log_floor = math.log(pruning.floor)
    starts = np.zeros(tokens + 1, np.int64)
    states, scores = np.empty(tokens * pruning.most, np.int32), np.empty(tokens * pruning.most)
    features, posterior = empty_features(MOST_FEATURES), np.empty(tables.state_table.shape[2])
    # The last token that was worked out in each slot, so that a repeated new word is copied.
    memo = np.full(min(tokens, MEMO_SLOTS), EMPTY)

    n = 0
    for t in range(tokens):
        entry = int(words.entries[t])
        mask = int(allowed.rows[t]) if len(allowed.rows) else -1
        if entry >= 0 and mask < 0 and len(rows.starts):
            first = int(rows.starts[entry])
            least = rows.log_posteriors[first] + log_floor
            for cell in range(first, min(int(rows.starts[entry + 1]), first + pruning.most)):
                if rows.log_posteriors[cell] < least:
                    break
                states[n] = rows.states[cell]
                scores[n] = pruning.sharpness * rows.log_posteriors[cell]
                scores[n] -= tables.log_prior[states[n]]
                n += 1
            starts[t + 1] = n
            continue

        slot = (scramble(int(words.keys[t])) >> 32) % len(memo)
        twin = memo[slot]
        if mask < 0 and twin != EMPTY and words.keys[twin] == words.keys[t]:
            for candidate in range(starts[twin], starts[twin + 1]):
                states[n], scores[n] = states[candidate], scores[candidate]
                n += 1
            starts[t + 1] = n
            continue

        count = describe(text, words, t, tables.vocabulary, tables.spelling.endings, features, 0)
        guess(tables.spelling, features, count, -log_floor if mask < 0 else math.inf, posterior)
        spelling = folded_hash(text, int(words.starts[t]), int(words.ends[t]))
        caseless = caseless_entry(tables.vocabulary, spelling)
        worth = GUESS_WEIGHT
        if words.cases[t] == INITIAL:
            worth = add_counts(posterior, worth, tables.vocabulary, caseless, BORROWED_WEIGHT)
        add_counts(posterior, worth, tables.vocabulary, entry, 1.0)
        if mask < 0:
            memo[slot] = t
        else:
            for tag in range(len(posterior)):
                posterior[tag] = max(posterior[tag], 1e-30) * allowed.masks[mask, tag]
        owner = tables.owners[caseless] if caseless >= 0 else 0
        first, n = n, keep_best(posterior, pruning, states, scores, n)
        for candidate in range(first, n):
            states[candidate] = tables.state_table[owner, words.cases[t], states[candidate]]
            scores[candidate] = pruning.sharpness * math.log(scores[candidate])
            scores[candidate] -= tables.log_prior[states[candidate]]
        starts[t + 1] = n
    return starts, states[:n], scores[:n]


@inline
def add_counts(
    posterior: Floats, worth: float, vocabulary: Vocabulary, entry: int, weight: float
) -> float:
    """Mix an entry's counts into an estimate that is `worth` so many. Returns its new worth."""
    if entry < 0:
        return worth
    total = worth + weight * vocabulary.totals[entry]
    for tag in range(len(posterior)):
        posterior[tag] *= worth / total
    for cell in range(vocabulary.starts[entry], vocabulary.starts[entry + 1]):
        posterior[vocabulary.tags[cell]] += weight * vocabulary.counts[cell] / total
    return float(total)


@inline
def keep_best(posterior: Floats, pruning: Pruning, tags: Ints, values: Floats, first: int) -> int:
    """Insert the likeliest tags, in order, from tags[first] on. Returns where they end."""
    best, last = 0.0, first
    for tag in range(len(posterior)):
        best = max(best, posterior[tag])
    least = pruning.floor * best
    for tag in range(len(posterior)):
        value = posterior[tag]
        if value > least:
            last = min(last + 1, first + pruning.most)
            place = last - 1
            while place > first and values[place - 1] < value:
                tags[place], values[place] = tags[place - 1], values[place - 1]
                place -= 1
            tags[place], values[place] = tag, value
            if last - first == pruning.most:
                least = values[last - 1]
    return last
