"""P(tag | spelling): a small log-linear model, fitted on rare words as stand-ins for new ones."""

import math
from typing import NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints, Sparse, rounded, row_numbers, row_starts, sum_by
from tagger.counts import CASELESS, Counts
from tagger.emissions.words.characters import Text
from tagger.emissions.words.features import (
    MOST_FEATURES,
    Features,
    common_endings,
    describe,
    empty_features,
)
from tagger.emissions.words.vocabulary import Vocabulary, Words, build_vocabulary, select
from tagger.hmm.keys import Index, find, scramble
from tagger.jit import fastest, inline, kernel

RARE = 15  # the most times that a training word may have been seen
CASELESS_EVERY = 3  # one word in so many is also shown without its capitals
EPOCHS, LEARNING_RATE = 3, 0.5
LEAST_WEIGHT = 0.08  # smaller ones are dropped
FIT_BEAM = 8.0
NEGLIGIBLE = 1e-6  # the odds given to a tag that is outside the beam


class Weights(NamedTuple):
    """Feature f has weights for the tags tags[starts[f]:starts[f + 1]]: those seen with it."""

    starts: Ints  # uint32, and the tags uint16: numba tests a signed index for being negative
    tags: Ints
    values: Floats

    @classmethod
    def of(cls, rows: Ints, tags: Ints, values: Floats) -> "Weights":
        return cls(row_starts(rows, 0).astype(np.uint32), tags.astype(np.uint16), values)


class Spelling(NamedTuple):
    features: Index
    weights: Weights
    endings: Ints


@inline
def guess(
    spelling: Spelling, features: Features, count: int, beam: float, probabilities: Floats
) -> None:
    """Fill in P(tag | the first `count` features), using up their keys."""
    for n in range(count):
        features.keys[n] = find(spelling.features, int(features.keys[n]))
    softmax(spelling.weights, features, 0, count, beam, probabilities)


@inline
def softmax(
    weights: Weights, features: Features, first: int, last: int, beam: float, out: Floats
) -> None:
    """Tag probabilities from features[first:last], whose keys are rows of `weights`, or -1.

    Most tags score more than `beam` below the best, and are not worth an exponential.
    """
    for tag in range(len(out)):
        out[tag] = 0.0
    for n in range(first, last):
        row, value = features.keys[n], features.values[n]
        if row >= 0:
            for cell in range(weights.starts[row], weights.starts[row + 1]):
                out[weights.tags[cell]] += value * weights.values[cell]
    best, total = -math.inf, 0.0
    for tag in range(len(out)):
        best = max(best, out[tag])
    for tag in range(len(out)):
        behind = out[tag] - best
        out[tag] = math.exp(behind) if behind > -beam else NEGLIGIBLE
        total += out[tag]
    scale = 1 / total
    for tag in range(len(out)):
        out[tag] *= scale


def fit_spelling(counts: Counts, tags: int) -> Spelling:
    text = Text.of_words(counts.words)
    vocabulary, endings = build_vocabulary(counts, text)[0], common_endings(text.folded_words())
    words, targets = _examples(counts.emissions, text, vocabulary)
    example, _, tag = targets.axes()
    wanted = Weights.of(example, tag, targets.values)
    run = fastest(describe_all, len(words.cases) * 2e-4)
    starts, found = run(text, words, vocabulary, endings)
    # Scrambled keys sort into the order that an Index needs.
    _, first, rows = np.unique(scramble(found.keys), return_index=True, return_inverse=True)

    # Each feature gets a weight for each tag of each example that has it.
    owner = row_numbers(starts)
    repeats = np.bincount(example)[owner]
    target = np.repeat(wanted.starts[owner] - np.cumsum(repeats) + repeats, repeats)
    cells = Sparse.tally(np.repeat(rows, repeats), 0, tag[target + np.arange(len(target))])
    bias = Sparse.tally(np.full(tags, rows[0]), 0, np.arange(tags))
    row, _, weight_tags = cells.plus(bias).axes()
    weights = Weights.of(row, weight_tags, np.zeros(len(row)))

    order = np.argsort(scramble(np.arange(EPOCHS * len(words.cases)) ** 2).reshape(EPOCHS, -1))
    run_descent = fastest(descend, EPOCHS * len(words.cases) * 2e-4)
    run_descent(weights, starts, Features(rows, found.values), wanted, order.ravel(), tags)

    keep = np.abs(weights.values) >= LEAST_WEIGHT
    used, row = np.unique(row[keep], return_inverse=True)
    weights = Weights.of(row, weight_tags[keep], rounded(weights.values[keep]))
    return Spelling(Index.of(found.keys[first[used]]), weights, endings)


def _examples(seen: Sparse, text: Text, vocabulary: Vocabulary) -> tuple[Words, Sparse]:
    """The rare words in each case that they were seen in, and each one's share of each tag."""
    word, case, tag = seen.axes()
    totals = sum_by(word, seen.values)[word]
    rare = np.flatnonzero(totals <= max(RARE, totals.min()))
    copies = rare[(word[rare] % CASELESS_EVERY == 0) & (case[rare] != CASELESS)]
    cell = np.append(rare, copies)
    case = np.append(case[rare], np.full(len(copies), CASELESS))
    kinds, example = np.unique(word[cell] * 4 + case, return_inverse=True)
    shares = seen.values[cell] / sum_by(example, seen.values[cell])[example]
    targets = Sparse.tally(example, 0, tag[cell], shares)
    return select(text, kinds // 4, kinds % 4, vocabulary), targets


@kernel
def describe_all(
    text: Text, words: Words, vocabulary: Vocabulary, endings: Ints
) -> tuple[Ints, Features]:
    starts = np.zeros(len(words.cases) + 1, np.int64)
    found = empty_features(len(words.cases) * MOST_FEATURES)  # untouched pages cost nothing
    for t in range(len(words.cases)):
        starts[t + 1] = describe(text, words, t, vocabulary, endings, found, int(starts[t]))
    return starts, Features(found.keys[: starts[-1]], found.values[: starts[-1]])


@kernel
def descend(
    weights: Weights, starts: Ints, features: Features, wanted: Weights, order: Ints, tags: int
) -> None:
    """Lower the cross-entropy by AdaGrad, with one step size for each feature."""
    error = np.empty(tags)
    history = np.ones(len(weights.starts) - 1)
    for step in range(len(order)):
        example = order[step]
        softmax(weights, features, int(starts[example]), int(starts[example + 1]), FIT_BEAM, error)
        for cell in range(wanted.starts[example], wanted.starts[example + 1]):
            error[wanted.tags[cell]] -= wanted.values[cell]
        squared = 0.0
        for tag in range(tags):
            squared += error[tag] * error[tag]
        rate = LEARNING_RATE * (1 - step / len(order))
        for n in range(starts[example], starts[example + 1]):
            row, value = features.keys[n], features.values[n]
            history[row] += squared * value * value
            size = rate * value / math.sqrt(history[row])
            for cell in range(weights.starts[row], weights.starts[row + 1]):
                weights.values[cell] -= size * error[weights.tags[cell]]
