"""`tagger train`."""

import sys
from typing import Annotated

import typer

from tagger.cli import options
from tagger.cli.corpora import NotingSlips, open_corpus
from tagger.cli.models import Encoder, ModelOutput, VectorFile, check_output
from tagger.cli.progress import ProgressBar
from tagger.errors import UsageError
from tagger.tagger import Tagger


def train(
    output: ModelOutput,
    corpora: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CORPUS]...",
            help="Files, folders, -, sample or NLTK corpora, each with an optional :train, :dev "
            "or :test. By default treebank:train.",
        ),
    ] = None,
    order: Annotated[
        int | None,
        typer.Option(min=0, max=2, help="How many tags of context: 2, or 1 with --textbook."),
    ] = None,
    textbook: Annotated[
        bool, typer.Option("--textbook", help="The plain HMM: a state for each tag, add-λ.")
    ] = False,
    smoothing: Annotated[
        float | None, typer.Option(min=0, help="The λ of --textbook; 0.1 by default.")
    ] = None,
    emissions: Annotated[
        str | None,
        typer.Option(
            metavar="KIND",
            help="counts, neural, gaussian or quantized. By default counts, or neural with "
            "--encoder or --vectors.",
        ),
    ] = None,
    encoder: Encoder = None,
    vectors: VectorFile = None,
    update: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Add the corpus to this model's counts.")
    ] = None,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    word_column: options.WordColumn = None,
    tag_column: options.TagColumn = None,
    sentence_column: options.SentenceColumn = None,
) -> None:
    """Train a model by counting tagged text.

    \b
    Examples:
      tagger train -o wsj.model
      tagger train sample:train -o my.model --textbook
      tagger train en_ewt-ud-train.conllu --tag-column xpos -o ewt.model
      tagger train --emissions neural --encoder FacebookAI/roberta-base -o best.model
      tagger train corrections.csv --update en -o mine.model
    """
    settings = order, smoothing, emissions, encoder, vectors
    if update and (textbook or any(setting is not None for setting in settings)):
        raise UsageError("--update keeps the model's own settings; leave out the others")
    if update and not corpora:
        raise UsageError("--update needs a corpus to add")
    check_output(output)
    base = Tagger.load(update) if update else None
    corpus = open_corpus(
        corpora or ["treebank:train"],
        format=format,
        encoding=encoding,
        word_column=word_column,
        tag_column=tag_column,
        sentence_column=sentence_column,
        default_column=base.tag_column if base else None,
    )
    if base:
        tagger = base.updated(NotingSlips(corpus.parts))
    else:
        tagger = Tagger.train(
            NotingSlips(corpus.parts),
            order=order,
            textbook=textbook,
            smoothing=smoothing,
            emissions=emissions,
            encoder=encoder,
            vectors=vectors,
            on_progress=ProgressBar("training"),
        )
    tagger.save(output)
    evidence = tagger.model.evidence
    print(
        f"saved {output}: {len(tagger.tags):,} tags, from {evidence.tokens:,} tokens "
        f"in {evidence.sentences:,} sentences",
        file=sys.stderr,
    )
