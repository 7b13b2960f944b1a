"""Where sentences end. A decision reads the sentence so far and CONTEXT characters round it."""

import re

from tagger.text.characters import fold, plain
from tagger.text.conventions import Conventions
from tagger.text.lines import line_ends_sentence
from tagger.text.wordlists import BEFORE_NUMBERS, BEFORE_ORDINALS, TITLES
from tagger.text.words import SMILEY, is_abbreviation

CONTEXT = 500
_STOPS = ".!?…।॥؟۔։።"
_UNSPACED_STOPS = "。！？"
_CLOSERS = "\"')]}”»«›‹“*_>"
_OPENERS = "\"'([{“„«»‹›*_¿¡`"
# After a stop and a space, these still belong to the sentence: « Oui. »   Done. :)
_TAIL = rf"(?:[^\S\n]{{1,3}}|[^\S\n]?\n)(?:[.!?)\]»”]{{1,6}}|''|{SMILEY})(?!\S)"
# A mark that may end a sentence, with the rest of its chunk and a look at the next chunk.
_MARK = re.compile(
    rf"""
    [\n{_STOPS}{_UNSPACED_STOPS}:)>]
    (?: (?<=\n)
      | (?<=[{_UNSPACED_STOPS}]) [{_UNSPACED_STOPS}」』）”]{{0,9}}
      | [^\s{_UNSPACED_STOPS}]{{0,200}}+
        (?P<tail> (?<=:\d\d)[ ][AP]M(?!\S) | (?:{_TAIL}){{0,8}}+ )
        (?= \s{{1,60}}+ (?P<next>\S{{1,40}}) | )
    )
    """,
    re.VERBOSE,
)


class SentenceSplitter:
    """Judges the punctuation and line ends of a text in which every line ends in a line feed."""

    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self._doubtful = conventions.abbreviations | BEFORE_NUMBERS

    def find_end(self, text: str, start: int, stop: int) -> int | None:
        """The end of the sentence at `start`, if a mark before `stop` ends it."""
        end = start
        while (match := _MARK.search(text, end, stop + CONTEXT)) and match.start() < stop:
            mark, end = match.span()
            if match[0] == "." and (match["next"] or "").lstrip('"“')[:1].isupper():
                # Most sentences end so: a plain word, a full stop, a capital.
                word = text[start:mark].rpartition(" ")[2]
                if len(word) > 1 and word.isalpha() and fold(word) not in self._doubtful:
                    return end
            if match[0] == "\n":
                if line_ends_sentence(text, start, mark, self._conventions):
                    return mark
            elif match["tail"] is None or self._ends_sentence(text, start, match):
                # A straight quote that stands apart closes this sentence if one is open in it.
                is_apart = match["next"] == '"' and match.start("next") == end + 1
                return end + 2 if is_apart and text.count('"', start, end) % 2 else end
        return None

    def _ends_sentence(self, text: str, start: int, match: re.Match[str]) -> bool:
        end = match.start("tail")
        if text[end : end + 1].strip():  # the chunk goes on
            return False
        *earlier, chunk = text[max(start, end - 250) : end].rsplit(None, 2)
        chunk = plain(chunk)
        following = plain(match["next"] or "").lstrip(_OPENERS)
        body = chunk.rstrip(_CLOSERS)
        stem = body.rstrip(_STOPS)
        stops = body[len(stem) :]
        if not stops:
            return self._ends_without_stop(earlier[-1] if earlier else "", chunk, following)
        if following[:1] in (",", ";", ":"):
            return False
        if body != chunk or stops.endswith(("..", "…")) or match["tail"].strip()[:1] in ("»", "."):
            return not following[:1].islower()
        if stops != ".":
            # Who? she asked. But a writer may also just have left out a capital.
            goes_on = following[:1].islower() and text[start].isupper() and len(stops) == 1
            return not goes_on or fold(following) in self._conventions.openers
        return self._is_full_stop(earlier, stem.lstrip(_OPENERS), following, text[start])

    def _ends_without_stop(self, previous: str, chunk: str, following: str) -> bool:
        """Whether a link, a smiley, a bracket or a message's header ends the sentence."""
        if "://" in chunk and chunk[-1] not in ",;:":
            return "://" in following or (following.istitle() and following != "I")
        if not previous:
            return False
        if chunk.endswith(">>") or ("@" in chunk and chunk[-1] == ">"):
            return not following[:1].islower()
        if re.fullmatch(SMILEY, chunk):
            return following[:1].isupper()
        if chunk[:1].isdigit() and previous.count("/") == 2:  # 3/8/2001 10:51 AM
            return following.istitle()
        return chunk.endswith(")") and self._conventions.opens_sentence(following, sure=True)

    def _is_full_stop(self, earlier: list[str], stem: str, following: str, first: str) -> bool:
        """Whether the dot in `earlier stem. following` ends the sentence that `first` starts."""
        conventions = self._conventions
        previous = earlier[-1] if earlier else ""
        if stem.isdigit() and len(stem) <= 2:
            if not previous or previous[-1] == ":":  # it numbers an item
                return False
            is_german = previous.lower() in BEFORE_ORDINALS and earlier[0][-2:].strip() != "I"
            if conventions.ordinal_stops or is_german:
                return conventions.opens_sentence(following)
        if stem == "I" and previous.islower():  # and so did I.
            return True
        if len(stem) == 1 and following[1:2] == "." and following[0].isalpha():  # z. B.
            return False
        if is_abbreviation(stem.rpartition("-")[2], conventions):
            return fold(stem) not in TITLES and conventions.opens_sentence(following)
        if following[:1].isdigit():
            return stem.lower() not in BEFORE_NUMBERS
        # Someone who writes capitals would have used one, so this is an abbreviation or an ordinal.
        return not (following[:1].islower() and first.isupper() and 0 < len(stem) <= 3)
