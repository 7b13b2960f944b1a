"""P(word): the factor that decoding leaves out of an emission, and a likelihood needs."""

from itertools import repeat

import numpy as np

from tagger.arrays import Floats, Ints, log, offsets, row_numbers, sum_by
from tagger.counts import Counts, numbered
from tagger.emissions.base import Sentences
from tagger.emissions.words.normalise import TOKEN_END, normal_forms
from tagger.hmm.transitions import smooth


class Unigram:
    """Word counts, backed off to byte bigrams.

    An unknown word pays for each of its bytes, so a model gains nothing by knowing few words.
    """

    def __init__(self, counts: Counts) -> None:
        self._counts = counts.word_counts()
        seen = np.array(list(self._counts.values()))
        self._types = float(np.minimum(seen, 1).sum())
        self._total = float(seen.sum()) + self._types
        pairs = np.bincount(_byte_pairs(list(counts.words))[0], minlength=256 * 256)
        table = pairs.reshape(256, 256).astype(np.float64)
        single = smooth(table.sum(axis=0, keepdims=True), np.full(256, 1 / 256), 1, 1)
        self._log_pair = np.log(smooth(table, single, 0, 1)).ravel()

    def log_probabilities(self, sentences: Sentences) -> Floats:
        """The sum of ln P(word) over each sentence."""
        words, word = numbered(normal_forms(sentences))
        pairs, owners = _byte_pairs(words)
        spelled = sum_by(owners, self._log_pair[pairs], len(words)) + np.log(self._types)
        seen = np.fromiter(map(self._counts.get, words, repeat(0.0)), np.float64)
        each = np.logaddexp(log(seen), spelled) - np.log(self._total)
        return sum_by(row_numbers(offsets(map(len, sentences))), each[word], len(sentences))


def _byte_pairs(words: list[str]) -> tuple[Ints, Ints]:
    """Each pair of neighbouring bytes, with 0 before and after a word, and whose pair it is."""
    text = TOKEN_END.join(["", *words, ""]) if words else TOKEN_END
    data = np.frombuffer(text.encode(errors="surrogatepass"), np.uint8).astype(np.int64)
    return data[:-1] * 256 + data[1:], np.cumsum(data[:-1] == 0) - 1
