"""The data folder, and the secret key that lives in it."""

import errno
import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

ADDRESS = "address"  # holds the URL last served, from which commands build their links
SQLITE = "toughluck.sqlite3"
USES_POSTGRESQL = "uses-postgresql"  # an empty marker file, used to detect a missing DATABASE_URL
SECRET_KEY = "secret-key"
PICTURES = "pictures"
BACKUPS = "backups"
LOCKS = "locks"
HALF_RESTORED = "half-restored"  # a file that exists only while a restore swaps old for new


def data_folder(given: Path | None = None) -> Path:
    chosen = given or os.environ.get("TOUGHLUCK_DATA")
    # Path.expanduser raises for an unknown "~name". This leaves it unchanged, as a shell does.
    path = os.path.expanduser(chosen or platformdirs.user_data_dir("toughluck"))  # noqa: PTH111
    return Path(path).absolute()


def prepare(folder: Path) -> str:
    """Make sure that the folder exists and has a secret key; return the key."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / SECRET_KEY
    if path.exists() and (key := _read_key(path)):
        return key  # without writing, so that a backup can be taken from a full disk
    # Write a temporary file and move it, so that a crash can't leave half a key.
    descriptor, draft = tempfile.mkstemp(dir=folder, prefix=".secret-key")
    with os.fdopen(descriptor, "w") as file:
        file.write(secrets.token_urlsafe(50))
    with suppress(OSError):  # of servers that start together, the first to link it wins
        path.hardlink_to(draft)
    if path.exists() and _read_key(path):
        Path(draft).unlink()
    else:
        Path(draft).replace(path)
    return _read_key(path)


def _read_key(path: Path) -> str:
    return path.read_text("latin-1").strip()  # any bytes will do, should a host write their own


def flush(path: Path) -> None:
    """Sync a file or a folder's entries to disk, so that they survive a power cut."""
    with suppress(PermissionError):  # Windows can't open a folder
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
                import fcntl

                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY):  # some drives can't
                raise
        finally:
            os.close(descriptor)
