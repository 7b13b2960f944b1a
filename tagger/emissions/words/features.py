"""The clues to a word's tag that its spelling gives. None belongs to one language."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints
from tagger.counts import CAPITAL, CASELESS
from tagger.emissions.words.characters import (
    HASH_SEED,
    LOWER,
    SYMBOL,
    UPPER,
    Text,
    folded_at,
    folded_hash,
    kind_at,
    mix,
)
from tagger.emissions.words.vocabulary import Vocabulary, Words, caseless_entry
from tagger.jit import inline, kernel

# These numbers, and the way in which features are hashed, are part of the model format.
BIAS, CASE, SUFFIX, PREFIX, SHAPE, LENGTH, CASE_SUFFIX = range(7)
OTHER_CASE, ONLY_CASE, FIRST_PART, LAST_PART, CUT, STEM, TAIL, EXTENDED = range(7, 15)

LONGEST_SUFFIX, LONGEST_PREFIX, LONGEST_SHAPE, LONGEST_CUT = 5, 5, 6, 7
ENDINGS, LONGEST_ENDING = 6, 3
LEAST_SHARE = 0.1  # of a related word's count, for one of its tags to be a clue
MOST_FEATURES = 200  # 18 plain ones, and 10 for each of at most 16 related words
HYPHEN, SPACE = ord("-"), ord(" ")


class Features(NamedTuple):
    keys: Ints
    values: Floats


@kernel
def empty_features(size: int) -> Features:
    return Features(np.empty(size, np.int64), np.empty(size))


def common_endings(folded_words: list[str]) -> Ints:
    """The endings that most often turn one known word into another, as rows of code points."""
    known = set(folded_words)
    endings = Counter(
        word[-length:]
        for length in range(1, LONGEST_ENDING + 1)
        for word in known
        if word[:-length] in known and len(word) > length + 2
    )
    best = sorted(endings, key=lambda ending: (-endings[ending], ending))[:ENDINGS]
    codes = [[*map(ord, ending.ljust(LONGEST_ENDING, "\0"))] for ending in best]
    return np.array(codes, np.int64).reshape(-1, LONGEST_ENDING)


@inline
def name(family: int, detail: int) -> int:
    return mix(mix(HASH_SEED, family), detail)


@inline
def put(out: Features, n: int, key: int) -> int:
    out.keys[n], out.values[n] = key, 1.0
    return n + 1


@inline
def put_tags(out: Features, n: int, key: int, vocabulary: Vocabulary, entry: int, own: int) -> int:
    """One feature for each common tag of a related word, leaving out the counts of `own`."""
    if entry < 0:
        return n
    total = vocabulary.totals[entry] - (vocabulary.totals[own] if own >= 0 else 0.0)
    room = n + 10 if total > 1e-6 else n
    for cell in range(vocabulary.starts[entry], vocabulary.starts[entry + 1]):
        tag, count = int(vocabulary.tags[cell]), vocabulary.counts[cell]
        if own >= 0:
            for other in range(vocabulary.starts[own], vocabulary.starts[own + 1]):
                count -= vocabulary.counts[other] if vocabulary.tags[other] == tag else 0.0
        if count >= LEAST_SHARE * total and n < room:
            out.keys[n], out.values[n] = mix(key, tag), min(count / total, 1.0)
            n += 1
    return n


@inline
def describe(
    text: Text, words: Words, t: int, vocabulary: Vocabulary, endings: Ints, out: Features, n: int
) -> int:
    """Write the features of token t to out[n:], and return where they end."""
    start, end, case = int(words.starts[t]), int(words.ends[t]), int(words.cases[t])
    length = end - start
    n = put(out, n, name(BIAS, 0))
    n = put(out, n, name(CASE, case))
    n = put(out, n, name(LENGTH, min(length, 12)))

    suffix = name(SUFFIX, 0)
    for size in range(1, min(length, LONGEST_SUFFIX) + 1):
        suffix = mix(suffix, folded_at(text, end - size))
        n = put(out, n, suffix)
        if size <= 2:
            n = put(out, n, mix(name(CASE_SUFFIX, case), suffix))
    prefix = name(PREFIX, 0)
    for size in range(min(length, LONGEST_PREFIX)):
        prefix = mix(prefix, folded_at(text, start + size))
        n = put(out, n, prefix)

    # The shape of "Falcon-9" is Aa-0. Its parts lie between hyphens or spaces.
    shape, runs, previous, kinds = name(SHAPE, case), 0, -1, 0
    first_break = last_break = -1
    for position in range(start, end):
        kind, code = kind_at(text, position), int(text.codes[position])
        kind = LOWER if kind == UPPER and case == CASELESS else kind
        kinds |= kind
        symbol = code << 5 if kind == SYMBOL and code < 128 else kind
        if symbol != previous and runs < LONGEST_SHAPE:
            shape, runs, previous = mix(shape, symbol), runs + 1, symbol
        if code == HYPHEN or code == SPACE:  # noqa: SIM109
            first_break, last_break = position if first_break < 0 else first_break, position
    n = put(out, n, shape)
    n = put(out, n, mix(name(SHAPE, case + 4), kinds))

    # The rest are the tags of known words that are related to this one.
    whole = folded_hash(text, start, end)
    if case != CASELESS:
        key, entry, before = name(OTHER_CASE, case), caseless_entry(vocabulary, whole), n
        n = put_tags(out, n, mix(key, kinds & LOWER), vocabulary, entry, int(words.entries[t]))
        if n == before:
            n = put(out, n, name(ONLY_CASE, case))
    if first_break >= 0:
        n = put_part(out, n, name(FIRST_PART, 0), vocabulary, text, start, first_break)
        n = put_part(out, n, name(LAST_PART, 0), vocabulary, text, last_break + 1, end)

    ending, has_stem = name(CUT, 0), False
    for size in range(1, min(length - 2, LONGEST_CUT) + 1):
        ending = mix(ending, folded_at(text, end - size))
        entry = caseless_entry(vocabulary, folded_hash(text, start, end - size))
        if size <= 4:
            n = put_tags(out, n, ending, vocabulary, entry, -1)
        if entry >= 0 and not has_stem:
            n = put_tags(out, n, name(STEM, 1 if case == CAPITAL else 0), vocabulary, entry, -1)
            has_stem = True
    for position in range(max(start + 1, end - 10), end - 3):
        before, n = n, put_part(out, n, name(TAIL, 0), vocabulary, text, position, end)
        if n > before:
            break
    for row in range(len(endings)):
        longer = whole
        for column in range(endings.shape[1]):
            if endings[row, column] != 0:
                longer = mix(longer, int(endings[row, column]))
        n = put_tags(
            out, n, name(EXTENDED, row), vocabulary, caseless_entry(vocabulary, longer), -1
        )
    return n


@inline
def put_part(
    out: Features, n: int, key: int, vocabulary: Vocabulary, text: Text, start: int, end: int
) -> int:
    entry = caseless_entry(vocabulary, folded_hash(text, start, end))
    return put_tags(out, n, key, vocabulary, entry, -1)
