"""Working out, from the first rows of a table, which column holds what."""

import re
from collections import Counter
from itertools import groupby, pairwise

from tagger.errors import DataError
from tagger.formats import header as names
from tagger.formats.batch import Options, quoted
from tagger.formats.header import find_header, key

DOCUMENT_START = "-DOCSTART-"


class Layout:
    """Columns are counted from 0. An option wins over a header name, and that over the place."""

    def __init__(self, rows: list[list[str]], options: Options, path: str, delimiter: str) -> None:
        self.delimiter = delimiter
        self.is_csv = options.format == "csv" or delimiter in ",;"
        at = find_header(rows, options, self.is_csv)
        self.header = None if at is None else rows[at].copy()
        self.skip = 0 if at is None else at + 1  # How many rows come before the data.
        self._path = path
        self._keys = list(map(key, self.header or []))
        rows = [row for row in rows[self.skip :] if DOCUMENT_START not in row]
        self._data = list(filter(any, rows))
        self.width = self._width()

        # The value in these two changes where a document or a sentence starts.
        self.document = self._named(names.DOCUMENT_NAMES)
        self.sentence = _first(
            self._asked(options.sentence_column, "--sentence-column"),
            self._named(names.SENTENCE_NAMES),
        )
        self.word = self._word(options)
        self.counter: int | None = None  # It goes back to 1 where a sentence starts.
        self._read_numbering(blank_rows=sum(filled for filled, _ in groupby(rows, any)) > 1)
        self.tag, self.tag_name = self._tag(options)

    def _width(self) -> int:
        if self.header:
            return len(self.header)
        if self.delimiter == "\t":  # Rows may stop short, and may end in stray tabs.
            return 1 + max(("\t".join(r).rstrip("\t").count("\t") for r in self._data), default=0)
        return Counter([*map(len, self._data), 1]).most_common(1)[0][0]

    def _word(self, options: Options) -> int:
        word = _first(
            self._asked(options.word_column, "--word-column"),
            self._named(names.WORD_NAMES),
            *filter(self._may_be_words, range(self.width)),
        )
        if word is None:
            raise DataError("there is no word column; name one with --word-column", self._path)
        most_words = 1 if word == self._named(["text"]) else 3
        long = sum(len(cell.split()) > most_words for cell in self._cells(word))
        if 2 * long > len(self._data) and word != self._named(["word"]):
            raise DataError(
                f"column {word + 1} holds sentences, where a table has one word a row. Choose "
                "another with --word-column, or save the sentences one a line and use --from lines",
                self._path,
            )
        return word

    def _may_be_words(self, column: int) -> bool:
        if column in (self.sentence, self.document, self._named(names.TAG_NAMES)):
            return False
        if column == self.width - 1 or not self._is_numbered(column):
            return True
        # Numbers are words when all that follows them is a column of tags.
        last = self._cells(self.width - 1)
        return column == self.width - 2 and all(map(str.isupper, last)) and any(self._cells(column))

    def _read_numbering(self, blank_rows: bool) -> None:
        """Numbers before the word count either the tokens of a sentence or the sentences."""
        if self.sentence is not None and blank_rows and not self._cells(self.sentence):
            self.sentence = None
        for column in filter(self._is_numbered, range(self.word)):
            values = self._cells(column)
            if any(a == b for a, b in pairwise(values)) and not _restarts(values):
                if self.sentence is None and not blank_rows and column != self.document:
                    self.sentence = column
            elif values[:1] == ["1"] and column not in (self.sentence, self.document):
                self.counter = column

    def _tag(self, options: Options) -> tuple[int | None, str | None]:
        """The tag column, and the name under which a model should remember it."""
        wanted, default = options.tag_column, options.default_column or "upos"
        # In a table with one kind of tag, "upos" or "xpos" only says which kind it is.
        if wanted and (wanted not in ("upos", "xpos") or {"upos", "xpos"} & set(self._keys)):
            return self._asked(wanted, "--tag-column"), wanted
        if not self.header:
            later = [c for c in range(self.word + 1, self.width) if c != self.sentence]
            if not wanted and default.isdecimal() and int(default) - 1 in later:
                return int(default) - 1, default
            return _first(*filter(self._cells, later), *later), wanted

        tag = self._named([key(default), *names.TAG_NAMES])
        if tag is None and options.tagged:
            used = (self.word, self.sentence, self.counter, self.document)
            rest = [c for c, name in enumerate(self._keys) if name not in names.OTHER_NAMES]
            rest = [column for column in rest if column not in used and self._cells(column)]
            if len(rest) > 1:
                message = f"say which of {quoted(self.header)} holds the tags with --tag-column"
                raise DataError(message, self._path)
            tag = _first(*rest)
        return tag, wanted or (None if tag is None else self.header[tag].lower())

    def _named(self, wanted: list[str]) -> int | None:
        return _first(*(self._keys.index(name) for name in wanted if name in self._keys))

    def _asked(self, column: str | None, option: str) -> int | None:
        if column is None:
            return None
        if column.isdecimal() and 1 <= int(column) <= self.width:
            return int(column) - 1
        if key(column) in self._keys:
            return self._keys.index(key(column))
        has = quoted(self.header) if self.header else f"{self.width}, and no header"
        raise DataError(f"there is no column {column!r} for {option}: it has {has}", self._path)

    def _cells(self, column: int) -> list[str]:
        return [row[column] for row in self._data if column < len(row) and row[column]]

    def _is_numbered(self, column: int) -> bool:
        return all(re.fullmatch(r"\d+(-\d+)?", cell) for cell in self._cells(column))


def _restarts(values: list[str]) -> bool:
    """Whether a 1 comes after another number, so that "1, 1" was a one-word sentence."""
    return any(a != b == "1" for a, b in pairwise(values)) and all(
        a != b or a == "1" for a, b in pairwise(values)
    )


def _first(*columns: int | None) -> int | None:
    return next((column for column in columns if column is not None), None)
