"""Baum-Welch on untagged text: the loop, and what keeps it from doing harm."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tagger.arrays import Ints, Sparse, sum_by
from tagger.counts import Counts
from tagger.errors import DataError, UsageError
from tagger.inputs import split_tagged
from tagger.learning.counting import Tagged, in_column, source_name
from tagger.learning.estimate import estimate
from tagger.learning.expectation import Expectation, expect_spooled
from tagger.learning.spool import READ_HINT, Spool
from tagger.lists import flatten
from tagger.model import Evidence, Model

if TYPE_CHECKING:
    from tagger.tagger import Tagger

ITERATIONS_WITH_DEV, TEXTBOOK_ITERATIONS = 5, 10
PLENTY, ITERATIONS_ON_PLENTY = 2, 3  # plenty is that many times as much as the tagged text
TOLERANCE = 1e-4  # the change in log-likelihood per token at which EM has converged
SIGHTING_WORTH = 0.1  # of a word in untagged text, in tagged sightings
WORD_CAP = 3.0  # the most that all its untagged sightings are worth
TRANSITION_WORTH = 0.02  # all together, expected transitions may be worth as much as tagged ones
SHARPNESS = 2
LEAST_COUNT = 0.01


class Iteration(NamedTuple):
    number: int  # 0 is the model that was given
    log_likelihood: float  # of the untagged text, per token
    dev_accuracy: float | None


class Refinement(NamedTuple):
    tagger: "Tagger"
    history: list[Iteration]
    best: int  # the number of the iteration that `tagger` is
    reason: str  # why it stopped


def refine(
    tagger: "Tagger",
    untagged: str | Iterable[Iterable[str]],
    dev: Tagged | None,
    iterations: int | None,
    textbook: bool,
    on_iteration: Callable[[Iteration], None] | None,
) -> Refinement:
    source = source_name(untagged)
    if isinstance(untagged, str | os.PathLike) and os.path.isfile(untagged):  # noqa: PTH113
        raise TypeError(f"expected text, not a file's name; {READ_HINT}")
    if isinstance(untagged, str):
        untagged = [span.words for span in tagger.tokenizer.split(untagged)]
    with Spool(tagger.model, untagged) as text:
        return run_iterations(
            tagger,
            lambda model: expect_spooled(model, text),
            dev,
            iterations=iterations,
            textbook=textbook,
            on_iteration=on_iteration,
            source=source,
        )


def run_iterations(
    tagger: "Tagger",
    expect_all: Callable[[Model], Expectation],
    dev: Tagged | None = None,
    *,
    iterations: int | None = None,
    textbook: bool = False,
    on_iteration: Callable[[Iteration], None] | None = None,
    source: str,
) -> Refinement:
    """Alternate `expect_all`, the whole E-step wherever it runs, with the estimator."""
    start = tagger.model.evidence
    tagger.model.require_counts("be refined")
    if textbook and not start.settings.textbook:
        raise UsageError("unmodified Baum-Welch needs a model that was trained with --textbook")
    if iterations is None and (textbook or dev is not None):
        iterations = TEXTBOOK_ITERATIONS if textbook else ITERATIONS_WITH_DEV
    if iterations is not None and iterations < 0:
        raise UsageError(f"iterations must be 0 or more, not {iterations}")
    accuracy = _dev_scorer(tagger, dev)

    expectation = expect_all(tagger.model)
    if not expectation.tokens:
        raise DataError("there is no text to refine on")
    if textbook and not set(expectation.counts.words) <= set(start.all_counts.words):
        # EM's guarantee needs one vocabulary throughout, so new words get their symbols first.
        more_words = start.expected.plus(Counts(expectation.counts.words))
        expectation = expect_all(estimate(replace(start, expected=more_words)))
    sources = (*start.sources, f"untagged: {source}")

    history: list[Iteration] = []
    best, best_tagger, reason = 0, tagger, f"reached the limit of {iterations} iteration(s)"
    if iterations is None:
        iterations, reason = _safe_iterations(start, expectation)
    for number in range(iterations + 1):
        if number:
            update = _replaced if textbook else _damped
            evidence = replace(update(start, expectation.counts), sources=sources)
            tagger = type(tagger)(estimate(evidence, same_tagged_text=tagger.model))
            expectation = expect_all(tagger.model)
        now = Iteration(number, expectation.log_likelihood / expectation.tokens, accuracy(tagger))
        history.append(now)
        if on_iteration:
            on_iteration(now)
        if dev is None or (now.dev_accuracy or 0) > (history[best].dev_accuracy or 0):
            best, best_tagger = number, tagger
        if number and abs(now.log_likelihood - history[-2].log_likelihood) < TOLERANCE:
            reason = "the log-likelihood stopped changing"
            break
        if number - best == 2 and not textbook:
            reason = "dev accuracy did not rise for 2 iterations"
            break
    return Refinement(best_tagger, history, best, reason)


def _safe_iterations(start: Evidence, expectation: Expectation) -> tuple[int, str]:
    """How far to go with no dev set to show when harm begins, and why."""
    trigrams = expectation.counts.trigrams
    sentences = trigrams.values[trigrams.axes()[2] == len(start.states.names)].sum()
    if start.settings.order == 0 or expectation.tokens < 1.5 * sentences:
        return 0, "at order 0, or from lone words, there is no context to learn from"
    iterations = ITERATIONS_ON_PLENTY if expectation.tokens >= PLENTY * start.tokens else 1
    return (
        iterations,
        f"reached the limit of {iterations} iteration(s) that is safe with no dev set",
    )


def _replaced(start: Evidence, new: Counts) -> Evidence:
    """The textbook's M-step: the expected counts take the place of all others."""
    return replace(start, counts=Counts(start.all_counts.words).plus(new), expected=Counts())


