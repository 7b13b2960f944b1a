"""Rebuild the bundled models from the train split of the UD English Web Treebank.

Usage: python scripts/build_models.py
"""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from shared_corpora import ud_file

from tagger import Tagger, read_corpus

DATA = Path(__file__).parents[1] / "tagger" / "data"
MODELS = {"en": "xpos", "en-upos": "upos"}

Token = tuple[str, str, str]  # the word, its XPOS and its UPOS

_ADDRESS = re.compile(r"\w@|@\w|://|www\.|\w\.(com|org|net|edu|gov|mil|info|biz|[a-z]{2})\b", re.I)
_PHONE = re.compile(r"(\d\D{0,2}){7}|\d-\d{4}|x\d{4}")


@dataclass
class Named:
    """Tagged sentences with the two things that a model records about its corpus."""

    sentences: list[list[Token]]
    name: str
    tag_column: str

    def __iter__(self) -> Iterator[list[tuple[str, str]]]:
        for tokens in self.sentences:
            yield [
                (word, xpos if self.tag_column == "xpos" else upos) for word, xpos, upos in tokens
            ]


def anonymous(word: str, xpos: str) -> str:
    """A made-up stand-in of the same kind for an e-mail address, a URL or a phone number."""
    salt = zlib.crc32(word.encode()) % 676  # so that stand-ins are as rare as what they replace
    name = chr(ord("a") + salt // 26) + chr(ord("a") + salt % 26)
    if _ADDRESS.search(word) or (xpos == "ADD" and len(word) > 3):
        if "@" in word:
            return f"{name}@example.com"
        scheme = re.match(r"(https?://)?(www\.)?", word.lower())[0]
        return f"{scheme}{name}.example.com" + ("/page" if "/" in word[len(scheme) :] else "")
    if _PHONE.search(word):
        digits = iter(f"{salt:03}"[:2].rjust(sum(map(str.isdigit, word)), "0"))
        return re.sub(r"\d", lambda _: next(digits), word)
    return word


def rejoined(tokens: list[Token]) -> list[Token]:
    """The sentence with well - known as one word, as the Penn Treebank and NLTK have it."""
    joined: list[Token] = []
    start = 0
    while start < len(tokens):
        end = start + 1
        while end + 1 < len(tokens) and tokens[end][:2] == ("-", "HYPH"):
            end += 2
        parts = tokens[start:end]
        following = tokens[end][2] if end < len(tokens) else ""
        joined.append(("".join(part[0] for part in parts), *compound_tags(parts[::2], following)))
        start = end
    return joined


def compound_tags(parts: list[Token], following: str) -> tuple[str, ...]:
    """The Penn Treebank calls a hyphenated modifier an adjective, whatever its parts are."""
    kinds = {upos for _, _, upos in parts}
    modifies = following in ("NOUN", "PROPN", "ADJ")
    if len(parts) == 1 or kinds in ({"PROPN"}, {"NUM"}):
        return parts[-1][1:]
    if parts[-1][2] in ("NOUN", "PROPN") and (not modifies or parts[-1][1] == "NNS"):
        return parts[-1][1:]
    return "JJ", "ADJ"


def build(column: str) -> Tagger:
    path = ud_file("en_ewt", "train")
    both = zip(*(read_corpus(path, tag_column=name) for name in ("xpos", "upos")), strict=True)
    sentences = [
        [(anonymous(word, x), x, u) for (word, x), (_, u) in zip(xpos, upos, strict=True)]
        for xpos, upos in both
    ]
    copies = [copy for tokens in sentences if (copy := rejoined(tokens)) != tokens]
    tagger = Tagger.train(Named(sentences, "UD English EWT 2.16, train split", column))
    return tagger.updated(Named(copies, "its hyphenated words, rejoined", column))


if __name__ == "__main__":
    for name, column in MODELS.items():
        build(column).save(DATA / f"{name}.model")
        print(f"{name}: {(DATA / f'{name}.model').stat().st_size:,} bytes")
