"""Hidden Markov models of order 0, 1 and 2. Nothing here knows about words or files."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tagger.hmm.discrete import DiscreteHMM

__all__ = ["DiscreteHMM"]


def __getattr__(name: str) -> Any:
    if name != "DiscreteHMM":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tagger.hmm.discrete import DiscreteHMM  # kept off the start-up path of `tagger tag`

    return DiscreteHMM
