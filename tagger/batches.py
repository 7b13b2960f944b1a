"""Cuts work into batches of bounded size, and spreads them over threads."""

import math
import os
import threading
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import TypeVar

from tagger.errors import UsageError
from tagger.inputs import check_length

T = TypeVar("T")
R = TypeVar("R")

WORTH_A_THREAD = 5_000  # tokens
WORKER = "tagger-worker"
MOST_THREADS = 4  # more would only queue for the interpreter's lock


def slices(sentences: Sequence[Sequence[str]], tokens: int) -> list[slice]:
    """Runs of whole sentences, of about that many tokens or less, that share out evenly."""
    ends = list(accumulate(map(len, sentences)))
    if ends and ends[-1] > WORTH_A_THREAD:
        threads = thread_count()
        rounds = math.ceil(ends[-1] / (threads * tokens))
        tokens = math.ceil(ends[-1] / (threads * rounds))
    cuts = [0]
    while cuts[-1] < len(ends):
        done = ends[cuts[-1] - 1] if cuts[-1] else 0
        last = min(bisect_left(ends, done + tokens, cuts[-1]), len(ends) - 1)
        check_length(len(sentences[last]))  # a sentence past the limit always ends its batch
        cuts.append(last + 1)
    return [slice(*pair) for pair in pairwise(cuts)]


def gather(sentences: Iterable[list[T]], tokens: int) -> Iterator[list[list[T]]]:
    """The same for a stream."""
    batch, size = [], 0
    for sentence in sentences:
        batch.append(sentence)
        size += len(sentence)
        if size >= tokens:
            check_length(len(sentence))
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def thread_count() -> int:
    if threading.current_thread().name.startswith(WORKER):
        return 1  # the work is spread already
    given = os.environ.get("TAGGER_THREADS")
    if not given:
        return min(os.cpu_count() or 1, MOST_THREADS)
    if not given.isdecimal() or int(given) < 1:
        raise UsageError(f"TAGGER_THREADS must be a whole number from 1 up, not {given!r}")
    return int(given)


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map`, in order, a few items ahead. No thread outlives it, so forking is safe."""
    items = iter(items)
    first = list(islice(items, 2))
    threads = thread_count() if len(first) > 1 else 1
    if threads == 1:
        yield from map(work, first)
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads, WORKER) as pool:
        pending = deque(pool.submit(work, item) for item in first)
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
