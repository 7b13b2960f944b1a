"""Reading tables with one token a row: `columns` (tabs or spaces) and `csv`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tagger.formats import cells
from tagger.formats.batch import Batch, Options
from tagger.formats.detect import delimiter_of
from tagger.formats.layout import DOCUMENT_START, Layout
from tagger.formats.raw import lines_of
from tagger.formats.source import Source
from tagger.limits import MAX_SENTENCE_TOKENS
from tagger.lists import cut


@dataclass(kw_only=True)
class TableBatch(Batch):
    rows: list[list[str]]  # All of them, with the header, comments and blank rows.
    token_rows: list[int]
    layout: Layout


def read(source: Source, options: Options) -> Iterator[Batch]:
    delimiter = delimiter_of(source.head, options)
    sample = lines_of(source.head.removesuffix("\n") + "\n")[:1000]
    rows = cells.split_sample(["" if cells.is_comment(row) else row for row in sample], delimiter)
    layout = Layout(rows, options, source.name, delimiter)
    if layout.tag is None and options.tagged and any(map(any, rows)):
        raise source.error("there is no tag column: each row needs a word and then its tag", 1)
    if options.tagged:  # Few rows alive at a time spare the garbage collector most of its work.
        source.chunk_bytes = min(source.chunk_bytes, 1 << 14)
    blocks = (cells.csv_rows if layout.is_csv else cells.column_rows)(source, delimiter)
    table = _Table(source, layout)
    for numbers, rows in blocks:
        table.add(numbers, rows)
        if len(table.bounds) > 1:
            yield table.take()
    table.close()
    if table.rows:
        yield table.take()


class _Table:
    """Rows gathered into sentences. An unfinished sentence waits here for the next block."""

    def __init__(self, source: Source, layout: Layout) -> None:
        self.source, self.layout = source, layout
        self.rows: list[list[str]] = []
        self.numbers: list[int] = []
        self.token_rows: list[int] = []
        self.bounds = [0]  # Where sentences start among the tokens.
        self.done = 0  # How many rows lie before the unfinished sentence.
        self.documents: dict[int, str] = {}
        self.labels: dict[int, str] = {}  # The last value in the sentence and document columns.

    def add(self, numbers: Sequence[int], rows: list[list[str]]) -> None:
        layout, token_rows = self.layout, self.token_rows
        word, width, header, counter = layout.word, layout.width, layout.header, layout.counter
        labelled = [c for c in (layout.document, layout.sentence) if c is not None]
        start = len(self.rows)
        self.rows += rows
        self.numbers += numbers
        skip = sum(number <= layout.skip for number in numbers[: layout.skip])
        for index, row in enumerate(rows[skip:], start + skip):
            usual = len(row) == width and row[word][:1] not in "-#"  # Nor empty.
            if row == header or not (usual or self._is_token(row, index)):
                continue
            for column in labelled:
                if row[column] and row[column] != self.labels.get(column):
                    self.labels[column] = row[column]
                    self._end_sentence(index)
                    if column == layout.document:
                        self.documents[len(self.bounds) - 1] = row[column]
            if counter is not None:
                if "-" in row[counter]:  # A multiword token, as in CoNLL-U.
                    continue
                if row[counter] == "1":
                    self._end_sentence(index)
            token_rows.append(index)
        if len(token_rows) - self.bounds[-1] > MAX_SENTENCE_TOKENS:
            self.close()  # So that it is refused now.

    def _is_token(self, row: list[str], index: int) -> bool:
        """Deal with a row that is out of the ordinary."""
        layout = self.layout
        # The word "," with the tag ",", and no quotes, looks like a blank row that is too long.
        if not any(row) and not (layout.delimiter == "," and len(row) == layout.width + 2):
            if layout.sentence is None:
                self._end_sentence(index + 1)
            return False
        if DOCUMENT_START in row:
            self._end_sentence(index + 1)
            self.documents[len(self.bounds) - 1] = f"line {self.numbers[index]}"
            return False
        if row[0].startswith("# ") and len(row) == 1:
            return False
        if len(row) == 1 < layout.width and re.fullmatch(r"</?\w+( .*)?>", row[0]):
            self._end_sentence(index + 1)  # The <s> and <p> of a vertical file.
            return False
        row += [""] * (layout.width - len(row))
        if not row[layout.word] or (layout.delimiter != "\t" and any(row[layout.width :])):
            problem = "has too many cells" if row[layout.word] else "has no word"
            fix = "put a word with a comma in quotes" if layout.is_csv else "separate cells by tabs"
            raise self.source.error(f"this row {problem}; {fix}", self.numbers[index])
        return True

    def _end_sentence(self, rows_done: int) -> None:
        if len(self.token_rows) > self.bounds[-1]:
            self.bounds.append(len(self.token_rows))
        self.done = rows_done

    def close(self) -> None:
        self._end_sentence(len(self.rows))

    def take(self) -> TableBatch:
        """Hand over the finished sentences."""
        layout, bounds, done = self.layout, self.bounds, self.done
        rows, self.rows = self.rows[:done], self.rows[done:]
        numbers, self.numbers = self.numbers[:done], self.numbers[done:]
        token_rows = self.token_rows[: bounds[-1]]
        self.token_rows = [index - done for index in self.token_rows[bounds[-1] :]]
        documents = [self.documents.get(index) for index in range(len(bounds))]
        waiting = documents.pop()
        self.documents = {0: waiting} if waiting else {}
        self.bounds, self.done = [0], 0

        def column(position: int) -> list[str]:
            found = [rows[index][position] for index in token_rows]
            if layout.is_csv:
                return [cells.restore(cell) if "'" in cell else cell for cell in found]
            return found

        words = column(layout.word)
        batch = TableBatch(
            self.source.name,
            cut(words, bounds),
            lambda sentence, token: numbers[token_rows[bounds[sentence] + token]],
            column=layout.tag_name,
            documents=documents,
            rows=rows,
            token_rows=token_rows,
            layout=layout,
        )
        if layout.tag is not None:
            batch.tags = cut(["" if tag == "_" else tag for tag in column(layout.tag)], bounds)
        if layout.is_csv and "\n" in "".join(words):
            batch.refuse(
                batch.words,
                lambda word: "\n" in word,
                'a quotation mark is left open at {}; as a word, it is written """"',
            )
        return batch
