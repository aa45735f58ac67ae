"""Replaces several files and folders atomically."""

import os
import shutil
import signal
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from toughluck.config import data_dir


class Swap:
    """A replacement of `targets`. Each new file is staged beside the old one, then renamed."""

    def __init__(self, targets: Iterable[Path], marker: Path) -> None:
        self._targets = [Path(os.path.realpath(target)) for target in targets]
        self._marker = marker
        self._moved: list[tuple[Path, Path]] = []
        self._marked = False
        self._signals = ExitStack()

    def __enter__(self) -> Self:
        self._remove_leftovers()  # left by a process that was killed
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        """Clean up, and roll back on any failure, even one after `move_in`."""
        with self._signals:
            if failure:
                for source, destination in reversed(self._moved):
                    destination.rename(source)
            if self._marked or not failure:
                self._marker.unlink(missing_ok=True)
                data_dir.flush(self._marker.parent)
            self._remove_leftovers()

    @staticmethod
    def staging_path(target: Path) -> Path:
        """Return where to stage a target's replacement. A target that has none is just removed."""
        return _beside(Path(os.path.realpath(target)), "new")

    def move_in(self) -> None:
        for signal_number in (signal.SIGINT, signal.SIGTERM):  # it is too late to stop
            before = signal.signal(signal_number, signal.SIG_IGN)
            self._signals.callback(signal.signal, signal_number, before)
        # A power cut from here on leaves old and new files mixed. The marker keeps a server from
        # starting on them.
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

    def _remove_leftovers(self) -> None:
        for path in (
            _beside(target, label) for target in self._targets for label in ("new", "old")
        ):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                with suppress(OSError):
                    path.unlink()


def _beside(target: Path, label: str) -> Path:
    # The prefix keeps a database and its "-wal" file together.
    return target.with_name(f".{label}-{target.name}")
