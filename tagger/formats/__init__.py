"""Readers and writers for every file format. They stream, a batch at a time, and know no model."""

import re
from collections.abc import Callable, Collection, Iterator
from importlib import import_module
from typing import Any

from tagger.errors import UsageError
from tagger.formats.batch import Batch, Options, Output, Result
from tagger.formats.detect import SPREADSHEETS, extension, format_of_name, format_of_text
from tagger.formats.source import File, Source
from tagger.limits import MAX_SENTENCE_TOKENS

__all__ = ["Batch", "File", "Options", "Output", "Result", "Source"]

Reader = Callable[[Source, Options], Iterator[Batch]]
Writer = Callable[[Batch, Result, Output], str]

# A format's module is imported when it is first used, which keeps start-up short.
READERS = {
    "text": "raw.read_text",
    "lines": "raw.read_lines",
    "tokens": "raw.read_tokens",
    "slash": "slash.read",
    "columns": "table.read",
    "csv": "table.read",
    "conllu": "conllu.read",
    "ptb": "ptb.read",
    "jsonl": "jsonl.read",
}
WRITERS = {
    "slash": "slash.write",
    "columns": "table_writer.write_columns",
    "csv": "table_writer.write_csv",
    "conllu": "conllu.write",
    "jsonl": "jsonl.write",
}
UNTAGGED = ("text", "lines", "tokens")


def format_of(source: Source, options: Options) -> str:
    """The format asked for, or else the one that the extension or the text shows."""
    if extension(source.name) in SPREADSHEETS:
        raise source.error("this is a spreadsheet program's own format; save it as CSV UTF-8")
    if options.format:
        check_name(options.format, READERS, "reading")
        return options.format
    named = format_of_name(source.name)
    if named not in (None, "columns"):
        return str(named)
    found = format_of_text(source.head, options)
    return found if named is None or found == "conllu" else named


def read(source: Source, options: Options) -> Iterator[Batch]:
    """The sentences of one input."""
    name = format_of(source, options)
    if name in UNTAGGED:
        if options.tagged and not source.head.strip():
            return
        if options.tagged or (options.tokenizer is None and name != "tokens"):
            raise source.error(
                "this looks like text without tags, but a tagged corpus is needed: word/TAG "
                "items, or a word and its tag on each line. If it is one, name its format "
                "with --from",
                1,
            )
    elif fence := re.match(r"\s*(?:[^\t\n]* [^\t\n]*\n\s*)?```\w* *\n(?=.)", source.head):
        raise source.error("remove the code fence (```) from round the data", fence[0].count("\n"))
    reader: Reader = _load(READERS[name])
    for batch in reader(source, options._replace(format=name)):
        sizes = list(map(len, batch.words))
        if max(sizes, default=0) > MAX_SENTENCE_TOKENS:
            raise batch.error(
                f"this sentence is over the limit of {MAX_SENTENCE_TOKENS:,} tokens; "
                "are the sentence breaks missing?",
                sizes.index(max(sizes)),
            )
        if name not in UNTAGGED and _is_cut_into_words(batch):
            raise batch.error(
                "every token is a sentence by itself. Is there a blank line after each row, or "
                "one word/TAG a line? Only the end of a sentence may be marked so",
                0,
            )
        yield batch


def _is_cut_into_words(batch: Batch) -> bool:
    """A word list has one-word sentences too, but no lone full stops."""
    return all(len(words) <= 1 for words in batch.words) and batch.words.count(["."]) > 1


def writer(name: str) -> Writer:
    found: Writer = _load(WRITERS[name])
    return found


def check_name(name: str, formats: Collection[str], use: str) -> None:
    if name not in formats:
        raise UsageError(f"{name!r} is not a format for {use}; use {', '.join(formats)}")


def _load(place: str) -> Any:
    module, function = place.split(".")
    return getattr(import_module(f"{__name__}.{module}"), function)
