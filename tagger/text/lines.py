"""Whether a line end is where prose was wrapped, or the end of a heading or list item."""

import re

from tagger.text.characters import fold, plain
from tagger.text.conventions import Conventions

_SEEN = 200  # characters of a line that are looked at
_NARROWEST = 30  # columns; prose is seldom wrapped at fewer
_USUAL = range(60, 135)
_ITEM = re.compile(r"\s*(?:[-*+•◦▪‣·–—]|#+|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
_STOP = re.compile(r"[.!?।؟]\W{0,2}(?:\s|$)")
_PROSE = re.compile(rf"{_STOP.pattern}|\n[a-z]")


def line_ends_sentence(text: str, start: int, mark: int, conventions: Conventions) -> bool:
    """Whether the line feed at `mark` ends the sentence at `start`, where no full stop did."""
    if text.startswith(("# ", "##"), start):  # a Markdown heading
        return True
    is_long = mark >= _USUAL.start and "\n" not in text[mark - _USUAL.start : mark]
    if is_long and text[mark + 1 : mark + 2].islower() and text[mark + 2 : mark + 3] != ")":
        return False  # the usual case, settled cheaply
    below = text[mark + 1 : mark + _SEEN].partition("\n")[0].rstrip()
    word = plain(below.split(None, 1)[0]) if below else ""
    if not word:
        return True
    earlier, _, padded = text[max(0, mark - 2 * _SEEN) : mark].rpartition("\n")
    line = padded.rstrip()
    above = earlier.rpartition("\n")[2].rstrip()
    # Wrapping ends a line only when the next word would take it past its neighbours' width.
    reach = len(line) + 1 + len(word)
    line_start = mark - len(padded)
    width = max(len(below), len(above) if start < line_start else 0)
    is_full = reach >= max(_NARROWEST, 0.9 * width)
    if not any(map(str.isalnum, line)):  # a rule, such as -----
        return True
    last = line.rsplit(None, 1)[-1]
    is_unfinished = last[-1] in ",." or (last.islower() and fold(last) in conventions.openers)
    if _ITEM.match(below):
        is_wrapped = is_full and (reach in _USUAL or is_unfinished) and last[-1] != ":"
        return not is_wrapped or bool(_ITEM.match(text, start))
    starts_here = start == line_start + len(line) - len(line.lstrip())  # as an item would
    goes_on = bool(_STOP.search(below))
    if word[0].islower():
        if starts_here and text[start].islower() and not goes_on:
            return not is_full or reach < _USUAL.start
        return not (is_full or is_unfinished or (goes_on and last[-1] != ":"))
    if not is_full or reach >= _USUAL.stop:
        return True
    if is_unfinished or not starts_here:
        return False
    if line.istitle() and "," not in line and not below.istitle():
        return True
    # Narrow columns look like a list, but for the full stops and small letters that follow.
    return reach not in _USUAL and (
        conventions.opens_sentence(word, sure=True) or not _PROSE.search(text, mark, mark + _SEEN)
    )
