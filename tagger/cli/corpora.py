"""Opening a command's CORPUS arguments as one stream, fetching what is missing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from tagger.cli.progress import ProgressBar, note
from tagger.corpora import (
    Corpus,
    MissingCorpusError,
    Sentence,
    Words,
    nltk_data,
    read_corpus,
    read_words,
)
from tagger.corpora.checks import likely_slips
from tagger.errors import DataError

if TYPE_CHECKING:
    from tagger.text import Tokenizer

S = TypeVar("S", Corpus, Words)


class Corpora:
    """Several tagged corpora as one, with the attributes of a `Corpus`."""

    def __init__(self, parts: list[Corpus]) -> None:
        self.parts = parts
        self.name = " + ".join(part.name for part in parts)

    @property
    def tag_column(self) -> str | None:
        columns = [part.tag_column for part in self.parts if part.tag_column]
        return columns[0] if columns else None

    def __iter__(self) -> Iterator[list[tuple[str, str]]]:
        return chain.from_iterable(self.parts)

    def sentences(self) -> Iterator[Sentence]:
        return chain.from_iterable(part.sentences() for part in self.parts)


class Texts:
    """Several streams of untagged sentences as one."""

    def __init__(self, parts: list[Words]) -> None:
        self.parts = parts
        self.name = " + ".join(part.name for part in parts)

    def __iter__(self) -> Iterator[list[str]]:
        return chain.from_iterable(self.parts)


def open_corpus(sources: Sequence[str], *, encoding: str = "utf-8", **how: str | None) -> Corpora:
    """The keywords are those of `read_corpus`. Blank tags are noted once, however many passes."""
    parts = [_open(partial(read_corpus, source, encoding=encoding, **how)) for source in sources]
    for part in parts:
        part.warn = cache(note)
    columns = {part.tag_column: part.name for part in parts} if len(parts) > 1 else {}
    if "upos" in columns and "xpos" in columns:
        raise DataError(
            f"{columns['upos']} gives UPOS tags but {columns['xpos']} gives XPOS tags; "
            "use --tag-column xpos to read the same kind from both"
        )
    return Corpora(parts)


def open_words(
    sources: Sequence[str], *, tokenizer: "Tokenizer", encoding: str = "utf-8", **how: str | None
) -> Texts:
    """The keywords are those of `read_words`."""
    readers = [
        partial(read_words, source, tokenizer=tokenizer, encoding=encoding, **how)
        for source in sources
    ]
    return Texts(list(map(_open, readers)))


class NotingSlips(Corpora):
    """Corpora for training: a pass over them ends by pointing out tags that look mistyped."""

    def __iter__(self) -> Iterator[list[tuple[str, str]]]:
        counts: Counter[str] = Counter()
        places: dict[str, str] = {}
        for words, tags, path, line, _ in self.sentences():
            counts.update(tags)
            if len(counts) > len(places):
                places = dict.fromkeys(tags, f"{path}, line {line}") | places
            yield list(zip(words, tags, strict=True))
        for rare, common in likely_slips(counts)[:10]:
            note(
                f"the tag {rare!r} ({counts[rare]:,}x, first in the sentence at {places[rare]}) "
                f"may be a slip for {common!r} ({counts[common]:,}x)"
            )


def _open(read: Callable[[], S]) -> S:
    try:
        stream = read()
    except MissingCorpusError as missing:
        package = missing.package
        note(f"the NLTK corpus {package!r} is not installed. Licence: {nltk_data.licence(package)}")
        note("fetching it with NLTK's downloader")
        nltk_data.download(package)
        stream = read()
    stream.on_progress = ProgressBar(f"reading {stream.name}")
    return stream
