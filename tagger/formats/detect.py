"""Telling a file's format: from its extension, or else from how its text starts."""

import re
from pathlib import PurePath

from tagger.formats import cells, slash
from tagger.formats.batch import Options
from tagger.formats.header import named_header

EXTENSIONS = {
    **{
        f".{name}": name
        for name in ("lines", "tokens", "slash", "columns", "csv", "conllu", "ptb", "jsonl")
    },
    ".tsv": "columns",
    ".tok": "tokens",
    ".mrg": "ptb",
    ".ndjson": "jsonl",
}
SPREADSHEETS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers")
SAMPLE_LINES = 300


def extension(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def format_of_name(name: str) -> str | None:
    return EXTENSIONS.get(extension(name))


def format_of_text(head: str, options: Options) -> str:
    """The corpus format that `head` is in, or "text".

    Where tags are needed the file is expected to be a corpus, and weaker signs will do.
    """
    lines = _sample(head)
    if not lines:
        return "text"
    if _most(lines, r" *\d+([-.]\d+)? *(\t[^\t]*){9}\s*$") or (
        re.search(r"(?m)^# (sent_id|text) = ", head) and _most(lines, r"\d+\s+\S+\s")
    ):
        return "conllu"
    # Other JSON, and Python's lists of pairs, go to the reader that can say what is wrong.
    if re.match(
        r"""[\s\[]*\{\s*["']|\s*\[[\s\[]*[\[(]\s*["'].*?["'],""", "\n".join(lines[:9])[:200]
    ):
        return "jsonl"
    body = "\n".join(line for line in lines if not line.startswith(("*x*", "#", ";;")))
    if re.match(r"\s*\(\s*[^\s()]*\s*\(", body) and re.search(r"\([^\s()]+ [^\s()]+\)\s*\)", body):
        return "ptb"
    if _is_slash(lines, options.tagged):
        return "slash"
    delimiter = _table_delimiter(lines, "\t,; ", options)
    if delimiter is not None:
        return "csv" if delimiter in ",;" else "columns"
    items = [line.strip() for line in lines]
    one_token_a_line = len(items) > 3 and "." in items and max(len(i.split()) for i in items) == 1
    return "columns" if one_token_a_line else "text"


def delimiter_of(head: str, options: Options) -> str:
    """What separates the cells of a file that is known to be a table."""
    lines = _sample(head)
    if options.format == "columns":
        tabs = _most(lines, r".*\S *\t\s*\S")
        return "\t" if tabs else _table_delimiter(lines, "\t ,;", options) or "\t"
    return _table_delimiter(lines, ",;\t", options) or ","


def _sample(head: str) -> list[str]:
    lines = head.split("\n", 2 * SAMPLE_LINES)[: 2 * SAMPLE_LINES]
    return [
        line
        for line in lines
        if line.strip() and not cells.is_comment(line) and not re.match(r"```\w*$|-DOCSTART-", line)
    ][:SAMPLE_LINES]


def _most(lines: list[str], pattern: str) -> bool:
    return 2 * sum(re.match(pattern, line) is not None for line in lines) > len(lines)


def _is_slash(lines: list[str], tagged: bool) -> bool:
    items = [item for line in slash.split_items("\n".join([*lines, ""])) for item in line][:500]
    separator = slash.separator_of(items)
    pairs = [item.rpartition(separator) for item in items if "://" not in item[:8]]
    tags = [tag for word, _, tag in pairs if word and tag]
    if tagged:
        return 2 * len(tags) >= len(items) > 0 and not _most(lines, r"\S+\t[^\s/]+$")
    # "TCP/IP I/O" is not a corpus.
    has_words = len(tags) > 9 or any(word.upper() != word for word, _, _ in pairs)
    return len(tags) > max(1, 0.7 * len(items)) and has_words and _look_like_tags(tags)


def _table_delimiter(lines: list[str], candidates: str, options: Options) -> str | None:
    """The delimiter that makes a table of these lines, if any does."""
    candidates = "".join(mark for mark in candidates if any(mark in line for line in lines))
    for delimiter in candidates.replace(" ", ""):
        rows = cells.split_sample(lines[:20], delimiter)
        at = named_header(rows, options)
        if at is not None and (at == 0 or _is_table(rows[at:])):
            return delimiter
    for delimiter in candidates:
        width = cells.usual_width(lines, delimiter)
        if width == 1:
            continue
        rows = [row for row in cells.split_sample(lines, delimiter) if len(row) >= width]
        if _holds_prose(rows):
            continue
        if (delimiter == "\t" and (len(rows) > 2 or options.tagged)) or (
            options.format and delimiter != " "
        ):
            return delimiter
        if (len(rows) > 2 or delimiter == "\t" or options.tagged) and any(
            _look_like_tags([row[column] for row in rows]) for column in range(1, min(width, 5))
        ):
            return delimiter
        if options.tagged and options.format == "columns":
            return delimiter
    return None


def _is_table(rows: list[list[str]]) -> bool:
    return 2 * sum(len(row) > 1 for row in rows) > len(rows) > 1 and not _holds_prose(rows)


def _holds_prose(rows: list[list[str]]) -> bool:
    """As in sentences with commas, or numbered paragraphs."""
    return 2 * sum(any(cell.count(" ") > 2 for cell in row[:2]) for row in rows) > len(rows)


def _look_like_tags(cells: list[str]) -> bool:
    """Tags are short, and they are in capitals or else repeat as words do not."""
    named = [cell for cell in cells if any(map(str.isalpha, cell))]
    if 2 * len(named) < len(cells) or any(re.search(r"\w[.!?]$|\w\.\w+$|\s", c) for c in named[1:]):
        return False
    if sum(map(str.isupper, named)) >= 0.75 * len(named):
        return True
    if len(named) >= 8 and 2 < len(set(named)) <= 0.6 * len(named):
        return True
    return len(named) < len(cells) and "." in cells and len(cells) > 2
