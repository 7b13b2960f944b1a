"""Fits, stores and applies the tables of the default emission model."""

from dataclasses import dataclass

import numpy as np

from tagger.arrays import Array, Floats, Ints, offsets, rounded
from tagger.batches import in_threads
from tagger.counts import Counts
from tagger.emissions.base import ANY_TAG, FOR_LIKELIHOOD, Allowed, Pruning
from tagger.emissions.words.candidates import Rows, Tables, build_lattice, list_candidates
from tagger.emissions.words.case import read_words
from tagger.emissions.words.characters import Text
from tagger.emissions.words.features import ENDINGS, LONGEST_ENDING
from tagger.emissions.words.spelling import Spelling, Weights
from tagger.emissions.words.vocabulary import (
    NO_VOCABULARY,
    Vocabulary,
    Words,
    build_vocabulary,
    select,
)
from tagger.hmm.keys import KEY_MASK, Index
from tagger.hmm.lattice import Lattice
from tagger.jit import fastest
from tagger.lists import Sentences
from tagger.normalise import joined
from tagger.states import States
from tagger.storage import Stored

ENTRIES_A_JOB = 8_000
NO_ROWS = Rows(np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros(0))


@dataclass(frozen=True, eq=False)
class WordEmissions:
    tables: Tables
    batch_tokens = 40_000

    @classmethod
    def fit(
        cls, counts: Counts, spelling: Spelling, states: States, prior: Floats
    ) -> "WordEmissions":
        """`prior` is P(state)."""
        text = Text.of_words(counts.words)
        vocabulary, words, cases = build_vocabulary(counts, text)
        owners = states.owners(text.folded_words())[words].astype(np.int32)
        # With no prior to divide by, the scores are the log posteriors that rows hold.
        tables = Tables(vocabulary, spelling, NO_ROWS, owners, states.table, np.zeros(len(prior)))
        entries = select(text, words, cases, vocabulary)
        run = fastest(list_candidates, len(words) * 3e-4)

        def work_out(start: int) -> tuple[Ints, Ints, Floats]:
            part = Words(*(column[start : start + ENTRIES_A_JOB] for column in entries))
            starts, kept, scores = run(text, part, tables, FOR_LIKELIHOOD, ANY_TAG)
            return np.diff(starts), kept, rounded(scores)

        parts = in_threads(work_out, range(0, len(words), ENTRIES_A_JOB))
        sizes, kept, scores = map(np.concatenate, zip(*parts, strict=True))
        rows = Rows(np.append(0, np.cumsum(sizes)), kept, scores)
        return cls(tables._replace(rows=rows, log_prior=rounded(np.log(prior))))

    def lattice(self, sentences: Sentences, pruning: Pruning, allowed: Allowed) -> Lattice:
        text, bounds, tables = Text.of(joined(sentences)), offsets(map(len, sentences)), self.tables
        if pruning.most > FOR_LIKELIHOOD.most or pruning.floor < FOR_LIKELIHOOD.floor:
            tables = tables._replace(rows=NO_ROWS)
        run = fastest(build_lattice, len(text.codes) * 1e-5)
        return Lattice(bounds, *run(text, bounds, tables, pruning, allowed))

    def arrays(self) -> dict[str, Array]:
        vocabulary, spelling, rows, owners, _, log_prior = self.tables
        return {
            "entry_keys": vocabulary.entries.keys,
            "entry_sizes": np.diff(vocabulary.starts),
            "entry_tags": vocabulary.tags,
            "entry_counts": vocabulary.counts,
            "entry_owners": owners,
            "row_sizes": np.diff(rows.starts),
            "row_states": rows.states,
            "row_scores": rows.log_posteriors,
            "feature_keys": spelling.features.keys,
            "feature_sizes": np.diff(spelling.weights.starts),
            "feature_tags": spelling.weights.tags,
            "feature_weights": spelling.weights.values,
            "endings": spelling.endings,
            "log_prior": log_prior,
        }

    @classmethod
    def restore(cls, stored: Stored, states: States) -> "WordEmissions":
        tags, size = len(states.tags), len(states.names)
        keys = stored.ints("entry_keys", (None,), KEY_MASK + 1)
        starts = stored.starts("entry_sizes", len(keys))
        counts = stored.floats("entry_counts", (starts[-1],), low=0)
        vocabulary = Vocabulary.of(
            keys, starts, stored.ints("entry_tags", counts.shape, tags), counts
        )

        starts = stored.starts("row_sizes", len(keys))
        row_states = stored.ints("row_states", (starts[-1],), size, np.int32)
        rows = Rows(starts, row_states, stored.floats("row_scores", row_states.shape))
        owners = stored.ints("entry_owners", keys.shape, len(states.table), np.int32)

        keys = stored.ints("feature_keys", (None,), KEY_MASK + 1)
        starts = stored.starts("feature_sizes", len(keys))
        weight_tags = stored.ints("feature_tags", (starts[-1],), tags, np.uint16)
        values = stored.floats("feature_weights", weight_tags.shape)
        weights = Weights(starts.astype(np.uint32), weight_tags, values)
        endings = stored.ints("endings", (None, LONGEST_ENDING), 0x110000)[:ENDINGS]
        spelling = Spelling(Index.of(keys), weights, endings)
        log_prior = stored.floats("log_prior", (size + 1,))
        return cls(Tables(vocabulary, spelling, rows, owners, states.table, log_prior))


def find_cases(normal_text: str, bounds: Ints) -> Ints:
    """The case of each token of training text, as far as it shows without a vocabulary."""
    run = fastest(read_words, len(normal_text) * 2e-6)
    return run(Text.of(normal_text), bounds, NO_VOCABULARY).cases
