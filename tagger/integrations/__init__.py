"""Thin adapters to other libraries. None is imported until it is used."""

import os
from typing import TypeAlias

from tagger.tagger import Tagger

ModelSource: TypeAlias = Tagger | str | os.PathLike[str]


def as_tagger(model: ModelSource) -> Tagger:
    """A tagger as it is, or loaded from a path or a bundled name."""
    return model if isinstance(model, Tagger) else Tagger.load(model)
