"""What the commands that use or write a model have in common."""

from pathlib import Path
from typing import Annotated

import typer

from tagger import storage
from tagger.atomic import is_stream
from tagger.errors import UsageError

Model = Annotated[
    str, typer.Option("--model", "-m", metavar="MODEL", help="A model file, en or en-upos.")
]
ModelOutput = Annotated[
    Path, typer.Option("--output", "-o", metavar="MODEL", help="Where to save the model.")
]
Encoder = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Take vectors from this Hugging Face encoder, or folder."),
]
VectorFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Take vectors from a word2vec, GloVe or fastText text file."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def check_output(path: Path) -> None:
    """Refuse, before any work, to put a model in place of a corpus or other file."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder; give -o a file name, such as {path / 'my.model'}")
    if path.is_file() and path.stat().st_size and not (is_stream(path) or storage.is_model(path)):
        raise UsageError(f"{path} is not a model, and would be lost; choose another -o")
