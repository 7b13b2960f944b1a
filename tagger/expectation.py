"""Baum-Welch's E-step: the counts that a model expects in untagged text."""

from collections.abc import Iterable
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from tagger.arrays import Sparse
from tagger.batches import gather, in_threads
from tagger.counts import Counts, numbered
from tagger.emissions.base import ANY_TAG, FOR_POSTERIORS, Sentences
from tagger.hmm.forward_backward import COUNTS, forward_backward
from tagger.model import Model


class Expectation(NamedTuple):
    """It adds up: the expectation of two texts is the sum of theirs, on one machine or many."""

    counts: Counts = Counts()
    log_likelihood: float = 0.0
    tokens: int = 0

    def plus(self, other: "Expectation") -> "Expectation":
        log_likelihood = self.log_likelihood + other.log_likelihood
        return Expectation(
            self.counts.plus(other.counts), log_likelihood, self.tokens + other.tokens
        )


def expect(model: Model, sentences: Iterable[list[str]]) -> Expectation:
    """One pass over a stream. Memory follows the vocabulary."""
    batches = gather(filter(None, sentences), 4 * model.emissions.batch_tokens)
    # Sums are merged with sums of their own size, so that each count is copied only a few times.
    sums: list[Expectation] = []
    for total in in_threads(partial(_expect_batch, model), batches):
        while sums and len(sums[-1].counts.words) < 2 * len(total.counts.words):
            total = sums.pop().plus(total)
        sums.append(total)
    return reduce(Expectation.plus, reversed(sums), Expectation())


def _expect_batch(model: Model, sentences: Sentences) -> Expectation:
    lattice = model.emissions.lattice(sentences, FOR_POSTERIORS, ANY_TAG)
    smoothed = forward_backward(lattice, model.weights, COUNTS).possible()
    words, word = numbered(model.evidence.forms(sentences))
    tag = model.transitions.groups[lattice.states]
    emissions = Sparse.tally(np.repeat(word, np.diff(lattice.starts)), 0, tag, smoothed.posteriors)
    counts = Counts(words, emissions, smoothed.counts)
    log_likelihood = smoothed.log_likelihoods.sum() + model.left_out(words)[word].sum()
    return Expectation(counts, float(log_likelihood), len(word))
