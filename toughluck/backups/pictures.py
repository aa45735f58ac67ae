"""Copying the pictures into a backup while people add, replace and delete them.

A picture's file is whole before a row names it, never changes afterwards, and is deleted only
after no row names it. So the files cover a snapshot if none came or went while it was opened.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

from toughluck.backups import archive
from toughluck.backups.progress import Progress
from toughluck.backups.snapshot import Snapshot, snapshot
from toughluck.config.data_dir import PICTURES

ATTEMPTS = 5


def files_in(data: Path) -> dict[str, int]:
    """The size of each picture, by its name in a backup."""
    sizes = {}
    for where, names in _folders(data):
        prefix = where.relative_to(data).as_posix()
        for name in names:
            if archive.is_picture(f"{prefix}/{name}"):
                with suppress(FileNotFoundError):
                    sizes[f"{prefix}/{name}"] = (where / name).stat().st_size
    return sizes


def _folders(data: Path) -> Iterator[tuple[Path, list[str]]]:
    def unless_deleted(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    for where, _, names in os.walk(data / PICTURES, onerror=unless_deleted, followlinks=True):
        yield Path(where), names


def _last_changes(data: Path) -> dict[Path, int]:
    """A folder's time also tells of a file that has come and gone again."""
    times = {}
    for where, _ in _folders(data):
        with suppress(FileNotFoundError):
            times[where] = where.stat().st_mtime_ns
    return times


class PictureCopier:
    def __init__(self, data: Path, zipped: ZipFile, progress: Progress) -> None:
        self._data, self._zip, self._progress = data, zipped, progress
        self.copied: dict[str, int] = {}

    @contextmanager
    def with_snapshot(self) -> Iterator[Snapshot]:
        """Yield a snapshot, once every picture that it names has been copied."""
        files = files_in(self._data)
        self._progress.begin("Copying pictures", len(files))
        self._copy(files)
        for attempt in range(1, ATTEMPTS + 1):
            before = _last_changes(self._data), files_in(self._data)
            with snapshot() as moment:
                files = files_in(self._data)
                self._copy(files)
                if still := before == (_last_changes(self._data), files):
                    for name in self.copied.keys() - files.keys():
                        self._forget(name)
                # If they never hold still, all that was seen before or after the moment stays in.
                if still or attempt == ATTEMPTS:
                    yield moment
                    return

    def _copy(self, files: dict[str, int]) -> None:
        for name, size in files.items():
            if self.copied.get(name) == size:
                continue
            with suppress(FileNotFoundError), (self._data / name).open("rb") as picture:
                if name in self.copied:  # it was still being written
                    self._forget(name)
                with self._zip.open(archive.new_member(name, packed=False), "w") as out:
                    shutil.copyfileobj(picture, out)
                self.copied[name] = picture.tell()
            self._progress.advance()

    def _forget(self, name: str) -> None:
        """Its bytes stay in the zip, but the zip's directory no longer lists them."""
        self._zip.filelist.remove(self._zip.NameToInfo.pop(name))
        del self.copied[name]
