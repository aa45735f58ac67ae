"""The data folder, and the secret key that lives in it."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

ADDRESS = "address"  # a file that says where the folder was last served, for links made without it


def data_folder(given: Path | None = None) -> Path:
    chosen = given or os.environ.get("TOUGHLUCK_DATA")
    # Path's own expanduser raises at a "~name" that is nobody's; this leaves it, as a shell does.
    path = os.path.expanduser(chosen or platformdirs.user_data_dir("toughluck"))  # noqa: PTH111
    return Path(path).absolute()


def prepare(folder: Path) -> str:
    """Make sure that the folder exists, can be written and has a secret key; return the key."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / "secret-key"
    # Written aside and then moved, so that a crash can't leave half a key.
    descriptor, draft = tempfile.mkstemp(dir=folder, prefix=".secret-key")
    with os.fdopen(descriptor, "w") as file:
        file.write(secrets.token_urlsafe(50))
    if path.exists() and _read_key(path):
        Path(draft).unlink()
    else:
        Path(draft).replace(path)
    return _read_key(path)


def _read_key(path: Path) -> str:
    return path.read_text("latin-1").strip()  # any bytes will do, should a host write their own
