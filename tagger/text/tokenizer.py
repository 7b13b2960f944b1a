"""Prose to sentences of words, all at once or as a stream."""

import re
from collections.abc import Iterable, Iterator

from tagger.limits import MAX_PROSE_SENTENCE_CHARS
from tagger.text.characters import INVISIBLE, is_attached
from tagger.text.conventions import Conventions
from tagger.text.sentences import CONTEXT, SentenceSplitter
from tagger.text.spans import Span
from tagger.text.words import WordSplitter

_VISIBLE = re.compile(rf"[^\s{INVISIBLE}\u200c\u200d]")
_OTHER_LINE_ENDS = "\r\v\f\x85\u2028\u2029"


class Tokenizer:
    """Splits raw text by a corpus's conventions. It never changes, so threads can share it."""

    def __init__(self, conventions: Conventions | None = None) -> None:
        self.conventions = conventions or Conventions()
        self._words = WordSplitter(self.conventions)
        self._sentences = SentenceSplitter(self.conventions)

    def split(self, text: str) -> list[Span]:
        """The sentences of a piece of prose."""
        return _Reader(self._words, self._sentences, text).take(len(text), final=True)

    def split_line(self, text: str) -> Span:
        """The words of `text`, taken as one sentence. A blank text has none."""
        visible = _VISIBLE.search(text)
        start = visible.start() if visible else len(text)
        return _span(self._words, text[start:], start, False)

    def stream(self, chunks: Iterable[str]) -> Iterator[list[Span]]:
        """What `split` finds in the joined chunks: a list for each chunk, and one at the end.

        An empty chunk says that the input has paused, and ends the sentence at the last line end.
        """
        reader = _Reader(self._words, self._sentences, "")
        for chunk in chunks:
            reader.add(chunk)
            if chunk:
                yield reader.take(len(reader.text), final=False)
            else:
                line_end = max(map(reader.text.rfind, "\n" + _OTHER_LINE_ENDS))
                yield reader.take(line_end + 1, final=True)
        yield reader.take(len(reader.text), final=True)


class _Reader:
    """One pass over an input: the text not yet given out, with a little of what came before."""

    def __init__(self, words: WordSplitter, sentences: SentenceSplitter, text: str) -> None:
        self._words = words
        self._sentences = sentences
        self.text = text
        self._base = 0  # where `text` starts in the whole input
        self._position = 0  # text before this has been given out
        self._judged = 0  # no mark between `_position` and this ends the sentence
        self._last_end = -CONTEXT  # of the last sentence given out

    def add(self, chunk: str) -> None:
        dropped = max(0, self._position - CONTEXT)
        self.text = self.text[dropped:] + chunk
        self._base += dropped
        self._position -= dropped
        self._judged -= dropped
        self._last_end -= dropped

    def take(self, size: int, final: bool) -> list[Span]:
        """The sentences in `text[:size]`; unless `final`, those that more text cannot change."""
        text, base = self.text, self._base
        lines = _with_line_feeds(text[:size])
        settled = size if final else size - CONTEXT
        find_end, find_visible = self._sentences.find_end, _VISIBLE.search
        position, last_end = self._position, self._last_end
        spans = []
        while visible := find_visible(lines, position):
            start = position = visible.start()
            limit = start + MAX_PROSE_SENTENCE_CHARS
            end = find_end(lines, start, start, min(limit, settled))
            if end is None:
                if limit < settled:
                    end = _forced_end(lines, start, limit)
                elif final:
                    end = size
                else:
                    break
            new_paragraph = start - last_end > 1 and (
                start - last_end >= CONTEXT or lines.count("\n", last_end, start) > 1
            )
            spans.append(_span(self._words, text[start:end], base + start, new_paragraph))
            position = last_end = end
        else:
            position = max(position, size)
        self._position, self._last_end = position, last_end
        return spans


def _span(splitter: WordSplitter, text: str, start: int, new_paragraph: bool) -> Span:
    words = splitter.split(text)
    if words and not text.endswith(words[-1]):
        text = text[: text.rfind(words[-1]) + len(words[-1])]
    return Span(words, start, text, new_paragraph)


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
