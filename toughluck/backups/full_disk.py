"""Reads an SQLite database on a full disk, where SQLite can't create its WAL index file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from toughluck.backups.taking import TEMP_SUFFIX
from toughluck.database import schema
from toughluck.errors import CommandError, reason

_NO_ROOM = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


@contextmanager
def readable(elsewhere: Path) -> Iterator[None]:
    """Use a copy of the database in `elsewhere`, if a full disk keeps it from opening."""
    file = schema.sqlite_file()
    if file is None or not _lacks_room(file):
        yield
        return
    with ExitStack() as stack:
        try:
            scratch = stack.enter_context(TemporaryDirectory(TEMP_SUFFIX, ".toughluck-", elsewhere))
            source = stack.enter_context(closing(sqlite3.connect(file)))
            # This keeps the index in memory, and other processes out until the backup is done.
            source.execute("PRAGMA locking_mode=EXCLUSIVE")
            source.execute("SELECT count(*) FROM sqlite_master")  # `backup` would wait for ever
            with closing(sqlite3.connect(copy := Path(scratch, file.name))) as target:
                source.backup(target)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(
                f"The disk of {file} is full or failing, and the database can't be copied to "
                f"{elsewhere} ({reason(error)}). Back up to a folder on another disk that has room."
            ) from error
        with schema.using_sqlite_file(copy):
            yield


def _lacks_room(file: Path) -> bool:
    if not (file.exists() and file.stat().st_size):
        return False
    try:
        # Bypass Django, whose connection keeps its lock when it fails to open.
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF in _NO_ROOM
    return False
