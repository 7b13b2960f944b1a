"""`tagger refine`."""

import sys
from typing import Annotated

import typer

from tagger.cli import options
from tagger.cli.corpora import open_corpus, open_words
from tagger.cli.models import ModelOutput, check_output
from tagger.learning.refining import Iteration
from tagger.tagger import Tagger


def refine(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...", help="Plain text, or any corpus, whose words are used."
        ),
    ],
    model: Annotated[
        str, typer.Option("--model", "-m", metavar="MODEL", help="The model to start from.")
    ],
    output: ModelOutput,
    dev: Annotated[
        str | None,
        typer.Option(metavar="CORPUS", help="Held-out tagged text: the best iteration on it wins."),
    ] = None,
    iterations: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The most iterations to run.")
    ] = None,
    textbook: Annotated[
        bool,
        typer.Option("--textbook", help="Unmodified Baum-Welch, for a textbook model."),
    ] = False,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    word_column: options.WordColumn = None,
    sentence_column: options.SentenceColumn = None,
) -> None:
    """Adapt a model to untagged text, with Baum-Welch.

    \b
    Examples:
      tagger refine articles/ -m en -o adapted.model
      tagger refine notes.txt -m my.model -o better.model --dev mine.csv:dev
    """
    check_output(output)
    tagger = Tagger.load(model)
    text = open_words(
        corpora,
        tokenizer=tagger.tokenizer,
        format=format,
        encoding=encoding,
        word_column=word_column,
        sentence_column=sentence_column,
    )
    held_out = None
    if dev is not None:
        held_out = open_corpus([dev], encoding=encoding, default_column=tagger.tag_column)
    result = tagger.refine(
        text, held_out, iterations=iterations, textbook=textbook, on_iteration=_report
    )
    result.tagger.save(output)
    print(f"stopped: {result.reason}", file=sys.stderr)
    print(f"saved {output}: iteration {result.best}", file=sys.stderr)


def _report(iteration: Iteration) -> None:
    line = f"iteration {iteration.number}: log-likelihood {iteration.log_likelihood:.4f} a token"
    if iteration.dev_accuracy is not None:
        line += f", dev accuracy {iteration.dev_accuracy:.2%}"
    print(line, file=sys.stderr)
