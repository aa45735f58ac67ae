"""Rendering a page of a campaign, with its menu and its pause banner."""

import zlib
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse

from campaigns.models import Seat
from campaigns.web.auth import as_seat, remember, seats_at


class SeatInfo(NamedTuple):
    pk: int
    name: str
    role: str
    gm: bool
    plays: bool
    watcher: bool
    founder: bool
    removed: bool
    coming: bool | None
    account: bool

    @classmethod
    def of(cls, seat: Seat) -> "SeatInfo":
        return cls._make([*(getattr(seat, name) for name in cls._fields[:-1]), bool(seat.user_id)])

    def __str__(self) -> str:
        return self.name


# Templates get these and not the row, which also holds the invitation and the GM's trackers.
CAMPAIGN_FIELDS = (
    *("pk", "name", "created", "games", "get_absolute_url"),
    *("last_entry", "paused", "archived"),
)
PLAIN_PAGE = "desk"  # what a stream calls a page that has no regions of its own


def page_version() -> str:
    """Return a checksum of what an open page can't update: its scripts, and its links' hosts."""
    parts = (static("js/"), settings.PUBLIC_URL, settings.LAN_ORIGIN)
    return str(zlib.crc32(" ".join(parts).encode()))


def frame_context(request: HttpRequest, seat: Seat, **stream: object) -> dict[str, Any]:
    """Return what the frame of every page needs. `stream` is the query of its event stream."""
    campaign = seat.campaign
    query = urlencode({"seat": seat.pk, **stream, "version": page_version()})
    others = (each for each in seats_at(request, campaign.pk) if each != seat)
    return {
        "seat": SeatInfo.of(seat),
        "campaign": {name: getattr(campaign, name) for name in CAMPAIGN_FIELDS},
        "campaign_id": campaign.pk,
        "as_seat": as_seat(seat, ""),
        "other_seats": [SeatInfo.of(each) for each in others],
        "stream_url": f"{reverse('stream', args=[campaign.pk])}?{query}",
    }


def render_page(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Return a page on which only the pause banner is live."""
    context = context | frame_context(request, seat, page=PLAIN_PAGE)
    return remember(request, render(request, template, context, status=status), seat)
