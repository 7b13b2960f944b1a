"""A user's lexicon: on each line a word, and then the tags that it may take."""

import re
from collections.abc import Collection

from tagger.formats import cells
from tagger.formats.batch import quoted
from tagger.formats.header import WORD_NAMES, key
from tagger.formats.raw import lines_of
from tagger.formats.source import Source


def read_lexicon(source: Source, tagset: Collection[str]) -> dict[str, set[str]]:
    """Cells are separated by tabs, punctuation or spaces. A repeated word gathers tags."""
    known = set(tagset)
    lexicon: dict[str, set[str]] = {}
    for first, text in source.blocks():
        for number, line in enumerate(map(str.strip, lines_of(text)), first):
            readings = [_entry(line, mark, known) for mark in "\t,;: " if mark in line]
            valid = [(word, tags) for word, tags in readings if word and tags and tags <= known]
            if valid:
                lexicon.setdefault(valid[0][0], set()).update(valid[0][1])
                continue
            word, tags = min(readings, key=lambda r: len(r[1] - known), default=(line, set()))
            is_header = (
                not lexicon
                and key(word) in WORD_NAMES
                and not tags & known
                and (
                    all(
                        key(tag).startswith(("tag", "pos", "upos", "xpos", "allowed"))
                        for tag in tags
                    )
                )
            )
            if is_header or line.startswith("#") or not line.strip(",;"):
                continue
            if not word or not tags:
                raise source.error(f"{quoted(line)} is not a word followed by its tags", number)
            raise source.error(
                f"{quoted(word)} is given the tag {quoted(min(tags - known))}, which the model "
                "lacks. A line holds a word and then nothing but its tags, from: "
                f"{' '.join(sorted(known)[:60])}{' ...' * (len(known) > 60)}",
                number,
            )
    return lexicon


def _entry(line: str, delimiter: str, known: set[str]) -> tuple[str, set[str]]:
    word, *rest = cells.split_sample([line], delimiter)[0]
    if delimiter in ",;":
        word, rest = cells.restore(word), list(map(cells.restore, rest))
    tags: set[str] = set()
    for cell in filter(None, rest):
        for item in [cell] if cell in known else cell.split():
            tags.update([item] if item in known else filter(None, re.split(r"[,;|/]", item)))
    return word, tags
