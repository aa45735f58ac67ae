"""Detects a missing or damaged database, and tells the host how to restore it."""

import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from toughluck.backups import pictures, retention
from toughluck.config import data_dir
from toughluck.database import schema
from toughluck.errors import CommandError, reason

AFRESH = "To start afresh, move the folder away or choose another with --data."
# SQLite errors that are caused by the environment, not by the file's contents.
_ENVIRONMENT_ERRORS = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY),
}


def record_database() -> None:
    """Record in the data folder whether its database is PostgreSQL."""
    marker = settings.DATA_FOLDER / data_dir.USES_POSTGRESQL
    if connection.vendor == "postgresql":
        marker.touch()
    else:
        marker.unlink(missing_ok=True)


def refuse_lost_database() -> None:
    """Refuse a database that is not the one that this data folder was used with."""
    if file := schema.sqlite_file():
        _check_sqlite(file)
    elif not schema.holds_anything():
        _check_empty_postgresql()


def _check_sqlite(file: Path) -> None:
    data = settings.DATA_FOLDER
    if _was_on_postgresql():
        raise _lost(
            f"{data} was last used with PostgreSQL. Set DATABASE_URL as it was then, "
            "or go on with SQLite from a backup."
        )
    if not schema.exists() and _was_used():
        raise _lost(
            f"A server has used {data}, but its database {file} is "
            f"{'empty' if file.exists() else 'missing'}. If it had a DATABASE_URL, set that again."
        )


def _was_on_postgresql() -> bool:
    if (settings.DATA_FOLDER / data_dir.USES_POSTGRESQL).exists():
        return True
    # Earlier releases left no marker, but their backups say where the rows were.
    newest = None if schema.holds_anything() else retention.newest()
    return bool(newest and newest.manifest.database == "postgresql")


def _check_empty_postgresql() -> None:
    data = settings.DATA_FOLDER
    empty = f"The database {connection.settings_dict['NAME']} in DATABASE_URL is empty"
    file = data / data_dir.SQLITE
    if file.exists() and file.stat().st_size and not (data / data_dir.USES_POSTGRESQL).exists():
        if _holds_games(file):
            move = (data / "move.zip", "--data", data)
            raise CommandError(
                f"{empty}, and the games of {data} are in {file.name}. Unset DATABASE_URL to use "
                f"them. To move them, run `{_command('backup', *move)}` without it, and then "
                f"`{_command('restore', *move, '--force')}` with it. {AFRESH}"
            )
        if not retention.newest():  # it was only tried out on SQLite
            return
    if not schema.exists() and _was_used():
        raise _lost(f"{empty}, but a server has used {data}. Check that it is the right database.")


def _was_used() -> bool:
    """Return whether a server has used this folder. An interrupted first start doesn't count."""
    data = settings.DATA_FOLDER
    signs = (data_dir.ADDRESS, data_dir.USES_POSTGRESQL)
    return bool(
        any((data / name).exists() for name in signs)
        or pictures.files_in(data)
        or retention.newest()
    )


def _holds_games(file: Path) -> bool:
    """Return whether an SQLite file has an account or a campaign. Assume that a damaged one has."""
    query = "SELECT 1 FROM auth_user UNION ALL SELECT 1 FROM campaigns_campaign LIMIT 1"
    try:
        with closing(sqlite3.connect(file)) as database:
            return bool(database.execute(query).fetchall())
    except sqlite3.Error as error:
        return error.sqlite_errorcode != sqlite3.SQLITE_ERROR  # which means no such table


def refuse_damaged_database() -> None:
    """Check the whole of an SQLite file, since starting reads only a few of its pages."""
    if schema.sqlite_file() and (damage := schema.first_damage()):
        raise _damaged(damage)


def unusable_sqlite(error: Exception) -> CommandError:
    """Return the error to show the host for an SQLite error that Django has wrapped."""
    if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF not in _ENVIRONMENT_ERRORS:
        return _damaged(reason(error))
    return CommandError(
        f"The database {schema.sqlite_file()} can't be used ({reason(error)}). Check that its "
        "disk has room, that it is yours to write to, and that no other program has it open."
    )


def _damaged(why: str) -> CommandError:
    return _lost(
        f"The database {schema.sqlite_file()} can't be used, because it is damaged ({why}). "
        "Don't copy another file over it."
    )


def _lost(fault: str) -> CommandError:
    return CommandError(f"{fault} {_how_to_restore()} {AFRESH}")


def _how_to_restore() -> str:
    data = settings.DATA_FOLDER
    newest = retention.newest()
    command = _command("restore", newest.path if newest else "FILE", "--data", data, "--force")
    same = ", with the same DATABASE_URL" if os.environ.get("DATABASE_URL") else ""
    if newest is None:
        return (
            f"There is no usable backup in {data / data_dir.BACKUPS}. "
            f"If you have one elsewhere, run `{command}`{same}."
        )
    taken = f"{newest.manifest.taken:%Y-%m-%d %H:%M} UTC"
    return f"To go back to the newest backup, of {taken}, run `{command}`{same}."


def _command(*arguments: str | Path) -> str:
    """Return a command line for the host. After `./run`, `toughluck` is not on the PATH."""
    program = ["toughluck"] if shutil.which("toughluck") else [sys.executable, "-m", "toughluck"]
    words = [*program, *map(str, arguments)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
