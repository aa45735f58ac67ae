"""Replacing several files and folders as one: all of them, or none."""

import os
import shutil
import signal
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from toughluck.config import data_dir


class Swap:
    """Each new thing is made beside the old one, so that moving it in is a rename."""

    def __init__(self, targets: Iterable[Path], marker: Path) -> None:
        self._targets = [Path(os.path.realpath(target)) for target in targets]
        self._marker = marker
        self._moved: list[tuple[Path, Path]] = []
        self._marked = False
        self._signals = ExitStack()

    def __enter__(self) -> Self:
        self._sweep("new", "old")  # those of a process that was killed
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        """A failure, even after `move_in`, puts everything back."""
        with self._signals:
            if failure:
                for source, destination in reversed(self._moved):
                    destination.rename(source)
            if self._marked or not failure:
                self._marker.unlink(missing_ok=True)
                data_dir.flush(self._marker.parent)
            self._sweep("new", "old")

    @staticmethod
    def draft_of(target: Path) -> Path:
        """A target whose draft is never made is only removed."""
        return _beside(Path(os.path.realpath(target)), "new")

    def move_in(self) -> None:
        for signal_number in (signal.SIGINT, signal.SIGTERM):  # it is too late to stop
            before = signal.signal(signal_number, signal.SIG_IGN)
            self._signals.callback(signal.signal, signal_number, before)
        # What a power cut leaves from here on is a mixture, which no server may start on.
        if not self._marker.exists():
            self._marker.touch()
            self._marked = True
        data_dir.flush(self._marker.parent)
        for target in self._targets:
            self._move(target, _beside(target, "old"))
            self._move(_beside(target, "new"), target)
            data_dir.flush(target.parent)

    def _move(self, source: Path, destination: Path) -> None:
        if source.exists():
            source.rename(destination)
            self._moved.append((source, destination))

    def _sweep(self, *ages: str) -> None:
        for path in (_beside(target, age) for target in self._targets for age in ages):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                with suppress(OSError):
                    path.unlink()


def _beside(target: Path, age: str) -> Path:
    # The prefix keeps a database and its "-wal" file together.
    return target.with_name(f".{age}-{target.name}")
