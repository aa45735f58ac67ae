"""The progress of an export or an import, which its page polls by a token of its own making.

It is kept in a cache of files, which every process can read. The database would not do, since an
export runs in one read-only transaction.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.cache import caches
from django.core.cache.backends.base import DEFAULT_TIMEOUT
from msgspec import Struct, structs

from rules.refusal import Refusal

SECONDS_BETWEEN_WRITES = 0.25
REMEMBERED_SECONDS = 6 * 60 * 60  # whose an import is, and why a job failed
FAILED = "The server failed part of the way through. Its host's log says why."


class Progress(Struct, omit_defaults=True):
    """A stage with no `total` can't be counted. `url` is the page to open at the end, if any."""

    stage: str = ""
    done: int = 0
    total: int = 0
    finished: bool = False
    url: str = ""
    error: str = ""


def progress_of(token: str) -> Progress:
    """Return the latest report, which is empty if there has been none or it has expired."""
    return Progress(**caches["progress"].get(token, {}))


def remember_import(user_id: int, token: str) -> None:
    """Note whose import a token is for, so that their other pages can follow it."""
    with suppress(OSError):
        caches["progress"].set(f"import-{user_id}", token, REMEMBERED_SECONDS)


def forget_import(user_id: int) -> None:
    caches["progress"].delete(f"import-{user_id}")


def import_to_show(user_id: int) -> str:
    """Return the token of a user's import while it runs, and once more if it never finished."""
    token: str = caches["progress"].get(f"import-{user_id}", "")
    if token and not progress_of(token).stage:
        forget_import(user_id)
    return token


class Reporter:
    """Stores one job's progress. Without a token, it stores nothing."""

    def __init__(self, token: str = "") -> None:
        self._token, self._stage, self._next_write = token, "", 0.0

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        if stage != self._stage or time.monotonic() >= self._next_write:
            self._stage, self._next_write = stage, time.monotonic() + SECONDS_BETWEEN_WRITES
            self._write(Progress(stage, done, total))

    def finish(self, url: str = "") -> None:
        self._write(Progress(finished=True, url=url))

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._write(Progress(error=str(error) if isinstance(error, Refusal) else FAILED))
            raise

    def _write(self, progress: Progress) -> None:
        if self._token:
            with suppress(OSError):  # the job itself may need no room on this disk
                seconds = REMEMBERED_SECONDS if progress.error else DEFAULT_TIMEOUT
                caches["progress"].set(self._token, structs.asdict(progress), seconds)
