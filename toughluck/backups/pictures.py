"""Copies the pictures into a backup while users may be adding, replacing and deleting them.

A picture's file is complete before a row refers to it, never changes, and is deleted only once no
row refers to it. So the files match a snapshot if none was added or deleted while it was being
opened.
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
    """Return the size of each picture, by its name in a backup."""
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


def _folder_mtimes(data: Path) -> dict[Path, int]:
    """Return each folder's mtime, which also reveals a file that was added and deleted again."""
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
            before = _folder_mtimes(self._data), files_in(self._data)
            with snapshot() as moment:
                files = files_in(self._data)
                self._copy(files)
                if unchanged := before == (_folder_mtimes(self._data), files):
                    for name in self.copied.keys() - files.keys():
                        self._forget(name)
                # If the files keep changing, keep all that were seen before or after the snapshot.
                if unchanged or attempt == ATTEMPTS:
                    yield moment
                    return

    def _copy(self, files: dict[str, int]) -> None:
        for name, size in files.items():
            if self.copied.get(name) == size:
                continue
            with suppress(FileNotFoundError), (self._data / name).open("rb") as picture:
                if name in self.copied:  # it was still being written
                    self._forget(name)
                with self._zip.open(archive.new_member(name, compressed=False), "w") as out:
                    shutil.copyfileobj(picture, out)
                self.copied[name] = picture.tell()
            self._progress.advance()

    def _forget(self, name: str) -> None:
        """Remove a member from the zip's directory. Its bytes stay in the file."""
        self._zip.filelist.remove(self._zip.NameToInfo.pop(name))
        del self.copied[name]
