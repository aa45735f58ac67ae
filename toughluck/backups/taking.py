"""Takes a backup. It is written to a temporary file and renamed, so it is never seen incomplete."""

import os
import tempfile
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import msgspec
from django.conf import settings
from django.db import Error

from toughluck.backups import archive
from toughluck.backups.archive import Manifest
from toughluck.backups.pictures import PictureCopier
from toughluck.backups.progress import Progress
from toughluck.config import data_dir
from toughluck.errors import CommandError, reason

TEMP_SUFFIX = ".part"


class Unreadable(CommandError):
    """The backup failed because of the database, not because of its destination."""


def back_up(file: Path, progress: Progress) -> Manifest:
    file = Path(os.path.realpath(file))
    try:
        _check_destination(file)
        # mkstemp makes the file private (mode 0600).
        descriptor, draft = tempfile.mkstemp(TEMP_SUFFIX, f".{file.name[:60]}.", file.parent)
        try:
            with os.fdopen(descriptor, "wb") as out, ZipFile(out, "w") as zipped:
                manifest = _fill(zipped, progress)
            data_dir.flush(Path(draft))
            Path(draft).replace(file)
        finally:
            Path(draft).unlink(missing_ok=True)
        data_dir.flush(file.parent)
    except OSError as error:
        about = str(error.filename or TEMP_SUFFIX)
        culprit = "" if about.endswith(TEMP_SUFFIX) or about == str(file) else f" at {about}"
        raise CommandError(
            f"Can't write the backup {file}: {reason(error)}{culprit}. "
            "Check that its folder exists, is yours to write to and has room."
        ) from error
    except Error as error:
        raise Unreadable(
            f"The database can't be read ({reason(error)}). "
            "Try again, and if it is damaged, restore an earlier backup."
        ) from error
    return manifest


def _check_destination(file: Path) -> None:
    data = settings.DATA_FOLDER.resolve()
    if file.is_dir():
        raise CommandError(f"{file} is a folder. Name a file, such as {file / 'toughluck.zip'}.")
    if file.is_relative_to((data / data_dir.PICTURES).resolve()) or (
        file.parent in (data, data / data_dir.LOCKS) and file.suffix != ".zip"
    ):
        raise CommandError(
            f"{file} is among the server's own files. Choose a place outside {data}."
        )
    if file.exists():
        empty = file.is_file() and not file.stat().st_size
        if not (empty or archive.manifest_of(file)):
            raise CommandError(
                f"{file} exists and is not a backup. Choose another name, or remove it."
            )


def _fill(zipped: ZipFile, progress: Progress) -> Manifest:
    data = settings.DATA_FOLDER
    zipped.writestr(
        archive.new_member(data_dir.SECRET_KEY), (data / data_dir.SECRET_KEY).read_bytes()
    )
    copier, tables = PictureCopier(data, zipped, progress), {}
    with copier.with_snapshot() as snapshot:
        taken = datetime.now(UTC).replace(microsecond=0)
        progress.begin("Copying the database", sum(map(snapshot.count, snapshot.tables)))
        for table in snapshot.tables:
            member = archive.new_member(archive.member_for(table))
            with zipped.open(member, "w", force_zip64=True) as out:
                tables[table] = snapshot.write(table, out, progress)
    manifest = Manifest(
        format=archive.FORMAT,
        version=archive.VERSION,
        release=version("toughluck"),
        taken=taken,
        database=snapshot.vendor,
        migrations=snapshot.migrations,
        tables=tables,
        pictures=len(copier.copied),
    )
    text = msgspec.json.format(msgspec.json.encode(manifest))
    zipped.writestr(archive.new_member(archive.MANIFEST), text)
    return manifest
