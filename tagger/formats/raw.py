"""Text without tags: `text` (prose), `lines` (a raw sentence a line) and `tokens`."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from tagger.formats.batch import Batch, Options
from tagger.formats.source import Source
from tagger.limits import MAX_PROSE_SENTENCE_CHARS, MAX_SENTENCE_TOKENS

if TYPE_CHECKING:
    from tagger.text import Span

NO_BREAK_SPACES = "\xa0\u2007\u202f"


def read_text(source: Source, options: Options) -> Iterator[Batch]:
    assert options.tokenizer
    unread = ""  # The text from `position` on, kept to count its lines.
    position, line = 0, 1

    def chunks() -> Iterator[str]:
        nonlocal unread
        for chunk in source.chunks():
            unread += chunk
            yield chunk

    for spans in options.tokenizer.stream(chunks()):
        if spans:
            locate = _line_finder(unread, position, line, spans)
            yield Batch(source.name, [span.words for span in spans], locate, spans=spans)
        done = max(0, len(unread) - 2 * MAX_PROSE_SENTENCE_CHARS)  # No sentence waits longer.
        line += unread.count("\n", 0, done)
        unread, position = unread[done:], position + done


def _line_finder(
    text: str, position: int, line: int, spans: "list[Span]"
) -> Callable[[int, int], int]:
    return lambda sentence, _: line + text.count("\n", 0, spans[sentence].start - position)


def read_lines(source: Source, options: Options) -> Iterator[Batch]:
    assert options.tokenizer
    position = 0
    for first, text in source.blocks():
        spans = []
        for line in lines_of(text):
            spans.append(options.tokenizer.split_line(line))
            spans[-1].start += position
            position += len(line) + 1
        yield Batch(source.name, [span.words for span in spans], one_a_line(first), spans=spans)


def read_tokens(source: Source, options: Options) -> Iterator[Batch]:
    for first, text in source.blocks():
        yield Batch(source.name, split_at_spaces(text), one_a_line(first), spaceless=True)


def split_at_spaces(text: str) -> list[list[str]]:
    """The items of each line. A no-break space is part of its item."""
    if any(space in text for space in NO_BREAK_SPACES):
        item = re.compile(rf"\S+(?:[{NO_BREAK_SPACES}]+\S+)*")
        return list(map(item.findall, lines_of(text)))
    # A line past the limit is split only far enough to be refused.
    return [line.split(None, MAX_SENTENCE_TOKENS) for line in lines_of(text)]


def lines_of(block: str) -> list[str]:
    """Unlike `splitlines`, this does not break at form feeds and Unicode separators."""
    return block.split("\n")[:-1]


def one_a_line(first: int) -> Callable[[int, int], int]:
    return lambda sentence, _: first + sentence
