"""What the splitting rules see of Unicode text: one plain character for each that a reader sees."""

import re
import unicodedata
from collections.abc import Sequence

# Control codes, soft hyphen, zero-width space, word joiners, direction and byte-order marks.
INVISIBLE = "".join(
    chr(code)
    for first, last in [
        (0x00, 0x08),
        (0x0E, 0x1B),
        (0x7F, 0x84),
        (0x86, 0x9F),
        (0xAD, 0xAD),
        (0x061C, 0x061C),
        (0x200B, 0x200B),
        (0x200E, 0x200F),
        (0x202A, 0x202E),
        (0x2060, 0x2069),
        (0xFEFF, 0xFEFF),
    ]
    for code in range(first, last + 1)
)
_JOINER = "\u200d"
_JOINERS = "\u200c\u200d"
_STRAIGHTEN = str.maketrans("’‘´\u2010\u2011", "'''--")
_UNUSUAL = re.compile(r"[^\w!-~“”‘’«»„—–…]")


def is_attached(character: str) -> bool:
    """Whether it belongs to the character before it: an accent, vowel sign or skin tone, say."""
    return (
        unicodedata.category(character) in ("Mn", "Mc", "Me")
        or character in _JOINERS
        or "\U0001f3fb" <= character <= "\U0001f3ff"
        or "\U000e0020" <= character <= "\U000e007f"  # the tags that spell a regional flag
    )


def skeleton(chunk: str) -> tuple[str, Sequence[int]]:
    """The base characters of `chunk`, and where each starts in it and the last one ends.

    The rules cut only between base characters, so never inside an accented letter or an emoji.
    """
    if not _UNUSUAL.search(chunk):
        return chunk.translate(_STRAIGHTEN), range(len(chunk) + 1)
    bases: list[str] = []
    starts: list[int] = []
    for index, character in enumerate(chunk):
        if not character.isalnum():
            if character in INVISIBLE or character in _JOINERS:
                continue
            if bases and (is_attached(character) or _continues_emoji(chunk, index, starts[-1])):
                continue
        bases.append(character)
        starts.append(index)
    return "".join(bases).translate(_STRAIGHTEN), [*starts, len(chunk)]


def plain(chunk: str) -> str:
    """The base characters of `chunk`."""
    if chunk.isalpha() or (chunk.isascii() and chunk.isprintable()):
        return chunk
    return skeleton(chunk)[0]


def fold(word: str) -> str:
    """The key under which `Conventions` lists a word: no capitals, accents or curly quotes."""
    if word.isascii():
        return word.lower()
    return plain(unicodedata.normalize("NFD", word)).lower()


def _continues_emoji(chunk: str, index: int, base: int) -> bool:
    if chunk[index - 1] == _JOINER:
        return unicodedata.category(chunk[index]) in ("So", "Sm", "Cn")
    return index == base + 1 and all("🇦" <= half <= "🇿" for half in chunk[base : index + 1])
