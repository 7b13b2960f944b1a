"""Why a sentence got its tags."""

from typing import NamedTuple

from tagger.emissions.base import FOR_DECODING, Allowed
from tagger.hmm.transitions import log_transition
from tagger.inference.answers import best_path, probabilities
from tagger.lists import Sentences
from tagger.model import Model


class Candidate(NamedTuple):
    tag: str
    state: str
    emission: float  # the log score of the word in this state
    transition: float  # ln P(state | the chosen states before it)
    posterior: float  # P(tag | sentence)
    chosen: bool


class Step(NamedTuple):
    word: str
    known: bool
    candidates: list[Candidate]  # those that Viterbi weighed, likeliest first


class Explanation(NamedTuple):
    steps: list[Step]
    stop: float | None  # ln P(STOP | the last states), if the model has STOP
    score: float  # the chosen path's emissions and transitions, added up

    @property
    def tags(self) -> list[str]:
        return [c.tag for step in self.steps for c in step.candidates if c.chosen]

    def svg(self) -> str:
        """The trellis as a picture."""
        from tagger.inference.trellis import draw_trellis

        return draw_trellis(self.steps)


def explain(model: Model, batch: Sentences, allowed: Allowed) -> Explanation:
    """`batch` holds one sentence."""
    transitions, names = model.transitions, model.evidence.states.names
    lattice = model.emissions.lattice(batch, FOR_DECODING, allowed)
    path = [transitions.boundary] * 2 + best_path(model, lattice).tolist()
    posteriors = probabilities(model, batch, allowed, None)
    steps = []
    for t, (word, known) in enumerate(zip(batch[0], model.evidence.known(batch), strict=True)):
        part = slice(lattice.starts[t], lattice.starts[t + 1])
        candidates = [
            Candidate(
                names[state].tag,
                str(names[state]),
                emission,
                log_transition(transitions, path[t], path[t + 1], state),
                posteriors[t].get(names[state].tag, 0.0),
                state == path[t + 2],
            )
            for state, emission in zip(
                lattice.states[part].tolist(), lattice.scores[part].tolist(), strict=True
            )
        ]
        steps.append(Step(word, known, sorted(candidates, key=lambda c: -c.posterior)))
    stop = log_transition(transitions, path[-2], path[-1], transitions.boundary)
    chosen = (c.emission + c.transition for step in steps for c in step.candidates if c.chosen)
    if not transitions.stop:
        return Explanation(steps, None, sum(chosen))
    return Explanation(steps, stop, sum(chosen) + stop)
