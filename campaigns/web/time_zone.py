"""The browser's time zone."""

import re
from contextlib import suppress
from datetime import tzinfo
from zoneinfo import ZoneInfo

from django.http import HttpRequest

ZONE_COOKIE = "toughluck_zone"
_ZONE_NAME = re.compile(r"[A-Z][\w+-]*(/[A-Z][\w+-]*){0,2}", re.ASCII)


def zone_of(request: HttpRequest) -> tzinfo:
    """The browser's, as any page of a table has left it."""
    name = request.COOKIES.get(ZONE_COOKIE, "")
    # ZoneInfo takes a name for a path or a package, and fails in as many ways as those can.
    if _ZONE_NAME.fullmatch(name):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    return ZoneInfo("UTC")
