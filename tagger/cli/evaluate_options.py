"""What `evaluate`, `crossval` and `curve` share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import typer

from tagger.atomic import is_stream
from tagger.cli.tables import printable
from tagger.errors import UsageError

Corpora = Annotated[
    list[str],
    typer.Argument(
        metavar="CORPUS...",
        help="Tagged files, folders, -, sample or NLTK corpora, each with an optional :train, "
        ":dev or :test.",
    ),
]
Tagset = Annotated[
    Literal["universal"] | None,
    typer.Option(help="Map both sides to the 12 universal tags. For UD's 17, use -m en-upos."),
]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="For all that is drawn at random.")]
Smoothing = Annotated[
    float | None, typer.Option(min=0, metavar="λ", help="For --textbook; 0.1 by default.")
]


def check_target(path: Path, option: str, suffix: str, inputs: Iterable[str]) -> None:
    """Refuse before any work: a slip such as `--report a.conllu b.conllu` must cost no corpus."""
    if is_stream(path):
        return
    if path.is_dir() or path.suffix.lower() != suffix:
        raise UsageError(f"{option} needs a file name that ends in {suffix}, not {path}")
    names = [Path(name) for source in inputs for name in (source, source.rpartition(":")[0])]
    if path.exists() and any(name.exists() and name.samefile(path) for name in names):
        raise UsageError(f"{path} is an input, and would be lost; give {option} another name")


def warn(warnings: Iterable[str]) -> None:
    sys.stdout.flush()  # so that they come last, where they are seen
    for warning in dict.fromkeys(warnings):
        print(f"warning: {printable(warning)}", file=sys.stderr)