def _damped(start: Evidence, new: Counts) -> Evidence:
    """Our M-step: expected counts join the tagged ones, but can never drown them.

    A word's expected tags are sharpened, as most words keep to one tag and posteriors that were
    averaged over many sentences hide that.
    """
    word = new.emissions.axes()[0]
    sharp = new.emissions.values**SHARPNESS
    worth = np.minimum(SIGHTING_WORTH * sum_by(word, new.emissions.values), WORD_CAP)
    emissions = Sparse(new.emissions.keys, sharp * (worth / sum_by(word, sharp))[word])
    trigrams = Sparse(new.trigrams.keys, TRANSITION_WORTH * new.trigrams.values)
    words, emissions, trigrams = start.expected.plus(Counts(new.words, emissions, trigrams))
    # The caps hold for the sum of all refinements.
    emissions = _capped(emissions, emissions.axes()[0], WORD_CAP)
    trigrams = _capped(trigrams, np.zeros_like(trigrams.keys), start.tokens)
    return replace(start, expected=Counts(words, emissions, trigrams))


def _capped(table: Sparse, groups: Ints, cap: float) -> Sparse:
    """Scale down each group of counts that adds up to more than `cap`, and drop the crumbs."""
    values = table.values * (cap / np.maximum(sum_by(groups, table.values), cap))[groups]
    return Sparse(table.keys, values.astype(np.float32).astype(np.float64)).where(
        values >= LEAST_COUNT
    )


def _dev_scorer(tagger: "Tagger", dev: Tagged | None) -> Callable[["Tagger"], float | None]:
    if dev is None:
        return lambda _: None
    pairs = list(split_tagged(in_column(dev, tagger.tag_column)))
    words, gold = [list(words) for words, _ in pairs], flatten(tags for _, tags in pairs)
    if not gold:
        raise DataError("the dev set has no tagged sentences")
    seen, judged = tagger.model.evidence.sketch.overlap(words)
    if seen > 0.1 * judged:
        raise DataError(
            f"the model was trained on the dev set ({seen:,} of {judged:,} long sentences), so it "
            "cannot show whether refining helps; give held-out sentences, such as CORPUS:dev"
        )
    if 2 * sum(map(set(tagger.tags).__contains__, gold)) < len(gold):
        raise DataError(f"the dev set has other tags than the model, such as {gold[0]!r}")

    def accuracy(refined: "Tagger") -> float:
        found = flatten(refined.predict(words))
        return sum(map(str.__eq__, found, gold)) / len(gold)

    return accuracy
