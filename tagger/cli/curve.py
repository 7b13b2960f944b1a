"""`tagger curve`."""

from pathlib import Path
from typing import Annotated

import typer

from tagger import evaluation
from tagger.atomic import atomic_write
from tagger.cli import evaluate_options as shared
from tagger.cli import options
from tagger.cli.corpora import open_corpus
from tagger.cli.models import Json
from tagger.cli.progress import ProgressBar
from tagger.cli.tables import print_json, print_table, printable
from tagger.errors import UsageError
from tagger.evaluation.summary import percent


def curve(
    corpora: shared.Corpora,
    test: Annotated[
        str | None,
        typer.Option(metavar="CORPUS", help="What to test on. By default, the last tenth."),
    ] = None,
    orders: Annotated[
        list[int] | None,
        typer.Option("--order", min=0, max=2, help="Repeatable. By default 0, 1 and 2."),
    ] = None,
    textbook: Annotated[bool, typer.Option("--textbook", help="Train the plain HMM.")] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Train the default model too, beside --textbook.")
    ] = False,
    smoothing: shared.Smoothing = None,
    sizes: Annotated[
        str | None,
        typer.Option(metavar="N,N,...", help="In tokens. By default 100,300,1000,... and all."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option("--plot", "-o", metavar="FILE.svg", help="Also draw the curve.")
    ] = None,
    seed: shared.Seed = 0,
    as_json: Json = False,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    word_column: options.WordColumn = None,
    tag_column: options.TagColumn = None,
    sentence_column: options.SentenceColumn = None,
) -> None:
    """Show how accuracy grows with the amount of training text.

    \b
    Examples:
      tagger curve sample --plot curve.svg
      tagger curve treebank:train --test treebank:dev --order 1 --textbook --full
    """
    if smoothing is not None and not textbook:
        raise UsageError("--smoothing is the λ of a textbook model; add --textbook")
    if plot:
        shared.check_target(plot, "--plot", ".svg", [*corpora, test] if test else corpora)
    kinds = [{"textbook": True, "smoothing": smoothing}] * textbook + [{}] * (full or not textbook)
    settings = [{**kind, "order": n} for kind in kinds for n in sorted(set(orders or [0, 1, 2]))]
    steps = None if sizes is None else _numbers(sizes)
    how = {
        "format": format,
        "word_column": word_column,
        "tag_column": tag_column,
        "sentence_column": sentence_column,
    }
    train = open_corpus(corpora, encoding=encoding, **how)
    how["default_column"] = train.tag_column
    result = evaluation.learning_curve(
        train,
        open_corpus([test], encoding=encoding, **how) if test else None,
        settings=settings,
        sizes=steps,
        seed=seed,
        on_progress=ProgressBar("training"),
    )
    if plot:
        with atomic_write(plot) as file:
            file.write(result.svg().encode())
    if as_json:
        print_json(result.to_dict())
    else:
        print_curve(result)
    shared.warn(result.warnings)


def print_curve(result: evaluation.Curve) -> None:
    lines = result.lines()
    sizes = sorted({point.training_tokens for point in result.points})
    rows = [(f"{size:,}", *(percent(line[size]) for line in lines.values())) for size in sizes]
    title = f"Accuracy on {result.test}, by tokens of {result.corpus} trained on"
    print_table(title, ["tokens", *lines], rows)
    print()
    print(printable(f"signature: {result.signature}"))


def _numbers(text: str) -> list[int]:
    parts = text.replace(",", " ").split()
    if not parts or not all(part.isdecimal() and int(part[0]) for part in parts):
        raise UsageError(f"--sizes takes numbers of tokens, as in 1000,5000,20000, not {text!r}")
    return list(map(int, parts))
