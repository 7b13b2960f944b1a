"""Writing tables: `columns` and `csv`. A table that was read goes back with its other cells."""

import csv
import io
from itertools import repeat

from tagger.formats import cells
from tagger.formats.batch import Batch, Output, Result
from tagger.formats.layout import DOCUMENT_START
from tagger.formats.table import TableBatch
from tagger.lists import bounds_of, cut, flatten


def write_columns(batch: Batch, result: Result, output: Output) -> str:
    batch.require_cells(result, output, "a columns file", DOCUMENT_START)
    if isinstance(batch, TableBatch) and not batch.layout.is_csv and not output.merged:
        rows = _with_tags(batch, flatten(result.tags), result, output)
        lines = list(map("\t".join, rows))
        for index in [index for index, line in enumerate(lines) if '"' in line]:
            lines[index] = "\t".join(map(cells.quote, rows[index]))
        return "\n".join([*lines, ""])
    words = [cells.quote(word) if '"' in word else word for word in flatten(batch.words)]
    columns = [words, flatten(result.tags), *_top_columns(result, output)]
    lines = list(map("\t".join, zip(*columns, strict=True)))
    for end in set(bounds_of(batch.words)) - {0}:
        lines[end - 1] += "\n"
    return "\n".join([*lines, ""])


def write_csv(batch: Batch, result: Result, output: Output) -> str:
    batch.require_cells(result, output, "a CSV file")
    text = io.StringIO()
    tags = _defused(flatten(result.tags))
    words = _defused(flatten(batch.words))
    if isinstance(batch, TableBatch) and batch.layout.is_csv and not output.merged:
        for index, word in zip(batch.token_rows, words, strict=True):
            batch.rows[index][batch.layout.word] = word
        rows = _with_tags(batch, tags, result, output)
        csv.writer(text, delimiter=batch.layout.delimiter, lineterminator="\n").writerows(rows)
        return text.getvalue()

    sizes = filter(None, map(len, batch.words))
    numbers = flatten(repeat(str(n), size) for n, size in enumerate(sizes, output.sentences + 1))
    header = ["sentence", "word", "tag", *_top_names(output)]
    columns = [numbers, words, tags, *map(_defused, _top_columns(result, output))]
    if output.merged:
        header.insert(0, "file")
        columns.insert(0, [cells.defuse(batch.path)] * len(words))
    writer = csv.writer(text, lineterminator="\n")
    if words and not output.sentences:
        writer.writerow(header)
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def _with_tags(
    batch: TableBatch, tags: list[str], result: Result, output: Output
) -> list[list[str]]:
    """The table's rows with the tags in its tag column, if that is blank or holds tags of the same
    kind, and otherwise in a new column after the word: the place where readers look first."""
    layout = batch.layout
    if not output.sentences:
        given = list(filter(None, flatten(batch.tags or [])))
        same_kind = 2 * sum(map(set(output.tagset).__contains__, given)) >= len(given)
        output.replaces_tags = layout.tag is not None and same_kind
    place = layout.tag if output.replaces_tags and layout.tag is not None else layout.word + 1
    replaced = slice(place, place + output.replaces_tags)
    top = _top_columns(result, output)
    if batch.layout.is_csv:
        top = list(map(_defused, top))

    rows = batch.rows
    token_rows = [rows[index] for index in batch.token_rows]
    for row in rows if layout.header else ():
        if row == layout.header:
            row += _top_names(output)
            if not output.replaces_tags:
                row.insert(place, output.column if "tag" in row else "tag")
    for row, tag in zip(token_rows, tags, strict=True):
        if len(row) > layout.width and not any(row[layout.width :]):
            del row[layout.width :]
        row[replaced] = (tag,)
    for column in top:
        for row, cell in zip(token_rows, column, strict=True):
            row.append(cell)
    if layout.sentence is not None:
        return list(filter(any, rows))

    # One blank row follows each sentence, however many there were.
    spaced: list[list[str]] = []
    ends = [batch.token_rows[end - 1] + 1 for end in bounds_of(batch.words)[1:]]
    ends += [index + 1 for index, row in enumerate(rows) if DOCUMENT_START in row]
    for part in cut(rows, [0, *sorted(ends)]):
        spaced += filter(any, part)
        spaced.append([])
    return spaced + list(filter(any, rows[max(ends, default=0) :]))


def _top_names(output: Output) -> list[str]:
    return [f"{name}_{rank + 1}" for rank in range(output.top) for name in ("tag", "probability")]


def _top_columns(result: Result, output: Output) -> list[list[str]]:
    """A column of tags and a column of probabilities for each rank, blank where there is none."""
    tokens = [list(token.items()) for token in flatten(result.probabilities or [])]
    columns = []
    for rank in range(output.top):
        columns.append([token[rank][0] if rank < len(token) else "" for token in tokens])
        columns.append([f"{token[rank][1]:.4f}" if rank < len(token) else "" for token in tokens])
    return columns


def _defused(column: list[str]) -> list[str]:
    starts = cells.FORMULA_STARTS
    return [cells.defuse(cell) if cell[:1] in starts else cell for cell in column]
