"""Training emissions over vectors, from tagged text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import chain

import numpy as np

from tagger.arrays import Array, Ints, rounded
from tagger.counts import numbers
from tagger.emissions.vector.network import train_network
from tagger.emissions.vector.neural import NeuralEmissions, Powers
from tagger.emissions.vector.observed import ObservedEmissions, Observer
from tagger.emissions.words.model import WordEmissions
from tagger.inputs import split_tagged
from tagger.learning.counting import Tagged, add_tagged, no_evidence, source_name
from tagger.learning.estimate import backed_off, estimate
from tagger.lists import Sentences
from tagger.model import Evidence, Model, Settings
from tagger.states import States
from tagger.vectors.base import Progress, Vectors, apply_all, quietly
from tagger.vectors.geometry import kmeans
from tagger.vectors.sources import Source, open_vectors

CODES = 1024
# A diagonal Gaussian takes its coordinates as independent evidence, and so is far too sure.
GAUSSIAN_POWER = 0.3
ENCODING_SHARE = 0.8  # roughly, of the time that training a net takes


class Held:
    """A tagged corpus in memory, under the name and the tag column of its origin."""

    def __init__(self, corpus: Tagged) -> None:
        read = list(split_tagged(corpus))
        self.words: Sentences = [words for words, _ in read]
        self.tags: Sequence[Sequence[str]] = [tags for _, tags in read]
        self.name, self.tag_column = source_name(corpus), getattr(corpus, "tag_column", None)

    def __iter__(self) -> Iterator[Iterator[tuple[str, str]]]:
        return map(zip, self.words, self.tags)


def train_on_vectors(
    corpus: Tagged, settings: Settings, encoder: Source, file: Source, progress: Progress | None
) -> Model:
    evidence, neural = no_evidence(settings), settings.emissions == "neural"
    if neural:
        import_module("tagger.vectors.backend")  # a missing extra is reported before any work
    held = Held(corpus)
    tags = list(chain.from_iterable(held.tags))
    if not neural:
        evidence = replace(evidence, states=States(()).with_tags(set(tags)))
    evidence = add_tagged(evidence, held)
    vectors = open_vectors(held.words, encoder, file)
    train = _neural if neural else _observed
    gold = numbers(tags, evidence.states.tags)
    return train(evidence, vectors, held.words, gold, progress or quietly)


def _observed(
    evidence: Evidence, vectors: Vectors, sentences: Sentences, gold: Ints, progress: Progress
) -> Model:
    observer, states = Observer.fit(vectors, sentences), evidence.states
    points = observer.points(sentences, progress)
    if evidence.settings.emissions == "quantized":
        observer = observer._replace(codebook=kmeans(points, CODES, np.random.default_rng(0)))
    text = observer.text(sentences, points, len(states.tags))
    fitted = text.family.estimate(text.count(gold).emissions)
    transitions, prior = backed_off(
        evidence.counts.trigrams, states.groups, evidence.settings.order
    )
    power = GAUSSIAN_POWER if observer.codebook is None else 1.0
    return Model(
        evidence, transitions, ObservedEmissions(observer, fitted, np.log(prior[:-1]), power)
    )


def _neural(
    evidence: Evidence, vectors: Vectors, sentences: Sentences, gold: Ints, progress: Progress
) -> Model:
    counted, states = estimate(evidence), evidence.states
    assert isinstance(counted.emissions, WordEmissions)
    inputs = apply_all(vectors, _halved, sentences, lambda share: progress(share * ENCODING_SHARE))
    network = train_network(
        inputs,
        gold,
        len(states.tags),
        lambda share: progress(1 - (1 - share) * (1 - ENCODING_SHARE)),
    )
    transitions = counted.transitions.mapped(lambda logs: rounded(logs * Powers.over(vectors).hmm))
    return Model(
        evidence, transitions, NeuralEmissions(vectors, network, counted.emissions, states)
    )


def _halved(vectors: Array) -> Array:
    """In 16 bits, since those of the whole corpus are held at once."""
    return vectors.astype(np.float16)
