"""Notes and a progress bar on standard error."""

import shutil
import sys
import time

QUIET_SECONDS = 0.5  # Work that is over sooner shows no bar.
BAR_WIDTH = 24


def note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)


class ProgressBar:
    """Call it with the share done. It shows only on a terminal, and clears itself at 1.

    It is one plain line, so that starting it imports nothing and it can sit beside other output.
    """

    def __init__(self, label: str) -> None:
        self._label = "".join(filter(str.isprintable, label))
        self._due = time.monotonic() + QUIET_SECONDS
        self._shown = 0

    def __call__(self, share: float) -> None:
        if share >= 1:
            self._draw("")
        elif time.monotonic() >= self._due and sys.stderr.isatty():
            self._due = time.monotonic() + 0.1
            bar = "#" * int(share * BAR_WIDTH)
            line = f"[{bar:<{BAR_WIDTH}}] {share:4.0%} {self._label}"
            self._draw(line[: shutil.get_terminal_size().columns - 1])

    def _draw(self, line: str) -> None:
        if line or self._shown:
            print(f"\r{line:<{self._shown}}\r", end="", file=sys.stderr, flush=True)
            self._shown = len(line)
