"""Words that are written with spaces inside, as in Vietnamese."""

import unicodedata
from collections.abc import Mapping

from tagger.text.spans import Span

_MAX_PARTS = 4
_MAX_PHRASES = 30_000


def learn_phrases(counts: Mapping[str, int]) -> frozenset[str]:
    """The vocabulary's words with spaces, if they are a habit of the corpus and not slips."""
    spaced = [word for word in counts if " " in word]
    if 20 * len(spaced) < len(counts):
        return frozenset()
    spaced.sort(key=lambda word: (-counts[word], word))
    keys = map(_key, spaced[:_MAX_PHRASES])
    return frozenset(key for key in keys if key.replace(" ", "").isalpha())


def join_phrases(span: Span, phrases: frozenset[str]) -> list[str]:
    """The words of `span`, with the longest known phrase at each place made one word."""
    starts, ends = span.starts_and_ends()
    words = []
    first = 0
    while first < len(starts):
        for last in reversed(range(first, min(first + _MAX_PARTS, len(starts)))):
            word = span.text[starts[first] - span.start : ends[last] - span.start]
            if _key(word) in phrases:
                break
        words.append(word)
        first = last + 1
    return words


def _key(phrase: str) -> str:
    return unicodedata.normalize("NFC", phrase).lower()
