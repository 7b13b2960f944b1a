"""Running an iterator in a thread, ahead of the code that uses it."""

import queue
import threading
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

PAUSE_SECONDS = 0.2


def in_background(items: Iterable[T], on_pause: Iterable[T] = ()) -> Iterator[T]:
    """Give each item as soon as it is ready, and `on_pause` whenever one is slow to come.

    An error arrives in its turn. Unlike `select`, this can time a pipe on Windows too.
    """
    ready: queue.Queue[tuple[T] | BaseException | None] = queue.Queue(maxsize=2)
    abandoned = threading.Event()

    def produce() -> None:
        try:
            for item in items:
                ready.put((item,))
                if abandoned.is_set():
                    return
            ready.put(None)
        except BaseException as error:
            ready.put(error)

    threading.Thread(target=produce, daemon=True).start()
    try:
        while True:
            try:
                message = ready.get(timeout=PAUSE_SECONDS)
            except queue.Empty:
                yield from on_pause
                message = ready.get()
            if message is None:
                return
            if isinstance(message, BaseException):
                raise message
            yield message[0]
    finally:
        abandoned.set()
        while not ready.empty():  # Free the thread if it is waiting for room.
            ready.get()
