"""A bounded sketch of the training sentences, by which evaluation notices them in test data."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tagger.arrays import Ints

SIZE = 32_768
SHORTEST = 8  # tokens; shorter sentences recur in unrelated text


class Sketch(NamedTuple):
    """The smallest hashes of the long sentences: all of them, or else a uniform sample."""

    hashes: Ints = np.zeros(0, np.int64)

    def plus(self, sentences: Iterable[Sequence[str]]) -> "Sketch":
        return Sketch(np.union1d(self.hashes, _hashes(sentences))[:SIZE])

    def overlap(self, sentences: Iterable[Sequence[str]]) -> tuple[int, int]:
        """How many of the sentences were trained on, out of how many the sketch can judge."""
        hashes = _hashes(sentences)
        if len(self.hashes) == SIZE:
            hashes = hashes[hashes <= self.hashes[-1]]
        return int(np.isin(hashes, self.hashes).sum()), len(hashes)


def _hashes(sentences: Iterable[Sequence[str]]) -> Ints:
    texts = (" ".join(words) for words in sentences if len(words) >= SHORTEST)
    return np.fromiter((zlib.crc32(t.encode(errors="surrogatepass")) for t in texts), np.int64)
