"""The sentences given to `score` and `explain`: as arguments, with -i, or on standard input."""

import os
from collections.abc import Iterator
from typing import Annotated

import typer

from tagger import formats
from tagger.cli.corpora import open_words
from tagger.cli.tag_files import inputs_of
from tagger.formats import Options, Source
from tagger.text import Tokenizer

Text = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TEXT]...", help="Text; without it or -i, standard input is read."),
]
Inputs = Annotated[
    list[str] | None,
    typer.Option("--input", "-i", metavar="CORPUS", help="A file, folder or corpus; repeatable."),
]


def sentences_of(
    text: list[str] | None,
    inputs: list[str] | None,
    tokenizer: Tokenizer,
    format: str | None,
    encoding: str,
    word_column: str | None = None,
    sentence_column: str | None = None,
) -> Iterator[list[str]]:
    # Unlike `tag`, these commands write no files, so arguments that are all files are just read.
    if text and not inputs and (text == ["-"] or all(map(os.path.isfile, text))):
        text, inputs = None, text
    if text:
        if any(" " in argument for argument in text):  # quoted sentences, not loose words
            text = ["\n\n".join(text)]
        [(_, file)] = inputs_of(text, inputs or [], None)
        batches = formats.read(
            Source(file, "utf-8"), Options(format or "text", tokenizer=tokenizer)
        )
        return (words for batch in batches for words in batch.words if words)
    columns = {"word_column": word_column, "sentence_column": sentence_column}
    sources = inputs or ["-"]
    return iter(
        open_words(sources, tokenizer=tokenizer, format=format, encoding=encoding, **columns)
    )
