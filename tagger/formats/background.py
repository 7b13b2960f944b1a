"""Running an iterator in a thread, ahead of the code that uses it."""

import queue
import threading
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

PAUSE_SECONDS = 0.2


def in_background(items: Iterable[T]) -> Iterator[T]:
    """Give each item as soon as it is ready, while the next is being made."""
    for group in groups_ready(items, most=1):
        yield from group


def groups_ready(items: Iterable[T], most: int) -> Iterator[list[T]]:
    """Give the items that have piled up, and an empty group whenever they stop coming.

    An error arrives in its turn. Unlike `select`, this can time a pipe on Windows too.
    """
    ready: queue.Queue[list[T] | BaseException | None] = queue.Queue(most)
    abandoned = threading.Event()

    def produce() -> None:
        try:
            for item in items:
                ready.put([item])
                if abandoned.is_set():
                    return
            ready.put(None)
        except BaseException as error:
            ready.put(error)

    threading.Thread(target=produce, daemon=True).start()
    try:
        while True:
            try:
                messages = [ready.get(timeout=PAUSE_SECONDS)]
            except queue.Empty:
                yield []
                messages = [ready.get()]
            messages += [ready.get() for _ in range(min(ready.qsize(), most - 1))]
            if group := [message[0] for message in messages if isinstance(message, list)]:
                yield group
            if messages[-1] is None:
                return
            if isinstance(messages[-1], BaseException):
                raise messages[-1]
    finally:
        abandoned.set()
        while not ready.empty():  # Free the thread if it is waiting for room.
            ready.get()
