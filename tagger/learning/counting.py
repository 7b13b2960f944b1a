"""Training by counting."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from tagger.arrays import Sparse, offsets
from tagger.counts import Counts, numbered, numbers
from tagger.emissions.words.characters import Text
from tagger.emissions.words.model import find_cases
from tagger.errors import DataError
from tagger.hmm.transitions import count_trigrams
from tagger.inputs import split_tagged
from tagger.limits import MAX_TAGS, MAX_TEXTBOOK_TRIGRAM_TAGS
from tagger.model import Evidence, Settings
from tagger.normalise import TOKEN_END, joined
from tagger.sketch import Sketch
from tagger.states import States
from tagger.tagsets import listed
from tagger.text import Conventions

Tagged = Iterable[Iterable[tuple[str, str]]]


def no_evidence(settings: Settings) -> Evidence:
    return Evidence(
        settings, States(()), Counts(), Counts(), Sketch(), Conventions(), None, (), 0, 0
    )


def add_tagged(old: Evidence, corpus: Tagged) -> Evidence:
    """Count a corpus, and add it to what was seen before. The first one chooses the states."""
    corpus = in_column(corpus, old.tag_column)
    sentences, tag_sequence = _read(corpus, old)
    bounds = offsets(map(len, sentences))
    states = old.states.with_tags(set(tag_sequence))
    tag = numbers(tag_sequence, states.tags)

    if old.settings.textbook:
        words, word = numbered(list(chain.from_iterable(sentences)))
        emissions, path = Sparse.tally(word, 0, tag), tag
    else:
        text = joined(sentences)
        words, word = numbered(text.split(TOKEN_END)[:-1])
        case = find_cases(text, bounds)
        emissions = Sparse.tally(word, case, tag)
        folded = Text.of_words(words).folded_words()
        if not old.states.names:
            states = States.choose(states.tags, folded, emissions)
        path = states.table[states.owners(folded)[word], case, tag].astype(np.int64)

    column = _tag_column(old, corpus)
    _check_same_tag_set(old, words, emissions, states.tags)
    new = Counts(words, emissions, count_trigrams(path, bounds, len(states.names)))
    moved_tags = numbers(old.states.tags, states.tags)
    moved_states = np.append(numbers(old.states.names, states.names), len(states.names))
    counts = new.plus(old.counts.renumbered(moved_tags, moved_states))
    # A small addition must not change how raw text is split.
    conventions = old.conventions
    if len(tag) > old.tokens:
        conventions = Conventions.learn({w: int(n) for w, n in counts.word_counts().items()})
    return replace(
        old,
        states=states,
        counts=counts,
        expected=old.expected.renumbered(moved_tags, moved_states),
        sketch=old.sketch.plus(sentences),
        conventions=conventions,
        tag_column=column,
        sources=(*old.sources, source_name(corpus)),
        sentences=old.sentences + len(sentences),
        tokens=old.tokens + len(tag),
    )


def in_column(corpus: Tagged, column: str | None) -> Tagged:
    """A corpus that has several tag columns, and was not told which, follows the model's."""
    return corpus.preferring(column) if hasattr(corpus, "preferring") else corpus


def source_name(corpus: object) -> str:
    name = getattr(corpus, "name", None)
    return name if isinstance(name, str) else "sentences given in Python"


def _check_same_tag_set(old: Evidence, words: list[str], seen: Sparse, tags: Sequence[str]) -> None:
    """New tags are welcome, but not a whole other set: one that renames what the model knows."""
    word, _, tag = seen.axes()
    known = np.isin(word, np.flatnonzero(list(map(set(old.counts.words).__contains__, words))))
    renamed = known & ~np.isin(tag, numbers(old.states.tags, tags))
    names = [tags[t] for t in np.unique(tag[renamed])]
    if len(names) > 2 and seen.values[renamed].sum() > 0.7 * seen.values[known].sum():
        raise DataError(
            f"the corpus has another tag set ({listed(names, 4)}) than the model "
            f"({listed(old.states.tags, 4)}); choose another tag column, or another model"
        )


def _tag_column(old: Evidence, corpus: Tagged) -> str | None:
    column: str | None = getattr(corpus, "tag_column", None)
    if {old.tag_column, column} == {"upos", "xpos"}:
        raise DataError(
            f"the model has {old.tag_column} tags but {source_name(corpus)} gives {column} tags; "
            f"read it with --tag-column {old.tag_column}"
        )
    return old.tag_column if old.sentences else column


def _read(corpus: Tagged, old: Evidence) -> tuple[list[Sequence[str]], list[str]]:
    """The sentences, and all their tags in one list."""
    dense = old.settings.textbook and old.settings.order == 2
    limit = MAX_TEXTBOOK_TRIGRAM_TAGS if dense else MAX_TAGS
    sentences, tag_sequence, distinct = [], list[str](), set(old.states.tags)
    for words, tags in split_tagged(corpus):
        sentences.append(words)
        tag_sequence += tags
        distinct.update(tags)
        if len(distinct) > limit and dense:
            raise DataError(
                f"a second-order textbook model takes at most {limit} tags, since it tries every "
                "three at every word; use order 1, or the default model"
            )
        if len(distinct) > limit:
            raise DataError(f"the corpus has more than {limit:,} tags; is the tag column right?")
    if not sentences:
        raise DataError("the corpus has no tagged sentences to train on")
    return sentences, tag_sequence
