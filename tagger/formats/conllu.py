"""CoNLL-U. Cells are found by their byte offsets, so that only the words and tags become strings,
and tagging can replace one column and copy everything else."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import ne
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tagger.errors import UsageError
from tagger.formats.batch import Batch, Options, Output, Result
from tagger.formats.source import Source
from tagger.lists import cut, flatten

if TYPE_CHECKING:
    from tagger.text import Span

COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
TAG_COLUMNS = ("upos", "xpos", "feats", "deprel")
UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
TAB, NEWLINE, HASH, ZERO = b"\t\n#0"

Offsets = NDArray[np.intp]


def column_for(remembered: str | None, tags: Collection[str]) -> str:
    """The column for a model's tags: the one it was trained on, or else the one they fit."""
    if remembered in TAG_COLUMNS:
        return remembered
    return "upos" if set(tags) <= set(UPOS.split()) else "xpos"


class Rows:
    """A block of whole sentences, with the place of every word's row in its bytes."""

    def __init__(self, text: str) -> None:
        self.data = data = np.frombuffer(text.encode(), np.uint8)
        # Every cell ends at a tab or a newline; `stops` lists them all, after a start mark.
        stops = np.flatnonzero(data - np.uint8(TAB) <= NEWLINE - TAB)
        last_cell = np.flatnonzero(data[stops] == NEWLINE) + 1
        self.stops = np.concatenate([[-1], stops])
        first_cell = np.concatenate([[0], last_cell[:-1]])
        initial = data[self.stops[first_cell] + 1]
        blank = initial == NEWLINE
        self.is_tidy = blank[-1] and not blank[0] and not (blank[1:] & blank[:-1]).any()
        lines = np.flatnonzero(~blank & (initial != HASH))

        self.first_cell = first_cell[lines]
        bad = (last_cell - first_cell)[lines] != len(COLUMNS)
        # An ID that is more than digits must be a multiword token or an empty node.
        start, end = self._extent(0)
        places = _ranges(start, end - start)
        is_word = end > start
        is_word[np.searchsorted(end, places[data[places] - np.uint8(ZERO) > 9])] = False
        for row in np.flatnonzero(~is_word).tolist():
            bad[row] |= not re.fullmatch(rb"\d+[-.]\d+", data[start[row] : end[row]].tobytes())
        self.bad_lines = lines[bad]
        self.lines, self.first_cell = lines[is_word], self.first_cell[is_word]
        sentence = np.cumsum(blank)[self.lines]
        starts = np.flatnonzero(np.diff(sentence, prepend=-1))
        self.bounds: list[int] = [*starts.tolist(), len(self.lines)]

    def cells(self, column: int) -> list[str]:
        start, end = self._extent(column)
        picked = self.data[_ranges(start, end - start + 1)]
        picked[picked == NEWLINE] = TAB
        return picked.tobytes().decode().split("\t")[:-1]

    def replaced(self, column: int, cells: list[str]) -> str:
        """The block's text with new cells in one column."""
        start, end = self._extent(column)
        new = np.frombuffer("\t".join([*cells, ""]).encode(), np.uint8)
        new_sizes = np.diff(np.flatnonzero(new == TAB), prepend=-1)
        old_sizes = end - start + 1
        kept = np.ones(len(self.data), bool)
        kept[_ranges(start, old_sizes)] = False
        growth = new_sizes - old_sizes
        places = _ranges(start + np.cumsum(growth) - growth, new_sizes)
        result = np.empty(len(self.data) + growth.sum(), np.uint8)
        copied = np.ones(len(result), bool)
        copied[places] = False
        result[copied] = self.data[kept]
        result[places] = new
        return result.tobytes().decode()

    def _extent(self, column: int) -> tuple[Offsets, Offsets]:
        return self.stops[self.first_cell + column] + 1, self.stops[self.first_cell + column + 1]


def _ranges(starts: Offsets, sizes: Offsets) -> Offsets:
    """range(start, start + size) for each pair, one after another."""
    places: Offsets = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    return places + np.arange(len(places))


@dataclass(kw_only=True)
class ConlluBatch(Batch):
    rows: Rows


