"""Baum-Welch's E-step: the counts that a model expects in untagged text."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from tagger.arrays import Ints, Sparse
from tagger.batches import in_threads
from tagger.counts import Counts
from tagger.emissions.base import ANY_TAG, FOR_COUNTING
from tagger.hmm.forward_backward import COUNTS, forward_backward
from tagger.inference.answers import possible
from tagger.learning.spool import Spool
from tagger.lists import cut
from tagger.model import Model

FLOOR = 0.003  # less probable than this, a pair of states is not followed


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
    with Spool(model, sentences) as text:
        return expect_spooled(model, text)


def expect_spooled(model: Model, text: Spool) -> Expectation:
    """One pass over the text. Memory follows the vocabulary."""
    words, rank = text.sorted_words, text.ranks
    spellings = np.array(text.words, object)
    floor = 0.0 if model.evidence.settings.textbook else FLOOR
    left_out = model.left_out(text.words)

    def expect_batch(batch: tuple[Ints, Ints]) -> Expectation:
        word, bounds = batch
        sentences = cut(spellings.take(word).tolist(), bounds.tolist())
        lattice = model.emissions.lattice(sentences, FOR_COUNTING, ANY_TAG)
        smoothed = possible(forward_backward(lattice, model.weights, COUNTS, floor), sentences)
        owner = np.repeat(rank[word], np.diff(lattice.starts))
        tag = model.transitions.groups[lattice.states]
        emissions = Sparse.tally(owner, 0, tag, smoothed.posteriors)
        log_likelihood = smoothed.log_likelihoods.sum() + left_out[word].sum()
        return Expectation(
            Counts(words, emissions, smoothed.counts), float(log_likelihood), len(word)
        )

    # Sums are merged with sums of their own size, so that each count is copied only a few times.
    sums: list[Expectation] = []
    for total in in_threads(expect_batch, text):
        while sums and len(sums[-1].counts.emissions.keys) < 2 * len(total.counts.emissions.keys):
            total = sums.pop().plus(total)
        sums.append(total)
    return reduce(Expectation.plus, reversed(sums), Expectation())
