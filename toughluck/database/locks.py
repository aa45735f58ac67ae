"""Inter-process locks on the data. A lock is released when its process ends, even by a crash."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum, auto

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections

from toughluck.config import data_dir
from toughluck.errors import CommandError, reason

ADVISORY_KEY = int.from_bytes(b"ToughLck")
BUSY_TIMEOUT_SECONDS = 0.25  # short, because Ctrl-C is handled only between attempts


class Lock(StrEnum):
    USE = auto()  # shared by servers and commands; a restore has it alone
    SERVER = auto()  # the one server that SQLite allows
    START = auto()  # servers take turns to see whether there is anything to migrate
    SCHEMA = auto()  # shared by backups; a migration has it alone
    DAILY = auto()  # whichever server takes today's backup


class LockBusy(CommandError):
    """Another process holds the lock."""


@contextmanager
def held(lock: Lock, *, shared: bool = False, busy_message: str | None = None) -> Iterator[None]:
    """Hold a lock, waiting if necessary.

    With `busy_message`, raise `LockBusy` with that message instead of waiting.
    """
    # The lock is an empty SQLite file, which gives shared and exclusive locks on every system.
    path = settings.DATA_FOLDER / data_dir.LOCKS / lock
    with ExitStack() as stack:
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            file = sqlite3.connect(path, timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None)
            stack.callback(file.close)
            while not _take(file, shared):
                if busy_message is not None:
                    raise LockBusy(busy_message)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(
                f"Can't lock {path} ({reason(error)}). "
                "The data folder must be yours to write to, on a drive that has file locks."
            ) from error
        yield


def _take(file: sqlite3.Connection, shared: bool) -> bool:
    try:
        file.execute("PRAGMA journal_mode=OFF")  # so that locking writes nothing, even a journal
        file.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        file.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        file.rollback()
        return False
    return True


@contextmanager
def shared_access() -> Iterator[None]:
    """Hold the shared lock, which excludes a restore. Refuse data that is half restored."""
    data = settings.DATA_FOLDER
    restoring = f"A backup is being restored into {data}. Try again when that has finished."
    with held(Lock.USE, shared=True, busy_message=restoring):
        if (data / data_dir.HALF_RESTORED).exists():
            raise CommandError(f"A restore into {data} was cut short. Run it again, with --force.")
        with _advisory_lock("pg_try_advisory_lock_shared", restoring):
            yield


@contextmanager
def exclusive_access() -> Iterator[None]:
    """Hold the exclusive lock that a restore needs, or raise `LockBusy`."""
    advice = "Stop it, and restore again."
    here = f"A server or another command is using {settings.DATA_FOLDER}. {advice}"
    there = f"A server with another data folder is using the database in DATABASE_URL. {advice}"
    with held(Lock.USE, busy_message=here), _advisory_lock("pg_try_advisory_lock", there):
        yield


@contextmanager
def _advisory_lock(function: str, busy_message: str) -> Iterator[None]:
    """Hold a PostgreSQL advisory lock, since several data folders may share one database."""
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as own:
        with own.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [ADVISORY_KEY])
            if not cursor.fetchone()[0]:
                raise LockBusy(busy_message)
        yield
