"""Rate limits on writes, joins and password attempts. Each process counts separately."""

import math
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from ipaddress import ip_network
from time import monotonic

from django.conf import settings
from django.http import HttpRequest

# Routes without a limit. "odds" writes nothing. The others must always work, and be anonymous.
UNCOUNTED = frozenset({"odds", "pause", "add-boundary"})
SWEEP_SECONDS = 60


class Throttled(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class RateLimiter:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(self, setting: str, message: str) -> None:
        self._setting, self._message = setting, message
        self._full_at: dict[Hashable, float] = {}
        self._swept = 0.0
        self._lock = threading.Lock()

    def take(self, key: Hashable, tokens: int = 1) -> None:
        if not (pace := getattr(settings, self._setting)):
            return
        at_once, each_minute = pace
        interval = 60 / each_minute
        with self._lock:
            now = monotonic()
            if now - self._swept > SWEEP_SECONDS:
                self._full_at = {each: at for each, at in self._full_at.items() if at > now}
                self._swept = now
            owed = max(self._full_at.get(key, now) - now, 0) + tokens * interval
            if (wait := round(owed - at_once * interval, 6)) > 0:
                raise Throttled(self._message, math.ceil(wait))
            self._full_at[key] = now + owed


writes = RateLimiter("WRITE_PACE", "This seat is sending too much too fast. Wait a moment.")
joins = RateLimiter(
    "JOIN_PACE",
    "Too many people have just joined from here. Wait a minute, or ask the GM for a new link.",
)
passwords = RateLimiter(
    "PASSWORD_PACE", "Too many wrong passwords or new accounts have come from here. Wait a minute."
)


def count_write(request: HttpRequest, seat_id: int) -> None:
    route = request.resolver_match
    if request.method == "POST" and route and route.url_name not in UNCOUNTED:
        writes.take(seat_id)


def count_password(request: HttpRequest, tries: int = 1) -> None:
    passwords.take(client_address(request), tries)


@contextmanager
def count_join(request: HttpRequest, invitation: str) -> Iterator[None]:
    """Count a join against the rate limit of its invitation and address, unless it fails."""
    key = (invitation, client_address(request))
    joins.take(key)
    try:
        yield
    except Exception:
        joins.take(key, -1)
        raise


def client_address(request: HttpRequest) -> str | None:
    """Return the client's IP address. For IPv6 it is the /64, which one household shares."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address:
        return address or None
    return str(ip_network((address, 64), strict=False).network_address)
