"""The options that every command which reads files shares."""

from typing import Annotated

import typer

_READING = "Reading files"

Format = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help="text, lines, tokens, slash, columns, csv, conllu, ptb or jsonl. "
        "By default the extension or the content tells.",
        rich_help_panel=_READING,
    ),
]
Encoding = Annotated[
    str,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="The input's encoding, such as cp1252 or utf-16.",
        rich_help_panel=_READING,
    ),
]
TagColumn = Annotated[
    str | None,
    typer.Option(
        "--tag-column",
        metavar="COLUMN",
        help="Where the tags are: upos, xpos, a header name or a number from 1.",
        rich_help_panel=_READING,
    ),
]
WordColumn = Annotated[
    str | None,
    typer.Option(
        "--word-column",
        metavar="COLUMN",
        help="A table's word column: a header name or a number from 1.",
        rich_help_panel=_READING,
    ),
]
SentenceColumn = Annotated[
    str | None,
    typer.Option(
        "--sentence-column",
        metavar="COLUMN",
        help="A table's column whose value changes with each sentence.",
        rich_help_panel=_READING,
    ),
]
