"""P(word): the factor that decoding leaves out of an emission, and a likelihood needs."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np

from tagger.arrays import Array, Floats, Ints, log, sum_by
from tagger.counts import Counts
from tagger.hmm.transitions import smooth
from tagger.normalise import TOKEN_END


class Unigram:
    """Word counts, backed off to byte bigrams.

    An unknown word pays for each of its bytes, so a model gains nothing by knowing few words.
    """

    def __init__(self, counts: Counts) -> None:
        self._counts = counts.word_counts()
        seen = np.array(list(self._counts.values()))
        self._types = float(np.minimum(seen, 1).sum())
        self._total = float(seen.sum()) + self._types
        pairs = np.bincount(_byte_pairs(counts.words)[0], minlength=256 * 256)
        table = pairs.reshape(256, 256).astype(np.float64)
        single = smooth(table.sum(axis=0, keepdims=True), np.full(256, 1 / 256), 1, 1)
        self._log_pair = np.log(smooth(table, single, 0, 1)).ravel()

    def log_probabilities(self, words: Sequence[str]) -> Floats:
        seen = np.fromiter(map(self._counts.get, words, repeat(0.0)), np.float64)
        spelled = self.log_spellings(words) + np.log(self._types)
        found: Floats = np.logaddexp(log(seen), spelled) - np.log(self._total)
        return found

    def knows(self, words: Sequence[str]) -> Array:
        return np.fromiter(map(self._counts.__contains__, words), np.bool_)

    def log_spellings(self, words: Sequence[str]) -> Floats:
        """ln P(these bytes | an unknown word)."""
        pairs, owners = _byte_pairs(words)
        return sum_by(owners, self._log_pair[pairs], len(words))


def _byte_pairs(words: Sequence[str]) -> tuple[Ints, Ints]:
    """Each pair of neighbouring bytes, with 0 before and after a word, and whose pair it is."""
    text = TOKEN_END.join(["", *words, ""])
    if text.count(TOKEN_END) > len(words) + 1:
        return _byte_pairs([word.replace(TOKEN_END, "\1") for word in words])
    data = np.frombuffer(text.encode(errors="surrogatepass"), np.uint8).astype(np.int64)
    return data[:-1] * 256 + data[1:], np.cumsum(data[:-1] == 0) - 1
