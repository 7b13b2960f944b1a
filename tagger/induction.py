"""Learning word classes from untagged text: k-means for a start, and then Baum-Welch."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from tagger.arrays import Ints
from tagger.counts import numbered
from tagger.emissions.vector.baum_welch import ObservedText
from tagger.emissions.vector.observed import ObservedEmissions, Observer
from tagger.emissions.vector.quantized import CodeTable
from tagger.errors import DataError, UsageError
from tagger.inputs import as_tokens, check_tokens
from tagger.learning.counting import add_tagged, no_evidence, source_name
from tagger.learning.estimate import estimate
from tagger.limits import MAX_INDUCED_STATES
from tagger.lists import Sentences, by_sentence
from tagger.model import Evidence, Model, Settings
from tagger.normalise import normal_forms
from tagger.sketch import Sketch
from tagger.states import States
from tagger.tagger import Tagger
from tagger.text import Conventions, Tokenizer
from tagger.vectors.base import Progress, quietly
from tagger.vectors.geometry import kmeans, nearest
from tagger.vectors.sources import Source, open_vectors

ITERATIONS = 5
STARTS = 10  # of k-means
CODES_PER_STATE = 10

Text = str | Iterable[Iterable[str]]


def induce(
    text: Text,
    states: int = 45,
    *,
    emissions: str = "gaussian",
    encoder: Source = None,
    vectors: Source = None,
    more_text: Text | None = None,
    iterations: int = ITERATIONS,
    seed: int = 0,
    on_progress: Progress | None = None,
    on_iteration: Callable[[int, float], None] | None = None,
) -> Tagger:
    """A tagger whose tags are `states` word classes, learnt from raw text or lists of tokens.

    `emissions` is "gaussian", "quantized" or "counts". Vectors come from an `encoder`, from a
    file of `vectors`, or else from the neighbours in `text` and `more_text`. `on_iteration` is
    given each iteration's number and the log-likelihood per token that it started from.
    """
    _check(states, emissions, iterations, seed)
    sentences = list(_sentences(text))
    if not sentences:
        raise DataError("there is no text to learn classes from")
    more = None if more_text is None else _sentences(more_text)
    observer = Observer.fit(open_vectors(sentences, encoder, vectors, more), sentences)
    points, rng = observer.points(sentences, on_progress or quietly), np.random.default_rng(seed)
    centres = kmeans(points, states, rng, STARTS)
    if len(centres) < states:
        raise DataError(
            f"the text has too few different words for {states} classes; "
            f"give more text, or --states {len(centres)} or fewer"
        )

    if emissions == "quantized":
        observer = observer._replace(codebook=kmeans(points, CODES_PER_STATE * states, rng))
    if emissions == "counts":  # every word is a code of its own
        words, codes = numbered(normal_forms(sentences))
        observed = ObservedText(sentences, codes, CodeTable, (states, len(words)))
    else:
        observed = observer.text(sentences, points, states)

    parameters = observed.maximise(observed.count(nearest(points, centres)))
    for iteration in range(1, iterations + 1):
        expected = observed.expect(parameters)
        parameters = observed.maximise(expected)
        if on_iteration:
            on_iteration(iteration, expected.log_likelihood / len(points))

    path = observed.decode(parameters)
    settings = Settings(order=1, emissions=emissions, induced=True)
    evidence = _evidence(settings, states, sentences, path, f"{source_name(text)}, untagged")
    if emissions == "counts":
        return Tagger(estimate(evidence))
    log_prior = np.log((np.bincount(path, minlength=states) + 1) / (len(path) + states))
    fitted = ObservedEmissions(observer, parameters.distribution, log_prior)
    return Tagger(Model(evidence, parameters.transitions, fitted))


def _check(states: int, emissions: str, iterations: int, seed: int) -> None:
    if not 2 <= states <= MAX_INDUCED_STATES:
        raise UsageError(f"the number of states must be 2 to {MAX_INDUCED_STATES}, not {states}")
    if emissions not in ("gaussian", "quantized", "counts"):
        raise UsageError(f"induce takes gaussian, quantized or counts emissions, not {emissions!r}")
    if iterations < 0 or seed < 0:
        raise UsageError("the iterations and the seed must be 0 or more")


def _sentences(text: Text) -> Iterator[list[str]]:
    """The sentences that are not empty, one at a time."""
    if isinstance(text, str):
        text = (span.words for span in Tokenizer(Conventions()).split(text))
    for number, tokens in enumerate(text):
        if isinstance(tokens, str):
            raise TypeError("expected raw text, or a list of sentences that are lists of tokens")
        sentence = as_tokens(tokens)
        check_tokens([sentence], number)
        if sentence:
            yield sentence


def _evidence(
    settings: Settings, states: int, sentences: Sentences, path: Ints, source: str
) -> Evidence:
    """The text counted as if its classes were tags, which shows what words each class holds."""
    names = [f"C{state:0{len(str(states - 1))}}" for state in range(states)]
    tags = by_sentence([names[state] for state in path.tolist()], sentences)
    empty = replace(no_evidence(settings), states=States(()).with_tags(names))
    # No gold tag was seen, so scoring on the same text is fair and needs no warning.
    return replace(add_tagged(empty, map(zip, sentences, tags)), sketch=Sketch(), sources=(source,))
