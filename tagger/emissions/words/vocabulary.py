"""The known words and their tag counts, in a form that kernels can search."""

from typing import NamedTuple

import numpy as np

from tagger.arrays import Floats, Ints, Sparse, row_numbers, row_starts, sum_by
from tagger.counts import CAPITAL, CASELESS, INITIAL, Counts
from tagger.emissions.words.characters import Text, exact_hash, folded_hash, mix
from tagger.hmm.keys import Index, find
from tagger.jit import fastest, inline, kernel


class Vocabulary(NamedTuple):
    """An entry is a word in one of the cases in which it can be met.

    A word has an entry as it is spelled (two if capitalised: INITIAL and not), and shares a
    CASELESS one with its other spellings.
    """

    entries: Index
    starts: Ints  # entry e was seen with the tags tags[starts[e]:starts[e + 1]]
    tags: Ints
    counts: Floats
    totals: Floats  # (entries,)

    @classmethod
    def of(cls, keys: Ints, starts: Ints, tags: Ints, counts: Floats) -> "Vocabulary":
        totals = sum_by(row_numbers(starts), counts, len(keys))
        return cls(Index.of(keys), starts, tags.astype(np.int32), counts, totals)


class Words(NamedTuple):
    """Some tokens of a text, each with its case and its entry (or -1)."""

    starts: Ints
    ends: Ints
    cases: Ints
    keys: Ints
    entries: Ints


_NONE = np.zeros(0, np.int64)
NO_VOCABULARY = Vocabulary.of(_NONE, np.zeros(1, np.int64), _NONE, np.zeros(0))


def build_vocabulary(counts: Counts, text: Text) -> tuple[Vocabulary, Ints, Ints]:
    """Index `counts`, whose words are `text`. Also gives a word and a case for each entry."""
    words = np.arange(len(counts.words))
    capitalised = text.capitalised().astype(np.int64)
    # Words that are not capitalised have no INITIAL entry, so that slot repeats the first.
    cases = np.stack([capitalised * CAPITAL, capitalised * INITIAL, np.full_like(words, CASELESS)])
    keys = select(text, np.tile(words, 3), cases.ravel(), NO_VOCABULARY).keys
    unique, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    order = Index.order(unique)
    entry_of = np.argsort(order)[inverse].reshape(3, -1)

    word, _, tag = counts.emissions.axes()
    slot, cell = np.nonzero([np.ones_like(word), capitalised[word], np.ones_like(word)])
    table = Sparse.tally(entry_of[slot, word[cell]], 0, tag[cell], counts.emissions.values[cell])
    entries, _, tags = table.axes()
    vocabulary = Vocabulary.of(unique[order], row_starts(entries, len(unique)), tags, table.values)
    return vocabulary, first[order] % len(words), cases.ravel()[first[order]]


def select(text: Text, tokens: Ints, cases: Ints, vocabulary: Vocabulary) -> Words:
    """Look up the given tokens of a text, in the given cases."""
    starts = text.starts()
    blank = np.zeros((2, len(tokens)), np.int64)
    words = Words(starts[tokens], starts[tokens + 1] - 1, cases.astype(np.int64), *blank)
    fastest(look_up, len(tokens) * 5e-6)(text, words, vocabulary)
    return words


@kernel
def look_up(text: Text, words: Words, vocabulary: Vocabulary) -> None:
    """Fill in the keys and entries."""
    for t in range(len(words.cases)):
        start, end, case = int(words.starts[t]), int(words.ends[t]), int(words.cases[t])
        spelling = (
            folded_hash(text, start, end) if case == CASELESS else exact_hash(text, start, end)
        )
        words.keys[t] = entry_key(spelling, case)
    for t in range(len(words.cases)):  # a loop of its own, so that cache misses overlap
        words.entries[t] = find(vocabulary.entries, int(words.keys[t]))


@inline
def entry_key(spelling: int, case: int) -> int:
    return mix(spelling, case << 32)


@inline
def caseless_entry(vocabulary: Vocabulary, spelling: int) -> int:
    return find(vocabulary.entries, entry_key(spelling, CASELESS))
