"""Splits a text into its tokens, and decides what their capital letters mean."""

import numpy as np

from tagger.arrays import Ints
from tagger.counts import CAPITAL, CASELESS, INITIAL, PLAIN
from tagger.emissions.words.characters import LOWER, SYMBOL, UPPER, Text, folded_hash, kind_at
from tagger.emissions.words.vocabulary import (
    Vocabulary,
    Words,
    caseless_entry,
    entry_key,
    look_up,
)
from tagger.hmm.keys import find
from tagger.jit import inline, kernel

SHORT_WORD = 4  # headlines leave words up to this length in lower case


@kernel
def read_words(text: Text, bounds: Ints, vocabulary: Vocabulary) -> Words:
    """Find, classify and look up every token."""
    table = np.empty((5, bounds[-1]), np.int64)
    words = Words(table[0], table[1], table[2], table[3], table[4])
    position = 0
    for sentence in range(len(bounds) - 1):
        begin, end = int(bounds[sentence]), int(bounds[sentence + 1])
        kinds, lower_words, long_lower_words, capital = 0, 0, 0, INITIAL
        for t in range(begin, end):
            start, first = position, kind_at(text, position)
            while text.codes[position] != 0:
                kinds |= kind_at(text, position)
                position += 1
            words.starts[t], words.ends[t] = start, position
            words.cases[t] = capital if first == UPPER else PLAIN
            capital = capital if first == SYMBOL else CAPITAL
            lower_words += first == LOWER
            long_lower_words += (first == LOWER) & (position - start > SHORT_WORD)
            position += 1

        one_case = kinds & (UPPER | LOWER) != UPPER | LOWER
        if one_case or (
            long_lower_words == 0
            and odd_capitals(text, words, begin, end, vocabulary) > lower_words
        ):
            for t in range(begin, end):
                words.cases[t] = CASELESS
    look_up(text, words, vocabulary)
    return words


@inline
def odd_capitals(text: Text, words: Words, begin: int, end: int, vocabulary: Vocabulary) -> int:
    """How many words inside a sentence are capitalised though they usually are not."""
    count = 0
    for t in range(begin, end):
        if words.cases[t] == CAPITAL:
            spelling = folded_hash(text, int(words.starts[t]), int(words.ends[t]))
            lower = find(vocabulary.entries, entry_key(spelling, PLAIN))
            either = caseless_entry(vocabulary, spelling)
            if lower >= 0 and 2 * vocabulary.totals[lower] > vocabulary.totals[either]:
                count += 1
    return count
