"""`tagger sample`."""

import sys
from typing import Annotated

import typer

from tagger import formats
from tagger.batches import gather
from tagger.cli.models import Model
from tagger.formats import Batch, Output, Result
from tagger.formats.conllu import column_for
from tagger.inference.generate import generate
from tagger.tagger import Tagger


def sample(
    model: Model = "en",
    count: Annotated[
        int, typer.Option("--count", "-n", min=0, metavar="N", help="How many sentences.")
    ] = 10,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same text.")] = 0,
    to: Annotated[
        str, typer.Option("--to", metavar="FORMAT", help="slash, columns, csv, conllu or jsonl.")
    ] = "slash",
) -> None:
    """Generate tagged sentences from a model.

    \b
    Examples:
      tagger sample -n 5 --seed 1
      tagger sample -m textbook.model -n 100000 --to conllu > made-up.conllu
    """
    formats.check_name(to, formats.WRITERS, "--to")
    tagger = Tagger.load(model)
    output = Output(to, tagger.tags, column_for(tagger.tag_column, tagger.tags))
    for sentences in gather(generate(tagger.model, count, seed), 10_000):
        words, tags = ([[pair[part] for pair in pairs] for pairs in sentences] for part in (0, 1))
        batch = Batch("the sample", words, lambda sentence, _: output.sentences + sentence + 1)
        sys.stdout.buffer.write(formats.writer(to)(batch, Result(tags), output).encode())
        output.sentences += len(sentences)
