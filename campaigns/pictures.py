"""Converting uploaded pictures, and storing them in the data directory."""

import logging
import os
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.http import HttpRequest

from campaigns.picture_protocol import DAMAGED, KEEP, REFUSED, TOO_MUCH_WORK
from rules.refusal import Reason, Refusal

MOST_BYTES = 20 * 1024 * 1024
MOST_SECONDS = 60
PAGE_SIDE = 2000
PORTRAIT_SIDE = 480
# Limits for one campaign, low enough that its pictures fit in an archive.
MOST_PICTURES = 2_000
MOST_STORED_BYTES = 1024 * 1024 * 1024

TOO_HEAVY = "That file is over 20 MB. Choose a smaller picture."

_log = logging.getLogger(__name__)
_decoder_lock = threading.Lock()  # the largest takes about 350 MB to decode


def uploaded(request: HttpRequest, side: int) -> bytes:
    """Return the picture that a request uploads, converted."""
    if "picture" not in request.FILES:
        raise Refusal(Reason.INVALID, "Choose a picture first.")
    file = request.FILES.getlist("picture")[0].file
    assert file
    return convert_upload(file, side)


def convert_upload(file: IO[bytes], side: int) -> bytes:
    """Return an upload as a WebP of at most `side` pixels each way, from its first frame."""
    with _decoder_lock:
        file.seek(0)
        return _run_decoder(file.read(MOST_BYTES + 1), str(side))


def convert_imported(content: bytes, side: int) -> bytes:
    """Return an imported picture, converted only if it is not already in our format.

    This way, exporting and importing a picture loses no quality.
    """
    with _decoder_lock:
        return _run_decoder(content, str(side), KEEP)


def _run_decoder(content: bytes, *arguments: str) -> bytes:
    if not content:
        raise Refusal(Reason.INVALID, "That file is empty.")
    if len(content) > MOST_BYTES:
        raise Refusal(Reason.INVALID, TOO_HEAVY)
    command = [sys.executable, "-m", "campaigns.picture_decoder", *arguments]
    try:
        done = subprocess.run(
            command,
            input=content,
            capture_output=True,
            timeout=MOST_SECONDS,
            check=False,
            cwd=Path(__file__).parents[1],
        )
    except subprocess.TimeoutExpired as error:
        raise Refusal(Reason.INVALID, TOO_MUCH_WORK) from error
    if done.returncode == REFUSED:
        raise Refusal(Reason.INVALID, done.stdout.decode())
    if done.returncode:
        _log.warning("Decoding a picture ended with %s: %r", done.returncode, done.stderr[-1000:])
        raise Refusal(Reason.INVALID, DAMAGED)
    return done.stdout


def _folder(campaign_id: int) -> Path:
    folder: Path = settings.DATA_FOLDER / "pictures" / str(campaign_id)
    return folder


def path_of(campaign_id: int, name: str) -> Path:
    return _folder(campaign_id) / f"{name}.webp"


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as out:
        out.write(content)
        out.flush()
        os.fsync(out.fileno())


def stored_sizes(campaign_id: int) -> list[int]:
    """Return the size in bytes of each of a campaign's pictures."""
    sizes = []
    for path in _folder(campaign_id).glob("*.webp"):
        with suppress(FileNotFoundError):  # it was replaced just now
            sizes.append(path.stat().st_size)
    return sizes


def _demand_room(campaign_id: int, size: int) -> None:
    sizes = stored_sizes(campaign_id)
    if len(sizes) >= MOST_PICTURES or sum(sizes) + size > MOST_STORED_BYTES:
        raise Refusal(
            Reason.LIMIT,
            f"A campaign holds {MOST_PICTURES:,} pictures, of {MOST_STORED_BYTES >> 30} GiB in "
            "all. Remove some first.",
        )


@contextmanager
def saving(campaign_id: int, content: bytes | None) -> Iterator[str]:
    """Write a picture to disk and yield its name. Delete the file if the block raises."""
    if content is None:
        yield ""
        return
    name = secrets.token_hex(16)
    path = path_of(campaign_id, name)
    try:
        _demand_room(campaign_id, len(content))
        write(path, content)
        yield name
    except BaseException as error:
        # If the connection to PostgreSQL was lost, the commit may have succeeded. Keep the file.
        if connection.vendor == "sqlite" or not isinstance(error, OperationalError):
            path.unlink(missing_ok=True)
        raise


def discard_later(campaign_id: int, name: str) -> None:
    """Delete a picture's file after the current transaction commits."""
    if name:
        transaction.on_commit(partial(path_of(campaign_id, name).unlink, missing_ok=True))


def discard_all(campaign_id: int) -> None:
    shutil.rmtree(_folder(campaign_id), ignore_errors=True)
