"""`tagger induce`."""

import sys
from functools import partial
from typing import Annotated

import typer

from tagger import induction
from tagger.cli import options
from tagger.cli.corpora import open_words
from tagger.cli.models import Encoder, ModelOutput, VectorFile, check_output
from tagger.cli.progress import ProgressBar
from tagger.text import Conventions, Tokenizer


def induce(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...", help="Plain text, or any corpus, whose words are used."
        ),
    ],
    output: ModelOutput,
    states: Annotated[int, typer.Option(metavar="N", help="How many classes to learn.")] = 45,
    emissions: Annotated[
        str, typer.Option(metavar="KIND", help="gaussian, quantized or counts.")
    ] = "gaussian",
    encoder: Encoder = None,
    vectors: VectorFile = None,
    more_text: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CORPUS", help="More text, used only for the vectors. It can be repeated."
        ),
    ] = None,
    iterations: Annotated[
        int, typer.Option(min=0, metavar="N", help="Iterations of Baum-Welch.")
    ] = induction.ITERATIONS,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Chooses the random start.")] = 0,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    word_column: options.WordColumn = None,
    sentence_column: options.SentenceColumn = None,
) -> None:
    """Learn word classes from untagged text alone.

    \b
    Examples:
      tagger induce articles/ --states 45 -o classes.model
      tagger induce treebank --more-text brown --more-text conll2000 -o wsj.model
      tagger info classes.model
    """
    check_output(output)
    read = partial(
        open_words,
        tokenizer=Tokenizer(Conventions()),
        format=format,
        encoding=encoding,
        word_column=word_column,
        sentence_column=sentence_column,
    )
    tagger = induction.induce(
        read(corpora),
        states,
        emissions=emissions,
        encoder=encoder,
        vectors=vectors,
        more_text=read(more_text) if more_text else None,
        iterations=iterations,
        seed=seed,
        on_progress=ProgressBar("finding vectors"),
        on_iteration=_report,
    )
    tagger.save(output)
    tokens = tagger.model.evidence.tokens
    print(f"saved {output}: {states} classes, from {tokens:,} tokens", file=sys.stderr)


def _report(iteration: int, log_likelihood: float) -> None:
    print(f"iteration {iteration}: log-likelihood {log_likelihood:.4f} a token", file=sys.stderr)
