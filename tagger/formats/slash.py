"""One sentence a line, as `word/TAG`. A space inside a word is written `\\ `."""

import re
from collections.abc import Iterator
from itertools import repeat

from tagger.formats.batch import Batch, Options, Output, Result
from tagger.formats.raw import NO_BREAK_SPACES, lines_of, one_a_line, split_at_spaces
from tagger.formats.source import Source
from tagger.lists import bounds_of, cut, flatten

SEPARATORS = "/_|"  # Stanford's tools write word_TAG, and Moses word|TAG.
BREAKING_SPACE = rf"[^\S{NO_BREAK_SPACES}]"


def separator_of(items: list[str]) -> str:
    usual = (mark for mark in SEPARATORS if 2 * sum(mark in i[1:-1] for i in items) > len(items))
    return next(usual, "/")


def split_items(text: str) -> list[list[str]]:
    if "\\" not in text or not re.search(r"\\[^\S\n]", text):
        return split_at_spaces(text)
    item = re.compile(rf"(?:\\\s|[\S{NO_BREAK_SPACES}])+")
    return [
        [re.sub(rf"\\({BREAKING_SPACE})", r"\1", found) for found in item.findall(line)]
        for line in lines_of(text)
    ]


def read(source: Source, options: Options) -> Iterator[Batch]:
    separator = separator_of(flatten(split_items(source.head[:5000] + "\n")))
    for first, text in source.blocks():
        items = split_items(text)
        parts = flatten(map(str.rpartition, flatten(items), repeat(separator)))
        words, tags, bounds = parts[0::3], parts[2::3], bounds_of(items)
        batch = Batch(source.name, cut(words, bounds), one_a_line(first), cut(tags, bounds))
        if not all(words) or not all(tags):
            batch.refuse(
                items,
                lambda item: not all(item.rpartition(separator)),
                f"{{}} has no tag or no word: write each token as word{separator}TAG",
            )
        yield batch


def write(batch: Batch, result: Result, output: Output) -> str:
    words, tags = flatten(batch.words), flatten(result.tags)
    if not batch.spaceless and (
        not all(words) or _has_space(text := "".join(words)) or "\ufeff" in text
    ):
        unfit = rf"\A\Z|[\n\r]|\A[\ufeff{NO_BREAK_SPACES}]"
        batch.refuse(batch.words, re.compile(unfit).search, _CANNOT_HOLD)
        words = list(map(_escape, words))
    if _has_space(tagset := "".join(output.tagset)) or "/" in tagset or "\\" in tagset:
        batch.refuse(result.tags, re.compile(r"[/\n\r]|\\\Z").search, _CANNOT_HOLD)
        tags = list(map(_escape, tags))

    parts = ["", "/", "", " "] * len(words)
    parts[0::4] = words
    parts[2::4] = tags
    # An empty sentence is a blank line, so that output lines match input lines.
    leading = 0
    for end in bounds_of(batch.words)[1:]:
        if end:
            parts[4 * end - 1] = parts[4 * end - 1].lstrip(" ") + "\n"
        else:
            leading += 1
    return "\n" * leading + "".join(parts)


_CANNOT_HOLD = "the slash format cannot hold {}; use --to jsonl"


def _has_space(text: str) -> bool:
    return text.split(maxsplit=1) != [text] and text != ""


def _escape(text: str) -> str:
    return text if text.isalnum() else re.sub(BREAKING_SPACE, r"\\\g<0>", text)
