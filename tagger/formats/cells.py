"""Splitting the lines of a table into cells, and the quoting that keeps a cell's text intact."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tagger.formats.raw import lines_of, split_at_spaces
from tagger.formats.source import Source

RowBlock = tuple[Sequence[int], list[list[str]]]  # Line numbers, and the rows on them.

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_QUOTED = r'"(?:[^"]|"")++"'


def is_comment(line: str) -> bool:
    """`# text = ...` is a comment, but `#`, `#tbt` and `# SYM` are tokens."""
    return re.match(r"# (\S+ =|newdoc|newpar|\S+ [^\t]*[a-z]{2})[^\t]*$", line) is not None


def usual_width(lines: list[str], delimiter: str) -> int:
    """The number of cells that most of the lines have, or 1 if they do not agree."""
    if delimiter == "\t":
        widths = [line.strip().count("\t") + 1 for line in lines]
        several = [width for width in widths if width > 1]
        return min(several) if 2 * len(several) >= len(widths) > 0 else 1
    widths = [len(row) for row in split_sample(lines, delimiter)]
    width, count = Counter(widths or [1]).most_common(1)[0]
    return width if count >= 0.75 * len(widths) else 1


def split_sample(lines: list[str], delimiter: str) -> list[list[str]]:
    """Split lines one by one, so that a stray quotation mark spoils only its own."""
    if delimiter in "\t ":
        return _split("".join(line + "\n" for line in lines), delimiter)
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    return [list(map(str.strip, row)) for row in rows]


def column_rows(source: Source, delimiter: str) -> Iterator[RowBlock]:
    for first, text in source.blocks():
        rows = _split(text, delimiter)
        yield range(first, first + len(rows)), rows


def _split(text: str, delimiter: str) -> list[list[str]]:
    lines = lines_of(text)
    if delimiter == " ":
        rows = split_at_spaces(text)
    elif " " in text or "\xa0" in text:
        rows = [list(map(str.strip, line.split("\t"))) for line in lines]
    else:
        rows = [line.split("\t") for line in lines]
    if '"' in text or "# " in text:
        for index, line in enumerate(lines):
            if line.startswith("# ") and is_comment(line):
                rows[index] = [line]
            elif '"' in line:
                rows[index] = list(map(_unquote, rows[index]))
    return rows


def csv_rows(source: Source, delimiter: str) -> Iterator[RowBlock]:
    last_line = 0

    def lines() -> Iterator[str]:
        nonlocal last_line
        for first, text in source.blocks():
            block = lines_of(text)
            last_line = first + len(block) - 1
            yield from [line + "\n" for line in block]

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    numbers: list[int] = []
    rows: list[list[str]] = []
    line = 0
    try:
        for row in reader:
            numbers.append(line + 1)
            rows.append(list(map(str.strip, row)))
            line = reader.line_num
            if line >= last_line or len(rows) > 100_000:
                yield numbers, rows
                numbers, rows = [], []
    except csv.Error as error:
        raise source.error(f"{error}; is a quotation mark left open?", line + 1) from None


def _unquote(cell: str) -> str:
    """Spreadsheets quote some cells of a tab-separated file, but a lone mark is a token."""
    return cell[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, cell) else cell


def quote(cell: str) -> str:
    """Protect a tab-separated cell from being unquoted when it is read."""
    return '"' + cell.replace('"', '""') + '"' if re.fullmatch(_QUOTED, cell) else cell


def defuse(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula, or would trim."""
    return "'" + cell if cell.startswith(FORMULA_STARTS) and cell.strip("'") else cell


def restore(cell: str) -> str:
    """Undo `defuse`. Penn's closing quote, two apostrophes, is left alone by both."""
    return cell[1:] if cell[:1] == "'" and defuse(cell[1:]) == cell else cell
