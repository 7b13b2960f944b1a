"""What a model says of one batch of sentences: tags, their probabilities, and likelihoods."""

import math
from itertools import islice
from typing import Literal, TypeAlias

import numpy as np

from tagger.arrays import Floats, Ints, offsets, row_numbers, sum_by
from tagger.counts import numbered
from tagger.emissions.base import ANY_TAG, FOR_DECODING, FOR_LIKELIHOOD, FOR_POSTERIORS, Allowed
from tagger.errors import DataError, UsageError
from tagger.hmm.forward_backward import LIKELIHOOD, Smoothed, forward_backward
from tagger.hmm.lattice import Lattice
from tagger.hmm.viterbi import viterbi
from tagger.lists import Sentences
from tagger.model import Model

Decoder: TypeAlias = Literal["beam", "exact", "posterior"]

BEAM = 6.5  # a path whose log score is this far behind the best is dropped


def decode(model: Model, decoder: Decoder, sentences: Sentences, allowed: Allowed) -> list[str]:
    """The tag of every token, in one flat list."""
    if decoder == "posterior":
        lattice, posteriors = smoothed(model, sentences, allowed)
        path = lattice.states[_best_first(lattice, posteriors)[lattice.starts[:-1]]]
    elif decoder in ("beam", "exact"):
        lattice = model.emissions.lattice(sentences, FOR_DECODING, allowed)
        path = best_path(model, lattice, decoder == "exact")
    else:
        raise UsageError(f"the decoder must be beam, exact or posterior, not {decoder!r}")
    tags: list[str] = model.tag_of_state.take(path).tolist()
    return tags


def best_path(model: Model, lattice: Lattice, exact: bool = False) -> Ints:
    exact = exact or model.evidence.settings.textbook
    return viterbi(lattice, model.transitions, math.inf if exact else BEAM)


def smoothed(model: Model, sentences: Sentences, allowed: Allowed) -> tuple[Lattice, Floats]:
    lattice = model.emissions.lattice(sentences, FOR_POSTERIORS, allowed)
    tempered = lattice._replace(scores=model.tempering * lattice.scores)
    return lattice, possible(
        forward_backward(tempered, model.tempered_weights), sentences
    ).posteriors


def possible(found: Smoothed, sentences: Sentences) -> Smoothed:
    """Refuse a sentence that has no posteriors."""
    for number in np.flatnonzero(np.isneginf(found.log_likelihoods))[:1]:
        raise DataError(
            f"{' '.join(sentences[number])!r:.80} has probability 0 under this model; "
            "train it with --smoothing above 0"
        )
    return found


def probabilities(
    model: Model, sentences: Sentences, allowed: Allowed, top: int | None
) -> list[dict[str, float]]:
    """Each token's {tag: posterior}, best first, in one flat list."""
    lattice, posteriors = smoothed(model, sentences, allowed)
    order, widths = _best_first(lattice, posteriors), np.diff(lattice.starts)
    if top is not None:
        order = order[np.arange(len(order)) - np.repeat(lattice.starts[:-1], widths) < top]
        widths = np.minimum(widths, top)
    tags = model.tag_of_state[lattice.states[order]].tolist()
    pairs = zip(tags, np.minimum(posteriors[order], 1).tolist(), strict=True)
    return [dict(islice(pairs, width)) for width in widths.tolist()]


def log_likelihoods(
    model: Model, sentences: Sentences, allowed: Allowed, spell_unknown: bool
) -> Floats:
    """ln P(words) for each sentence, summed over the allowed tags."""
    words, word = numbered(model.evidence.forms(sentences))
    left_out = model.left_out(words, spell_unknown)[word]

    def over_paths(allowed: Allowed) -> Floats:
        lattice = model.emissions.lattice(sentences, FOR_LIKELIHOOD, allowed)
        return forward_backward(lattice, model.weights, LIKELIHOOD).log_likelihoods

    found = over_paths(allowed)
    if allowed is not ANY_TAG:  # tags that pruning would drop must not outweigh all the rest
        found = np.minimum(found, over_paths(ANY_TAG))
    return found + sum_by(row_numbers(offsets(map(len, sentences))), left_out, len(sentences))


def _best_first(lattice: Lattice, posteriors: Floats) -> Ints:
    """The candidates, reordered within each position."""
    # One integer key sorts far faster than two. Candidates are nearly in order already.
    keys = (lattice.positions() << 36) - (posteriors * 2.0**34).astype(np.int64)
    return np.argsort(keys, kind="stable")
