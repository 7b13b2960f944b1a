"""Working out, from the first rows of a table, where its header and columns are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tagger.errors import DataError
from tagger.formats.batch import Options, quoted

# The usual header names, best first, in lower case and without spaces or punctuation.
WORD_NAMES = ("word", "token", "form", "wordform", "words", "tokens", "orth", "surface", "text")
PLAIN_TAG_NAMES = ("tag", "pos", "postag", "partofspeech", "tags", "postags", "wordclass", "label")
TAG_NAMES = ("pos", "postag", "partofspeech", "upos", "xpos", *PLAIN_TAG_NAMES, "category")
SENTENCE_NAMES = (
    *(start + end for end in ("id", "no", "nr", "num", "number", "idx", "index")
      for start in ("sentence", "sent")),
    "sid", "sentence", "sent",
)  # fmt: skip
DOCUMENT_NAMES = ("docid", "documentid", "doc", "document", "file", "filename")
OTHER_NAMES = ("id", "lemma", "gloss", "index")
TITLE_ROWS = 10


class Layout(NamedTuple):
    """Columns are counted from 0."""

    word: int
    tag: int | None
    sentence: int | None  # Its value changes where a sentence starts.
    counter: int | None  # It goes back to 1 where a sentence starts.
    document: int | None
    width: int
    header: list[str] | None
    skip: int  # How many rows come before the data.
    column: str | None  # The tag column's name, for the model to remember.


def key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def find_header(rows: Sequence[list[str]], options: Options) -> int | None:
    """The first row that names a word column and another, or that has a name asked for."""
    asked = {options.word_column, options.tag_column, options.sentence_column}
    names = {key(name) for name in asked if name and not name.isdecimal()}
    others = {*TAG_NAMES, *SENTENCE_NAMES, *DOCUMENT_NAMES, *OTHER_NAMES}
    for index, row in enumerate(rows[:TITLE_ROWS]):
        keys = set(map(key, row)) - {""}
        # A word beside its own lemma, as in "word NN word", gives one name and not two.
        word_names, other_names = keys & {*WORD_NAMES, *names}, keys & {*others, *names}
        if word_names and other_names and len(word_names | other_names) > 1:
            return index
    return None


def find_layout(rows: list[list[str]], options: Options, path: str, delimiter: str) -> Layout:
    at = find_header(rows, options)
    if at is None:
        at = _unknown_header(rows, options, is_csv=delimiter in ",;")
    header = None if at is None else rows[at]
    skip = 0 if at is None else at + 1
    data = [row for row in rows[skip:] if any(row) and row[0] != "-DOCSTART-"]
    if header:
        width = len(header)
    elif delimiter == "\t":
        width = max((len("\t".join(row).rstrip("\t").split("\t")) for row in data), default=1)
    else:
        width = Counter([*map(len, data), 1]).most_common(1)[0][0]
    keys = list(map(key, header or []))

    def named(names: Sequence[str]) -> int | None:
        return next((keys.index(name) for name in names if name in keys), None)

    def asked(column: str | None, option: str) -> int | None:
        if column is None:
            return None
        if column.isdecimal() and 1 <= int(column) <= width:
            return int(column) - 1
        if key(column) in keys:
            return keys.index(key(column))
        has = f"its columns are {quoted(header)}" if header else f"it has {width}, and no header"
        raise DataError(f"there is no column {column!r} for {option}: {has}", path)

    def cells(column: int) -> list[str]:
        return [row[column] for row in data if column < len(row) and row[column]]

    word = _first(asked(options.word_column, "--word-column"), named(WORD_NAMES))
    sentence = _first(asked(options.sentence_column, "--sentence-column"), named(SENTENCE_NAMES))
    # Columns that are empty or hold numbers come before the word, unless the words are numbers.
    lead = 0
    while lead < width - 1 and (lead == sentence or all(map(_is_number, cells(lead)))):
        if lead == width - 2 and cells(lead) and all(map(str.isupper, cells(lead + 1))):
            break
        lead += 1
    word = lead if word is None else word
    counter = None
    for column in range(min(lead, word)):
        values = cells(column)
        repeats = any(a == b for a, b in pairwise(values))
        if (
            values[:1] == ["1"]
            and all(b == "1" or a != b for a, b in pairwise(values))
            and (values.count("1") == 1 or values[:2] != ["1", "1"])
        ):
            counter = column
        elif repeats and sentence is None and not header:
            sentence = column

    wanted = options.tag_column
    if wanted in ("upos", "xpos") and not {"upos", "xpos"} & set(keys):
        tag = None  # The table has one kind of tag, and this only says which.
    else:
        tag = asked(wanted, "--tag-column")
    default = options.default_column or ""
    if tag is None and default.isdecimal() and word < int(default) - 1 < width and not header:
        tag, wanted = int(default) - 1, default
    tag = _first(tag, named([key(default) or "upos", *TAG_NAMES]))
    if tag is None:
        unnamed = [
            column
            for column in range(word + 1, width)
            if column != sentence and not (header and keys[column] in OTHER_NAMES)
        ]
        if header and not options.tagged:
            unnamed = []
        if header and len(unnamed) > 1:
            raise DataError(f"say which of {quoted(header)} holds the tags with --tag-column", path)
        tag = unnamed[0] if unnamed else None

    if 2 * sum(cell.count(" ") > 2 for cell in cells(word)) > len(data):
        raise DataError(
            f"column {word + 1} holds sentences, where a table has one word a row. Choose another "
            "with --word-column, or save the sentences one a line and use --from lines",
            path,
        )
    name = header[tag].lower() if header and tag is not None and not wanted else wanted
    return Layout(word, tag, sentence, counter, named(DOCUMENT_NAMES), width, header, skip, name)


def _unknown_header(rows: list[list[str]], options: Options, is_csv: bool) -> int | None:
    """A first row that is a header by its looks, though its names are not the usual ones."""
    filled = [index for index, row in enumerate(rows) if any(row)]
    if not filled:
        return None
    first, rest = rows[filled[0]], [rows[index] for index in filled[1:]]
    keys = set(map(key, first)) - {""}
    asked = (options.word_column, options.tag_column, options.sentence_column)
    if keys & {key(name) for name in asked if name and not name.isdecimal()}:
        return filled[0]
    if is_csv and len(first) == 1 and keys & set(WORD_NAMES):
        return filled[0]
    below = [[row[c] for row in rest if c < len(row) and row[c]] for c in range(len(first))]
    if len(keys) < 2 or not rest or any(map(list.__contains__, below, first)):
        return None
    above_tags = any(
        len(name) > 2 and len(cells) > 1 and "".join(cells).isupper()
        for name, cells in zip(first[1:], below[1:], strict=True)
    )
    if not any(map(str.isupper, first[1:])) and (above_tags or keys & {*WORD_NAMES, *TAG_NAMES}):
        return filled[0]
    return None


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"\d+(-\d+)?", cell) is not None


def _first(*columns: int | None) -> int | None:
    return next((column for column in columns if column is not None), None)
