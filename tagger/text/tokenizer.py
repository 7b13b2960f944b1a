"""Prose to sentences of words, all at once or as a stream."""

import re
from collections.abc import Iterable, Iterator

from tagger.limits import MAX_PROSE_SENTENCE_CHARS
from tagger.text.characters import INVISIBLE, is_attached
from tagger.text.conventions import Conventions
from tagger.text.phrases import join_phrases
from tagger.text.sentences import CONTEXT, SentenceSplitter
from tagger.text.spans import Span
from tagger.text.words import WordSplitter

_VISIBLE = re.compile(rf"[^\s{INVISIBLE}\u200c\u200d]")
_OTHER_LINE_ENDS = "\r\v\f\x85\u2028\u2029"


class _Buffer:
    """The part of an input that is not yet in sentences, with a little of what came before."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.base = 0  # where `text` starts in the whole input
        self.position = 0  # where in `text` to go on
        self.last_end = -CONTEXT  # where in `text` the last sentence ended

    def add(self, chunk: str) -> None:
        dropped = max(0, self.position - CONTEXT)
        self.text = self.text[dropped:] + chunk
        self.base += dropped
        self.position -= dropped
        self.last_end -= dropped

    def waiting(self) -> int:
        return len(self.text) - self.position


class Tokenizer:
    """Splits raw text by a corpus's conventions. It never changes, so threads can share it."""

    def __init__(self, conventions: Conventions | None = None) -> None:
        self.conventions = conventions or Conventions()
        self._words = WordSplitter(self.conventions)
        self._sentences = SentenceSplitter(self.conventions)

    def split(self, text: str) -> list[Span]:
        """The sentences of a piece of prose."""
        return self._take(_Buffer(text), len(text), final=True)

    def split_line(self, text: str) -> Span:
        """The words of `text`, taken as one sentence. A blank text has none."""
        visible = _VISIBLE.search(text)
        start = visible.start() if visible else len(text)
        return self._span(text[start:], start, False, {})

    def stream(self, chunks: Iterable[str]) -> Iterator[list[Span]]:
        """What `split` finds in the joined chunks: a list for each chunk, and one at the end.

        An empty chunk says that the input has paused, and ends the sentence at the last line end.
        """
        buffer = _Buffer("")
        held = 0
        for chunk in chunks:
            buffer.add(chunk)
            if not chunk:
                line_end = max(map(buffer.text.rfind, "\n" + _OTHER_LINE_ENDS))
                spans = self._take(buffer, line_end + 1, final=True)
            elif 4 * buffer.waiting() > 5 * held:  # or small chunks would reread a long sentence
                spans = self._take(buffer, len(buffer.text), final=False)
            else:
                yield []
                continue
            held = buffer.waiting()
            yield spans
        yield self._take(buffer, len(buffer.text), final=True)

    def _take(self, buffer: _Buffer, size: int, final: bool) -> list[Span]:
        """The sentences that end by `size`; unless `final`, those that no more text can change."""
        text, base, position, last_end = buffer.text, buffer.base, buffer.position, buffer.last_end
        lines = _with_line_feeds(text[:size])
        settled = size if final else size - CONTEXT
        seen: dict[str, list[str]] = {}
        spans = []
        while visible := _VISIBLE.search(lines, position):
            start = position = visible.start()
            limit = start + MAX_PROSE_SENTENCE_CHARS
            end = self._sentences.find_end(lines, start, limit if limit < settled else settled)
            if end is None:
                if limit >= settled and not final:
                    break
                end = _forced_end(lines, start, limit) if limit < settled else size
            gap = start - last_end
            new_paragraph = gap >= CONTEXT or (gap > 1 and lines.count("\n", last_end, start) > 1)
            span = self._span(text[start:end], base + start, new_paragraph, seen)
            spans.append(span)
            position, last_end = end, start + len(span.text)
        else:
            position = max(position, size)
        buffer.position, buffer.last_end = position, last_end
        return spans

    def _span(self, text: str, start: int, new_paragraph: bool, seen: dict[str, list[str]]) -> Span:
        words = self._words.split(text, seen)
        if words and not text.endswith(words[-1]):
            text = text[: text.rfind(words[-1]) + len(words[-1])]
        span = Span(words, start, text, new_paragraph)
        if self.conventions.phrases:
            span.words = join_phrases(span, self.conventions.phrases)
        return span


def _with_line_feeds(text: str) -> str:
    """`text`, as long as before, with each kind of line end as one line feed."""
    if "\r" in text:
        text = text.replace("\r\n", " \n")
    for line_end in _OTHER_LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text


def _forced_end(text: str, start: int, limit: int) -> int:
    """Where to cut a sentence that is too long: at a space, or else between whole characters."""
    if text[limit].isspace() or text[limit - 1].isspace():
        return limit
    last_chunk = text[start:limit].rsplit(None, 1)[-1]
    if len(last_chunk) < limit - start:
        return limit - len(last_chunk)
    return next((end for end in range(limit, limit - 30, -1) if not is_attached(text[end])), limit)
