"""`tagger crossval`."""

from typing import Annotated

import typer

from tagger import evaluation
from tagger.cli import evaluate_options as shared
from tagger.cli import options
from tagger.cli.corpora import open_corpus
from tagger.cli.models import Json
from tagger.cli.progress import ProgressBar
from tagger.cli.tables import print_json, print_table, printable
from tagger.evaluation.summary import between, percent


def crossval(
    corpora: shared.Corpora,
    folds: Annotated[int, typer.Option("--folds", "-k", min=2, metavar="K", help="How many.")] = 10,
    order: Annotated[
        int | None, typer.Option(min=0, max=2, help="Tags of context: 2, or 1 with --textbook.")
    ] = None,
    textbook: Annotated[bool, typer.Option("--textbook", help="Train the plain HMM.")] = False,
    smoothing: shared.Smoothing = None,
    tagset: shared.Tagset = None,
    seed: shared.Seed = 0,
    as_json: Json = False,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    word_column: options.WordColumn = None,
    tag_column: options.TagColumn = None,
    sentence_column: options.SentenceColumn = None,
) -> None:
    """Cross-validate: test on each fold a model trained on the others.

    Folds keep documents together where the corpus has them, and are contiguous otherwise.

    \b
    Examples:
      tagger crossval treebank
      tagger crossval mine.conllu --folds 5 --textbook --json
    """
    corpus = open_corpus(
        corpora,
        format=format,
        encoding=encoding,
        word_column=word_column,
        tag_column=tag_column,
        sentence_column=sentence_column,
    )
    result = evaluation.crossval(
        corpus,
        folds,
        seed=seed,
        tagset=tagset,
        on_progress=ProgressBar("cross-validating"),
        order=order,
        textbook=textbook,
        smoothing=smoothing,
    )
    if as_json:
        print_json(result.to_dict())
    else:
        _print(result)
    shared.warn(result.warnings)


def _print(result: evaluation.CrossValidation) -> None:
    rows = []
    for number, fold in enumerate(result.folds, 1):
        shares = fold.accuracy, fold.known_accuracy, fold.unknown_accuracy, fold.sentence_accuracy
        rows.append((number, f"{fold.tokens:,}", *map(percent, shares)))
    kind = "folds of whole documents" if result.split == "documents" else "contiguous folds"
    headers = ["fold", "tokens", "accuracy", "known", "unknown", "sentences"]
    print_table(f"{result.corpus}, in {len(rows)} {kind}", headers, rows)
    print(f"\nmean accuracy {percent(result.mean)}, 95% interval {between(result.interval)}")
    print(printable(f"signature: {result.signature}"))
