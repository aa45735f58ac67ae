"""The browser's time zone."""

import re
from contextlib import suppress
from datetime import tzinfo
from zoneinfo import ZoneInfo

from django.http import HttpRequest

ZONE_COOKIE = "toughluck_zone"
_ZONE_NAME = re.compile(r"[A-Z][\w+-]*(/[A-Z][\w+-]*){0,2}", re.ASCII)


def zone_of(request: HttpRequest) -> tzinfo:
    """Return the time zone in the cookie that a campaign's pages set, or else UTC."""
    name = request.COOKIES.get(ZONE_COOKIE, "")
    # Check the name first: ZoneInfo treats it as a path or package, which can fail in many ways.
    if _ZONE_NAME.fullmatch(name):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    return ZoneInfo("UTC")
