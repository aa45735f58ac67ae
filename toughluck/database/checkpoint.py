"""Checkpoints SQLite's write-ahead log at exit, so that the database file holds everything.

This module also runs as a script, so it imports only the standard library.
"""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

BUSY_SECONDS = 0.25


def before_exit(file: Path | None) -> None:
    """Checkpoint the database, if there is a file. This may end the process, with status 0."""
    if file is None or _checkpoint(file):
        return
    if os.name == "posix":
        # A thread that is still reading, as for an export or the daily backup, keeps later commits
        # from being checkpointed. Replacing the process is the only way to end it.
        os.execv(sys.executable, [sys.executable, "-I", __file__, str(file)])
    _warn(file)


def _checkpoint(file: Path) -> bool:
    """Checkpoint, and return whether every commit is now in the database file."""
    try:
        if not file.stat().st_size:  # SQLite would delete the log of an empty file
            return False
        with closing(sqlite3.connect(file, timeout=BUSY_SECONDS)) as database:
            database.execute("PRAGMA fullfsync=ON")
            busy, logged, moved = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except FileNotFoundError:
        return True
    except (OSError, sqlite3.Error):
        return False
    return bool(not busy or 0 <= logged == moved)


def _warn(file: Path) -> None:
    print(
        f"toughluck: The latest changes are still in {file}-wal, because the database is busy or "
        "can't be written. Keep that file beside it, and make copies with `toughluck backup`.",
        file=sys.stderr,
    )


if __name__ == "__main__" and not _checkpoint(Path(sys.argv[1])):
    _warn(Path(sys.argv[1]))
