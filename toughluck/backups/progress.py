"""Progress output for long commands. Nothing is printed for short ones."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self, TextIO

QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.2
LOG_SECONDS = 3.0


class Progress:
    """A progress indicator. It redraws one line on a terminal, and otherwise logs periodically."""

    def __init__(
        self, out: TextIO | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._out, self._clock = out, clock
        self._due = clock() + QUIET_SECONDS
        self._step, self._done, self._total = "", 0, 0
        self._drawn = 0

    @classmethod
    @contextmanager
    def on_terminal(cls) -> Iterator[Self]:
        progress = cls(sys.stderr)
        try:
            yield progress
        finally:
            progress._draw("")

    def begin(self, step: str, total: int = 0) -> None:
        self._step, self._done, self._total = step, 0, total
        self.advance(0)

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if self._out is None or self._clock() < self._due:
            return
        line = f"{self._step}..."
        if self._total:
            line = f"{self._step}: {min(100, 100 * self._done // self._total)}%"
        if self._out.isatty():
            self._draw(line)
            self._due = self._clock() + REDRAW_SECONDS
        else:
            print(line, file=self._out, flush=True)
            self._due = self._clock() + LOG_SECONDS

    def _draw(self, line: str) -> None:
        if line or self._drawn:
            print(line.ljust(self._drawn), end="\r", file=self._out, flush=True)
        self._drawn = len(line)
