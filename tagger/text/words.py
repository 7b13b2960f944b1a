"""The words of one sentence."""

import re
from functools import cache
from itertools import accumulate, pairwise

from tagger.text.characters import INVISIBLE, fold, skeleton
from tagger.text.conventions import Conventions
from tagger.text.wordlists import BEFORE_NUMBERS, UNITS

SMILEY = r"(?:>?[:;=][-o^']?(?:\){1,9}|\({1,9}|[DPpO/|])|\^_{0,3}\^|-_-|<3|\(:)(?![\w/])"
# Repeats are bounded or possessive wherever a failure would otherwise read the same text again.
_PIECE = rf"""
    (?P<fixed>
        (?:[a-zA-Z]{{2,8}}+://|www\.|mailto:|[\w.-]{{4,60}}+(?<=\.com|\.org|\.net|\.gov|\.edu)(?=/))
            (?:[.,;:!?'*]*+(?:[^<>"“”«»()\[\].,;:!?'*…]++|\([\w.,-]*+\)))++
      | \w[\w.+%'-]{{0,63}}+@\w++(?:[.-]\w++)*+                     # e-mail address
      | (?<!\w)(?:@(?!\d)|\#(?!\d++\b))\w++                         # mention, hashtag
      | (?:\d-)?(?:\d{{3}}[-/])?\d{{3}}-\d{{4}}\b | \d{{5}}-\d{{4}}\b   # telephone, post code
      | \d{{1,4}}-\d\d?-\d{{2,4}}\b                                 # date
      | (?<![^(])[-+−.]\d++(?:[.,]\d++)*+\b                         # -5, .25
      | '(?:\d\ds?|s|em)\b(?!') | \d{{1,3}}0's\b                    # '90s, U.S.'s
      | [A-Z]\+\+(?!\+) | [CF]\# | [A-Z]{{1,2}}\$ | [a-z]/[a-z]\b(?!/)  # C++, US$, w/o
      | {SMILEY}
    )
  | (?P<word>
        \w++ (?: (?: [-'&·COLON] | (?<=\d)[,:/](?=\d)
                   | \.(?!(?<=[a-z]\.)[A-Z][a-z])                   # but not: end.Next
                 ) \w++ )*+
    )
  | [.!?]++ | `` | '' | (?P<run>[-*=+_~<>\#$])(?:(?P=run)|[=>])*+ | .
"""
_LEADING = frozenset('"(“«')
_TRAILING = frozenset(',;:!?)"”»।')
_QUOTE_ENDS = frozenset(stop + quote for stop in ",.?!" for quote in '"”')


@cache
def _piece_pattern(inner_colons: bool) -> re.Pattern[str]:
    return re.compile(_PIECE.replace("COLON", ":" if inner_colons else ""), re.VERBOSE)


def is_abbreviation(stem: str, conventions: Conventions) -> bool:
    """Whether a full stop after `stem` is part of it: Dr, J, U.S, Ph.D."""
    if len(stem) == 1:
        return stem.isupper()
    if "." in stem and all(len(part) <= 2 and part.isalpha() for part in stem.split(".")):
        return True
    return fold(stem) in conventions.abbreviations


