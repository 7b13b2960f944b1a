"""Finding a table's header row."""

import re

from tagger.formats.batch import Options

# The usual names, best first, as `key` spells them.
WORD_NAMES = ["word", "token", "form", "wordform", "words", "tokens", "orth", "surface", "text"]
TAG_NAMES = ["pos", "postag", "partofspeech", "upos", "xpos", "tag", "tags", "wordclass", "label"]
SENTENCE_NAMES = [
    start + end
    for end in ("id", "no", "nr", "num", "number", "idx", "index", "")
    for start in ("sentence", "sent")
] + ["sid"]
DOCUMENT_NAMES = ["docid", "documentid", "doc", "document", "file", "filename"]
OTHER_NAMES = ["id", "lemma", "gloss", "index"]
TITLE_ROWS = 10


def key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def named_header(rows: list[list[str]], options: Options) -> int | None:
    """The first row that names a word column and another one. A title may come before it."""
    asked = _asked(options)
    others = {*TAG_NAMES, *SENTENCE_NAMES, *DOCUMENT_NAMES, *OTHER_NAMES, *asked}
    for index, row in enumerate(rows[:TITLE_ROWS]):
        keys = set(map(key, row))
        word_names, other_names = keys & {*WORD_NAMES, *asked}, keys & others
        if word_names and other_names and len(word_names | other_names) > 1:
            return index
    return None


def find_header(rows: list[list[str]], options: Options, is_csv: bool) -> int | None:
    """A row with the usual names, or else a first row that is unlike those below it."""
    if (index := named_header(rows, options)) is not None:
        return index
    filled = [row for row in rows if any(row)]
    if not filled:
        return None
    keys = set(map(key, filled[0]))
    lone_name = is_csv and len(filled[0]) == 1 and keys <= set(WORD_NAMES)
    if keys & _asked(options) or lone_name or _stands_out(filled[0], filled[1:]):
        return rows.index(filled[0])
    return None


def _stands_out(first: list[str], rest: list[list[str]]) -> bool:
    below = [[row[c] for row in rest if c < len(row) and row[c]] for c in range(len(first))]
    keys = set(map(key, first)) - {""}
    like_data = any(map(list.__contains__, below, first)) or any(
        cell.isupper() or len(cell) == 1 for cell in first[1:]
    )
    if len(keys) < 2 or not rest or like_data:
        return False
    return bool(keys & {*WORD_NAMES, *TAG_NAMES}) or any(
        len(name) > 2 and len(cells) > 1 and "".join(cells).isupper() and name.upper() not in cells
        for name, cells in zip(first[1:], below[1:], strict=True)
    )


def _asked(options: Options) -> set[str]:
    columns = (options.word_column, options.tag_column, options.sentence_column)
    return {key(name) for name in columns if name and not name.isdecimal()} - {""}
