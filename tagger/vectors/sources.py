"""Chooses where the vectors come from."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import TypeAlias

from tagger.errors import UsageError
from tagger.lists import Sentences
from tagger.normalise import normal_forms
from tagger.vectors.base import Vectors
from tagger.vectors.encoder import Encoder
from tagger.vectors.files import read_vectors
from tagger.vectors.neighbours import neighbour_vectors

Source: TypeAlias = str | os.PathLike[str] | None


def open_vectors(
    sentences: Sentences, encoder: Source, file: Source, more: Iterable[list[str]] | None = None
) -> Vectors:
    """From an encoder, from a file, or else from the neighbours in these and `more` sentences."""
    if encoder is not None and file is not None:
        raise UsageError("give --encoder or --vectors, not both")
    if more is not None and (encoder is not None or file is not None):
        raise UsageError("--more-text is for neighbour counts; leave out --encoder and --vectors")
    if encoder is not None:
        return Encoder.open(encoder)
    if file is not None:
        forms = set(normal_forms(sentences))
        return read_vectors(file, forms | {form.lower() for form in forms})
    return neighbour_vectors(chain(map(list, sentences), more or ()))
