"""Automatic backups in the data folder's `backups/`, and how many of them are kept."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from toughluck.backups import archive, taking
from toughluck.backups.progress import Progress
from toughluck.config import data_dir
from toughluck.database import schema
from toughluck.errors import CommandError, reason

DAILY = "daily"
BEFORE_UPGRADE = "before-upgrade"
BEFORE_RESTORE = "before-restore"
MOST = {DAILY: 5, BEFORE_UPGRADE: 3}


class StoredBackup(NamedTuple):
    path: Path
    manifest: archive.Manifest


def newest() -> StoredBackup | None:
    """Return the latest backup that is intact, is not empty and can be restored by this release."""
    files = sorted(_folder().glob("*.zip"), reverse=True)
    found = [
        StoredBackup(file, manifest) for file in files if (manifest := archive.manifest_of(file))
    ]
    for kept in sorted(found, key=lambda each: each.manifest.taken, reverse=True):
        filled = {name for name, table in kept.manifest.tables.items() if table.rows}
        if filled - schema.BOOKKEEPING and not schema.first_unknown(kept.manifest.migrations):
            with suppress(CommandError), archive.opened(kept.path) as backup:
                backup.check(Progress())
                return kept
    return None


def keep_daily() -> None:
    file = _folder() / f"{DAILY}-{datetime.now(UTC):%Y-%m-%d}.zip"
    if not file.exists() and schema.holds_anything():
        _prepare_folder(DAILY)
        taking.back_up(file, Progress())
        prune(DAILY, file)


def keep_before_upgrade(progress: Progress) -> Path:
    _prepare_folder(BEFORE_UPGRADE)
    earlier, file = _backups_of(BEFORE_UPGRADE), _new_name(BEFORE_UPGRADE, ".zip")
    manifest = taking.back_up(file, progress)
    # An upgrade that fails at every start would otherwise fill the disk with the same backup.
    last = archive.manifest_of(earlier[-1]) if earlier else None
    if last and (last.migrations, last.tables) == (manifest.migrations, manifest.tables):
        with suppress(OSError):
            earlier[-1].unlink()
    return file


def keep_before_restore(progress: Progress) -> Path:
    _prepare_folder(BEFORE_RESTORE)
    file = _new_name(BEFORE_RESTORE, ".zip")
    taking.back_up(file, progress)
    return file


def copy_raw_files(paths: Iterable[Path]) -> Path:
    """Copy the files of a database that is too damaged to back up, for manual recovery."""
    _prepare_folder(BEFORE_RESTORE)
    copy = _new_name(BEFORE_RESTORE, "")
    copy.mkdir(mode=0o700)
    try:
        for path in filter(Path.exists, paths):
            if path.is_dir():
                shutil.copytree(path, copy / path.name)
            else:
                shutil.copyfile(path, copy / path.name)
        for path in (*copy.rglob("*"), copy, copy.parent):
            data_dir.flush(path)
    except BaseException:
        shutil.rmtree(copy, ignore_errors=True)
        raise
    return copy


def prune(kind: str, latest: Path) -> None:
    """Delete a kind's oldest backups. `latest` stays even if a wrong clock named others later."""
    others = [file for file in _backups_of(kind) if file != latest]
    for file in others[::-1][MOST[kind] - 1 :]:
        with suppress(OSError):  # failing to delete one should not stop the server
            file.unlink()


def _folder() -> Path:
    data: Path = settings.DATA_FOLDER
    return data / data_dir.BACKUPS


def _backups_of(kind: str) -> list[Path]:
    """Return a kind's backups, oldest first, leaving out any that the host has renamed."""
    ours = re.compile(rf"{kind}-(\d{{4}}-\d\d-\d\d)(-\d{{6}}(-\d+)?)?")
    files = [file for file in _folder().glob("*.zip") if ours.fullmatch(file.stem)]
    return sorted(files, key=lambda file: file.stem)


def _new_name(kind: str, suffix: str) -> Path:
    stem = f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    return next(path for name in names if not (path := _folder() / name).exists())


def _prepare_folder(kind: str) -> None:
    """Create the backups folder, and delete this kind's leftover temporary files.

    Each kind is taken under a lock, so any such file is from a process that was killed.
    """
    try:
        _folder().mkdir(mode=0o700, exist_ok=True)
        for draft in _folder().glob(f".{kind}-*{taking.TEMP_SUFFIX}"):
            draft.unlink()
    except OSError as error:
        raise CommandError(
            f"Can't keep backups in {_folder()}: {reason(error)}. "
            "Make it a folder that is yours to write to and has room."
        ) from error
