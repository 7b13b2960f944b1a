"""What readers give and writers take. A batch holds many sentences, so that loops stay in C."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tagger.errors import DataError
from tagger.lists import flatten

if TYPE_CHECKING:
    from tagger.text import Span, Tokenizer


class Options(NamedTuple):
    """How to read. A column is a name, or a number counted from 1."""

    format: str | None = None
    encoding: str = "utf-8"
    tag_column: str | None = None
    word_column: str | None = None
    sentence_column: str | None = None
    default_column: str | None = None  # The tag column to prefer, where the file has it.
    tokenizer: "Tokenizer | None" = None  # Without one, raw text is refused.
    tagged: bool = False  # Whether the tags are needed, and not just the words.


@dataclass
class Batch:
    """Sentences from one file. Each list has an item per sentence."""

    path: str
    words: list[list[str]]
    line: Callable[[int, int], int]  # (sentence, token) -> line number, worked out when asked.
    tags: list[list[str]] | None = None  # "" where a token has no tag.
    column: str | None = None  # Where the tags came from.
    documents: Sequence[str | None] | None = None  # The name of a document that starts here.
    spans: "list[Span] | None" = None  # Where the sentences lie in raw text.
    spaceless: bool = False  # Whether the words are known to hold no white space.

    def error(self, message: str, sentence: int, token: int = 0) -> DataError:
        return DataError(message, self.path, self.line(sentence, token))

    def refuse(self, rows: list[list[str]], is_bad: Callable[[str], object], why: str) -> None:
        """Raise at the first word or tag in `rows` that is bad. `why` has a {} for it."""
        for sentence, row in enumerate(rows):
            for token, item in enumerate(row):
                if is_bad(item):
                    raise self.error(why.format(quoted(item)), sentence, token)

    def require_cells(self, result: "Result", output: "Output", holder: str, *unfit: str) -> None:
        """Refuse a word or tag that would not be read back from a cell of a table."""

        def is_bad(cell: str) -> bool:
            broken = "\t" in cell or "\n" in cell or "\r" in cell or cell[:1] == "\ufeff"
            return broken or not cell or cell != cell.strip() or cell in unfit

        why = f"{holder} cannot hold {{}}; use --to jsonl"
        if any(map(is_bad, output.tagset)):
            self.refuse(result.tags, is_bad, why)
        if any(map(is_bad, set(flatten(self.words)))):
            self.refuse(self.words, is_bad, why)


class Result(NamedTuple):
    """A tagger's answer for a batch."""

    tags: list[list[str]]
    probabilities: list[list[dict[str, float]]] | None = None  # Per token, best first.


@dataclass
class Output:
    """What a writer needs to know about the whole output."""

    format: str | None
    tagset: Collection[str]
    column: str = "upos"  # The CoNLL-U column for the tags.
    top: int = 0  # How many of each token's likeliest tags to list.
    merged: bool = False  # Whether several files go into it, so that each must be named.
    sentences: int = 0  # How many it holds so far.
    replaces_tags: bool = False  # Whether a table's own tag column takes the tags.


def quoted(text: object) -> str:
    """A value as messages show it: short, and with control characters spelled out."""
    shown = repr(text)
    return shown if len(shown) <= 60 else shown[:57] + "..."
