"""Recognises a full disk or an unreachable database, and shows an error page for it.

No recovery is needed here: the transaction has rolled back, and the next request reconnects.
"""

import errno
import logging
import sqlite3
from enum import Enum
from pathlib import Path

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.web.middleware import error_page

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


class Outage(Enum):
    FULL_DISK = (
        507,
        "The server's disk is full",
        "The server's disk is full, or can't be written. Ask the host for room, then try again.",
    )
    NO_DATABASE = (
        503,
        "The database is not answering",
        "The server can't reach its database. Try again soon, and tell the host if it lasts.",
    )

    def response(self, request: HttpRequest, cause: object) -> HttpResponse:
        """Log the cause for the host, and return the error page."""
        status, title, sentence = self.value
        logger.error("%s: %s", title, " ".join(str(cause).split()))
        return error_page(request, status, title, sentence, retry_after=RETRY_SECONDS)


_SQLITE_OUTAGES = {
    sqlite3.SQLITE_FULL: Outage.FULL_DISK,
    sqlite3.SQLITE_IOERR: Outage.FULL_DISK,
    sqlite3.SQLITE_READONLY: Outage.FULL_DISK,
    sqlite3.SQLITE_BUSY: Outage.NO_DATABASE,
    sqlite3.SQLITE_CANTOPEN: Outage.NO_DATABASE,
    sqlite3.SQLITE_CORRUPT: Outage.NO_DATABASE,
    sqlite3.SQLITE_NOTADB: Outage.NO_DATABASE,
}
_POSTGRES_DISK_FULL = "53100"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def response_for(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """Return the outage page if an outage is anywhere in the error's chain of causes, else None."""
    while error:
        if outage := _outage_in(error):
            return outage.response(request, error)
        error = error.__cause__ or error.__context__
    return None


def _outage_in(error: BaseException) -> Outage | None:
    match error:
        case OperationalError() | InterfaceError() if connection.vendor == "postgresql":
            full = getattr(error.__cause__, "sqlstate", None) == _POSTGRES_DISK_FULL
            return Outage.FULL_DISK if full else Outage.NO_DATABASE
        case sqlite3.Error(sqlite_errorcode=code):
            return _SQLITE_OUTAGES.get(code & 0xFF)  # the low byte is the primary result code
        case OSError() if error.errno in _NO_ROOM:
            return Outage.FULL_DISK
    return None


class OutageMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        # SQLite would go on writing to a file that has been deleted, or start an empty one.
        file = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite" and not Path(file).exists():
            return Outage.NO_DATABASE.response(request, f"{file} is gone")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return response_for(request, error)
