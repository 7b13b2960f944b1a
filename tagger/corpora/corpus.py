"""Corpora as streams of sentences that can be read again and again."""

import os
import warnings
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tagger import formats
from tagger.corpora import checks, nltk_data
from tagger.corpora.locate import SPLITS, Location, locate
from tagger.errors import DataError, UsageError
from tagger.formats import Batch, Options, Source
from tagger.formats.batch import quoted

if TYPE_CHECKING:
    from tagger.text import Tokenizer

Column = str | int | None


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str]
    path: str
    line: int
    document: str | None  # None where the corpus is not divided into documents.


class _Stream:
    """The sentences of a location, read afresh on each pass."""

    def __init__(self, location: Location, options: Options) -> None:
        if location.known:
            options = options._replace(format=nltk_data.KNOWN[location.known].format)
        self.name = location.name
        self.on_progress: Callable[[float], None] = lambda share: None
        self._location = location
        self._options = options

    def _files(self) -> Iterator[Iterator[Batch]]:
        location = self._location
        if location.reader is not None:
            yield nltk_data.batches(self.name, location.reader)
        total, done = sum(file.size or 0 for file in location.files) or 1, 0
        for file in location.files:
            yield self._read(Source(file, self._options.encoding), done, total)
            done += file.size or 0
        self.on_progress(1.0)

    def _read(self, source: Source, done: int, total: int) -> Iterator[Batch]:
        try:
            for batch in formats.read(source, self._options):
                self.on_progress((done + source.bytes_read) / total)
                yield batch
        except BaseException:
            self.on_progress(1.0)  # The pass is over, though it did not reach the end.
            raise
        finally:
            source.close()

    def _count(self) -> int:
        return sum(sum(map(bool, batch.words)) for file in self._files() for batch in file)

    @cached_property
    def _share(self) -> tuple[int, int | None]:
        """The sentences that the split covers: 80%, 10% and 10%, in order."""
        if self._location.split is None:
            return 0, None
        count = self._count()
        dev, test = count * 8 // 10, count * 9 // 10
        return {"train": (0, dev), "dev": (dev, test), "test": (test, count)}[self._location.split]


class Words(_Stream):
    """Untagged sentences, each a list of words."""

    def __iter__(self) -> Iterator[list[str]]:
        rows = (row for file in self._files() for batch in file for row in batch.words if row)
        return islice(rows, *self._share)


class Corpus(_Stream):
    """Tagged sentences, each a list of (word, tag).

    A sentence with a blank tag is left out, and `warn` is told at the end of the pass.
    """

    warn: Callable[[str], None] = staticmethod(warnings.warn)

    def __iter__(self) -> Iterator[list[tuple[str, str]]]:
        for sentence in self.sentences():
            yield list(zip(sentence.words, sentence.tags, strict=True))

    @cached_property
    def tag_column(self) -> str | None:
        """The column that the tags come from, where it has a name or was chosen by number."""
        if self._location.known:
            return "xpos"
        first = next((batch for file in self._files() for batch in file), None)
        return (first.column if first else None) or self._options.tag_column

    def preferring(self, column: str | None) -> "Corpus":
        """This corpus with that `default_column`, unless it was opened with a column."""
        if self._options.tag_column or self._options.default_column or not column:
            return self
        return Corpus(self._location, self._options._replace(default_column=column))

    def sentences(self) -> Iterator[Sentence]:
        """Each sentence with the place that it came from."""
        kept, skipped = 0, 0
        blanks: list[DataError] = []
        for batch, index, document in islice(self._places(), *self._share):
            words, tags = batch.words[index], batch.tags[index] if batch.tags else [""]
            if all(tags):
                kept += 1
                yield Sentence(words, tags, batch.path, batch.line(index, 0), document)
                continue
            skipped += 1
            if len(blanks) < 5:
                token = tags.index("")
                blanks.append(batch.error(f"{quoted(words[token])} has no tag", index, token))
        if blanks and not kept:
            other = {"upos": "xpos", "xpos": "upos"}.get(self.tag_column or "")
            raise DataError(
                f"{blanks[0]}, and no sentence is fully tagged. If the tags are in another "
                f"column, name it with --tag-column {other or 'NAME'}"
            )
        if blanks:
            self.warn(
                f"left out {skipped:,} of {skipped + kept:,} sentences, which have blank tags:\n"
                + "\n".join(f"  {blank}" for blank in blanks)
                + ("\n  ..." if skipped > len(blanks) else "")
            )

    def _count(self) -> int:
        return sum(1 for _ in self._places())  # Which also checks the whole corpus.

    def _places(self) -> Iterator[tuple[Batch, int, str | None]]:
        """(batch, index in it, document) for every sentence that is not empty."""
        files = len(self._location.files)
        one_a_file = files > len(SPLITS)  # A few files are parts of a corpus, not documents.
        for file in self._files():
            count, document, first = 0, None, None
            for batch in file:
                if self._location.known == "brown" and batch.tags:
                    batch.tags = [" ".join(row).upper().split() for row in batch.tags]
                if not count and not self._location.known:
                    checks.check_tag_column(batch)
                for index, words in enumerate(batch.words):
                    if batch.documents and (name := batch.documents[index]):
                        document = name if files == 1 else f"{batch.path}: {name}"
                    if words:
                        count, first = count + 1, first or (batch, index)
                        yield batch, index, document or (batch.path if one_a_file else None)
            if count == 1 and first and not self._location.known:
                checks.check_only_sentence(*first)


def read_corpus(
    source: str | os.PathLike[str],
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    tag_column: Column = None,
    word_column: Column = None,
    sentence_column: Column = None,
    default_column: Column = None,
) -> Corpus:
    """Open a tagged corpus: a file, a folder, a zip, "-", "sample" or an NLTK corpus by name.

    Add ":train", ":dev" or ":test" for a split. A column is a header name or a number from 1.
    `default_column` is the tag column to use if the corpus has it and `tag_column` is not given.
    """
    tags, words, sentences = map(_column, (tag_column, word_column, sentence_column))
    options = Options(
        format, encoding, tags, words, sentences, _column(default_column), tagged=True
    )
    location = locate(source)
    if (location.known or location.reader) and options.tag_column not in (None, "xpos"):
        raise UsageError(f"{location.name} has only its own tags, so leave out --tag-column")
    return Corpus(location, options)


def read_words(
    source: str | os.PathLike[str],
    *,
    tokenizer: "Tokenizer",
    format: str | None = None,
    encoding: str = "utf-8",
    word_column: Column = None,
    sentence_column: Column = None,
) -> Words:
    """Open raw text, or the words of anything that `read_corpus` opens."""
    columns = _column(word_column), _column(sentence_column)
    return Words(locate(source), Options(format, encoding, None, *columns, tokenizer=tokenizer))


def _column(column: Column) -> str | None:
    return None if column is None else str(column).strip().lower()