def read(source: Source, options: Options) -> Iterator[Batch]:
    default = options.default_column if options.default_column in TAG_COLUMNS else "upos"
    tag_column = _position(options.tag_column or default)
    word_column = _position(options.word_column or "form")
    source.chunk_bytes *= 2  # Its rows are long, and tagging is faster in large batches.
    for first, text in source.blocks(paragraphs=True):
        rows = Rows(text)
        if rows.bad_lines.size:
            # Space round the cells and at the ends of lines is all that we forgive.
            text = re.sub(r"(?m)^[^#\n].*", lambda row: _stripped(row[0]), text)
            rows = Rows(text)
        if rows.bad_lines.size:
            raise source.error(
                "a CoNLL-U row is a numeric ID and nine more columns, separated by tabs; "
                "for other tables use --from columns",
                first + int(rows.bad_lines[0]),
            )
        yield _batch(source, first, text, rows, word_column, tag_column, options.tagged)


def _batch(
    source: Source, first: int, text: str, rows: Rows, word: int, tag: int, tagged: bool
) -> Batch:
    def line(sentence: int, token: int) -> int:
        return first + int(rows.lines[rows.bounds[sentence] + token])

    words = list(map(str.strip, rows.cells(word)))
    batch = ConlluBatch(source.name, cut(words, rows.bounds), line, column=COLUMNS[tag], rows=rows)
    if not all(words):
        batch.refuse(batch.words, lambda word: not word, "this row has no word")
    tags = rows.cells(tag)
    cleaned = {tag: "" if tag.strip() == "_" else tag.strip() for tag in set(tags)}
    if any(map(ne, cleaned, cleaned.values())):
        tags = list(map(cleaned.__getitem__, tags))
    batch.tags = cut(tags, rows.bounds)
    if tagged:
        batch.documents = _documents(text, first, rows)
    return batch


def _documents(text: str, first: int, rows: Rows) -> list[str | None]:
    starts = rows.lines[rows.bounds[:-1]]
    names: list[str | None] = [None] * (len(starts) + 1)
    line = position = 0
    for found in re.finditer(r"\n# *newdoc\b(?: +id *=(.*))?", "\n" + text):
        line += text.count("\n", position, found.start())
        position = found.start()
        names[np.searchsorted(starts, line)] = (found[1] or "").strip() or f"line {first + line}"
    return names[:-1]


def _stripped(row: str) -> str:
    return "\t".join(cell.strip(" ") for cell in row.strip(" \t").split("\t"))


def _position(column: str) -> int:
    name = column.lower()
    if name in COLUMNS:
        return COLUMNS.index(name)
    if name in map(str, range(1, len(COLUMNS) + 1)):
        return int(name) - 1
    raise UsageError(f"CoNLL-U has no column {column!r}; its tags are in upos and xpos")


def write(batch: Batch, result: Result, output: Output) -> str:
    column = COLUMNS.index(output.column)
    name = f"# file = {_one_line(batch.path)}\n" if output.merged else ""
    if isinstance(batch, ConlluBatch):
        text = batch.rows.replaced(column, flatten(result.tags))
        if batch.rows.is_tidy and not name:  # One blank line follows each sentence.
            return text
        sentences = filter(None, (block.strip("\n") for block in text.split("\n\n")))
        return "".join([f"{name}{sentence}\n\n" for sentence in sentences])

    batch.require_cells(result, output, "CoNLL-U")
    before, after = "\t_" * (column - 2), "\t_" * (8 - column)
    parts: list[str] = []
    number = output.sentences
    for index, (words, tags) in enumerate(zip(batch.words, result.tags, strict=True)):
        if not words:
            continue
        span = batch.spans[index] if batch.spans else None
        text, notes = _spacing(span) if span else (" ".join(words), ["_"] * len(words))
        number += 1
        newpar = "# newpar\n" if span and span.new_paragraph else ""
        parts.append(f"{name}{newpar}# sent_id = {number}\n# text = {text}\n")
        parts += [
            f"{position}\t{word}{before}\t{tag}{after}\t{note}\n"
            for position, (word, tag, note) in enumerate(zip(words, tags, notes, strict=True), 1)
        ]
        parts.append("\n")
    return "".join(parts)


def _spacing(span: "Span") -> tuple[str, list[str]]:
    """A sentence's text on one line, and the MISC cell of each of its words."""
    joined = [left[1] == right[0] for left, right in pairwise(span.offsets())] + [False]
    text = "".join([w if tight else w + " " for w, tight in zip(span.words, joined, strict=True)])
    return text[:-1], ["SpaceAfter=No" if tight else "_" for tight in joined]


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())