class WordSplitter:
    """Cuts a sentence at white space, and then cuts the few chunks that are not plain words."""

    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self._fused = {
            spelling: entry.index("|")
            for entry in conventions.fused
            for word in [entry.replace("|", "")]
            for spelling in (word, word.capitalize(), word.upper())
        }
        self._clitic_lengths = sorted(set(map(len, conventions.clitics)), reverse=True)

    def split(self, sentence: str, seen: dict[str, list[str]]) -> list[str]:
        """Every visible character of `sentence`, in order, grouped into words.

        `seen` holds the chunks cut so far in this text, since didn't and Mr. come again and again.
        """
        chunks = sentence.split()
        if not chunks:
            return chunks
        last = chunks.pop()
        words: list[str] = []
        for chunk in chunks:
            if chunk.isalpha():
                words.append(chunk)
            elif chunk[-1] in _TRAILING and (stem := chunk[:-1]).isalpha():
                words += stem, chunk[-1]
            else:
                if chunk not in seen:
                    seen[chunk] = self._split_chunk(chunk, False)
                words += seen[chunk]
        if last[-1] in ".?!" and (stem := last[:-1]).isalpha():
            words += stem, last[-1]
        else:
            words += self._split_chunk(last, True)
        if self._fused and not self._fused.keys().isdisjoint(words):
            words = self._unfuse(words)
        return words

    def _unfuse(self, words: list[str]) -> list[str]:
        result: list[str] = []
        for word in words:
            cut = self._fused.get(word)
            result += (word[:cut], word[cut:]) if cut else (word,)
        return result

    def _split_chunk(self, chunk: str, is_last: bool) -> list[str]:
        # isidentifier is isalpha that also allows digits, accents and vowel signs.
        if chunk.isidentifier() or chunk.isdigit() or chunk in _TRAILING:
            return [chunk]
        if chunk[0] in _LEADING and chunk[1:].isidentifier():
            return [chunk[0], chunk[1:]]
        if chunk[-1] in _TRAILING and chunk[:-1].isidentifier():
            return [chunk[:-1], chunk[-1]]
        if chunk[-2:] in _QUOTE_ENDS and chunk[:-2].isalpha() and (is_last or chunk[-2] != "."):
            return [chunk[:-2], chunk[-2], chunk[-1]]
        if chunk.isascii() and chunk.isprintable():
            return self._split_plain(chunk, is_last)
        bases, starts = skeleton(chunk)
        cuts = accumulate(map(len, self._split_plain(bases, is_last)), initial=0)
        return [chunk[starts[a] : starts[b]].rstrip(INVISIBLE) for a, b in pairwise(cuts)]

    def _split_plain(self, chunk: str, is_last: bool) -> list[str]:
        if chunk[:1] == "'" and fold(chunk) in self._conventions.clitics:
            return [chunk]
        pieces: list[str] = []
        signs = self._conventions.number_signs
        for match in _piece_pattern(self._conventions.inner_colons).finditer(chunk):
            piece = match[0]
            if pieces and (piece == "." or signs) and self._joins(pieces[-1], piece, is_last):
                pieces[-1] += piece
            elif pieces and piece in ("..", ".?", ".!") and self._joins(pieces[-1], ".", False):
                pieces[-1:] = pieces[-1] + ".", piece[1]
            elif match.lastgroup == "word" and not piece.isalpha():
                pieces += self._split_word(piece)
            else:
                pieces.append(piece)
        return pieces

    def _joins(self, previous: str, piece: str, is_last: bool) -> bool:
        """Whether a piece belongs to the one before it."""
        conventions = self._conventions
        if piece == ".":
            if is_last:
                return "." in previous and is_abbreviation(previous, conventions)
            return (
                is_abbreviation(previous, conventions)
                or previous.lower() in BEFORE_NUMBERS
                or (conventions.ordinal_stops and previous.isdigit())
            )
        if piece == "%":
            return piece in conventions.number_signs and previous[-1].isdigit()
        return previous in conventions.number_signs and previous != "%" and piece[0].isdigit()

    def _split_word(self, word: str) -> list[str]:
        """Cut letters and digits that are joined by hyphens, apostrophes and the like."""
        parts = self._split_hyphens(word) if "-" in word else [word]
        pieces: list[str] = []
        for part in parts:
            if part[0].isdigit():
                unit = part.lstrip("0123456789.,:")
                if unit.lower() in UNITS:
                    pieces += part[: -len(unit)], unit
                    continue
            pieces += self._split_clitics(part) if "'" in part or "-" in part else (part,)
        return pieces

    def _split_hyphens(self, word: str) -> list[str]:
        if not self._conventions.split_hyphens:
            return [word]
        pieces: list[str] = []
        first, *others = word.split("-")
        held = first
        for part in others:
            if fold(held) in self._conventions.prefixes:
                held += "-" + part
            else:
                pieces += held, "-"
                held = part
        return [*pieces, held]

    def _split_clitics(self, word: str) -> list[str]:
        if fold(word) in self._conventions.unsplit:
            return [word]
        front: list[str] = []
        back: list[str] = []
        cut = word.find("'") + 1
        if cut and fold(word[:cut]) in self._conventions.elisions:
            front, word = [word[:cut]], word[cut:]
        for _ in range(3):  # shouldn't've
            for length in self._clitic_lengths:
                if length < len(word) and fold(word[-length:]) in self._conventions.clitics:
                    back.insert(0, word[-length:])
                    word = word[:-length]
                    break
            else:
                break
        return [*front, word, *back]
