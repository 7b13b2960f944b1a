"""The spelling under which a token is counted and looked up. Output never shows it."""

import re
import unicodedata
from collections.abc import Sequence

from tagger.lists import Sentences

TOKEN_END = "\0"

_PLAIN = {
    **dict.fromkeys("‘’‚‛ʼ", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("‐‒–−", "-"),
    **dict.fromkeys("—―", "--"),
    **dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", ""),
    **dict.fromkeys(["-LRB-", "-LSB-", "-LCB-"], "("),
    **dict.fromkeys(["-RRB-", "-RSB-", "-RCB-"], ")"),
}
_FANCY = re.compile(f"[{''.join(key for key in _PLAIN if not key.isascii())}]")
_BRACKET = re.compile("-[LR][RSC]B-")


def joined(sentences: Sentences) -> str:
    """All tokens in one string, each followed by TOKEN_END.

    Whole sentences are tested at C speed, as few have anything to rewrite.
    """
    lines = [TOKEN_END.join(words) for words in sentences if words]
    text = TOKEN_END.join(lines)
    if text.count(TOKEN_END) + bool(lines) != sum(map(len, sentences)):
        return joined([[word.replace(TOKEN_END, "\1") for word in words] for words in sentences])
    if not text.isascii() or '"' in text:
        plain = [line if line.isascii() and '"' not in line else _rewrite(line) for line in lines]
        text = TOKEN_END.join(plain)
    if "-" in text:
        text = _BRACKET.sub(_plain, text)
    text = text.replace("[", "(").replace("{", "(").replace("]", ")").replace("}", ")")
    return text + TOKEN_END if lines else ""


def normal_forms(sentences: Sentences) -> list[str]:
    """The look-up form of every token, in one flat list."""
    return joined(sentences).split(TOKEN_END)[:-1]


def _rewrite(line: str) -> str:
    if not line.isascii():
        line = unicodedata.normalize("NFKC", _FANCY.sub(_plain, line))
    if '"' in line:
        line = TOKEN_END.join(_direct_quotes(line.split(TOKEN_END)))
    return line


def _plain(match: re.Match[str]) -> str:
    return _PLAIN[match[0]]


def _direct_quotes(words: list[str]) -> list[str]:
    """Write each " as `` or '', by turns. Only counting can tell which a straight quote is."""
    places = [t for t, word in enumerate(words) if word == '"']
    opens = len(places) % 2 == 0 or _opens(words, places[0])
    for t in places:
        words[t] = "``" if opens else "''"
        opens = not opens
    return words


def _opens(words: Sequence[str], t: int) -> bool:
    """Whether a quote that has no partner in its sentence begins a quotation."""
    if t == len(words) - 1 or (t > 0 and words[t - 1] in (".", "!", "?")):
        return False
    return t == 0 or words[t - 1] != "," or words[t + 1][:1].isupper()
