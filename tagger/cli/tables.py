"""Tables for the terminal, and JSON for programs."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any


def print_table(title: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Cells are shown as plain text. A column of figures is aligned on the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headers))
    for column, header in enumerate(headers):
        figures = column > 0 and all(_is_figure(row[column]) for row in cells)
        table.add_column(
            Text(printable(header)), justify="right" if figures else "left", overflow="fold"
        )
    for row in cells:
        table.add_row(*map(Text, row))
    if title:
        print(printable(title))
    # A file or a pipe has no width to fit.
    Console(width=None if sys.stdout.isatty() else 100_000).print(table)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False))


def printable(text: str) -> str:
    """Text in which a control character is an escape, and cannot drive the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _is_figure(cell: str) -> bool:
    return cell.lstrip("+-")[:1] in "0123456789" or cell == "-inf"
