"""Telling a file's format: from its extension, or else from how its text starts."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from tagger.formats import cells, slash
from tagger.formats.batch import Options
from tagger.formats.header import named_header
from tagger.lists import flatten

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
    has_stops = not {".", "!", "?"}.isdisjoint(items)
    one_token_a_line = len(items) > 3 and has_stops and max(len(i.split()) for i in items) == 1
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
    items = flatten(slash.split_items("\n".join([*lines, ""])))[:500]
    separator = slash.separator_of(items)
    parts = (item.rpartition(separator) for item in items)
    pairs = [(word, tag) for word, _, tag in parts if word and tag and ":/" not in word]
    if tagged:
        return 2 * len(pairs) >= len(items) > 0 and not _most(lines, r"\S+\t[^\s/]+$")
    # "TCP/IP I/O" is not a corpus.
    has_words = len(pairs) > 9 or any(word.upper() != word for word, _ in pairs)
    return len(pairs) > max(1, 0.7 * len(items)) and has_words and _look_tagged(pairs)


def _table_delimiter(lines: list[str], candidates: str, options: Options) -> str | None:
    """The delimiter that makes a table of these lines, if any does."""
    candidates = "".join(mark for mark in candidates if any(mark in line for line in lines))
    for delimiter in candidates.replace(" ", ""):
        rows = cells.split_sample(lines[:20], delimiter)
        at = named_header(rows, options)
        if at == 0 or (at is not None and _fit_header(rows[at + 1 :], rows[at])):
            return delimiter
    return next((mark for mark in candidates if _is_table(lines, mark, options)), None)


def _fit_header(rows: list[list[str]], header: list[str]) -> bool:
    return 2 * sum(len(row) >= len(header) for row in rows) > len(rows)


def _is_table(lines: list[str], delimiter: str, options: Options) -> bool:
    width = cells.usual_width(lines, delimiter)
    rows = [row for row in cells.split_sample(lines, delimiter) if len(row) >= width]
    long = sum(any(cell.count(" ") > 2 for cell in row[:2]) for row in rows)
    if width == 1 or 2 * long > len(rows):  # Sentences with commas, or numbered paragraphs.
        return False
    if options.format and (options.tagged or delimiter != " "):
        return True
    columns = [[row[column - 1 : column + 1] for row in rows] for column in range(1, min(width, 5))]
    if delimiter == "\t":
        return len(rows) > 2 or options.tagged or any(map(_look_tagged, columns))
    # Short sentences of one length also line up, but they end in stops.
    if len(rows) < 3 - options.tagged or _most(lines, r".*\w.*[.!?]\W*$"):
        return False
    return any(_look_tagged(pairs) and len({tag for _, tag in pairs}) > 1 for pairs in columns)


def _look_tagged(pairs: Sequence[Sequence[str]]) -> bool:
    """Whether these are words and tags. Tags are in capitals, or else stops get one as words do."""
    tags = [tag for _, tag in pairs if any(map(str.isalpha, tag))]
    if 2 * len(tags) < len(pairs) or _most(tags, r".*(\w\.\w*$|\s)"):
        return False
    if sum(map(str.isupper, tags)) >= 0.75 * len(tags):
        return True
    words = {word for word, _ in pairs}
    if words & {".", ",", "?", "!"}:
        return any(map(str.isalpha, words))
    return len(words) > 4 * len(set(tags)) > 12
