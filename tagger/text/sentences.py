"""Where sentences end. Every decision looks at no more than CONTEXT characters on either side."""

import re

from tagger.text.characters import fold, plain
from tagger.text.conventions import Conventions
from tagger.text.wordlists import BEFORE_NUMBERS, TITLES
from tagger.text.words import is_abbreviation

CONTEXT = 400
_STOPS = ".!?…।॥؟۔։።"
_CLOSERS = "\"')]}’”“‘»«›‹*_"
_OPENERS = "\"'([{‘“„«»‹›*_¿¡`"
# A line end; or a stop with the rest of its chunk, and a look at the next chunk.
_CANDIDATE = re.compile(rf"[\n{_STOPS}](?:(?<=\n)|\S{{0,40}}+(?=\s{{1,100}}+(\S{{1,40}})))")


class SentenceSplitter:
    """Judges the full stops and line ends of a text whose lines all end in a line feed."""

    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions

    def find_end(self, text: str, start: int, resume: int, stop: int) -> int | None:
        """The end of the sentence at `start`, if a mark in `text[resume:stop]` ends it."""
        for match in _CANDIDATE.finditer(text, resume, stop + CONTEXT):
            mark = match.start()
            if mark >= stop:
                break
            if match[1] is None:
                if _line_ends_sentence(text, mark):
                    return mark
            elif self._stop_ends_sentence(text, start, match):
                return match.end()
        return None

    def _stop_ends_sentence(self, text: str, start: int, match: re.Match[str]) -> bool:
        end = match.end()
        chunk = plain(text[max(start, end - 50) : end].rsplit(None, 1)[-1])
        following = plain(match[1]).lstrip(_OPENERS)
        body = chunk.rstrip(_CLOSERS)
        stem = body.rstrip(_STOPS)
        stops = body[len(stem) :]
        if not stops:
            return False
        if stops != "." or body != chunk:
            return not following[:1].islower()
        stem = stem.lstrip(_OPENERS)
        if is_abbreviation(stem, self._conventions):
            return (
                fold(stem) not in TITLES
                and following[:1].isupper()
                and fold(following.rstrip(",")) in self._conventions.openers
            )
        return not (following[:1].isdigit() and stem.lower() in BEFORE_NUMBERS)


def _line_ends_sentence(text: str, mark: int) -> bool:
    line = text[max(0, mark - 200) : mark].rpartition("\n")[2].rstrip()
    following = text[mark + 1 : mark + 200].partition("\n")[0].split()
    return not following or len(line) + len(following[0]) < 45
