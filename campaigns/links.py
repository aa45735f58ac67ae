"""Links that are meant for another device."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaigns.models import Campaign, Seat

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def only_this_computer(self) -> bool:
        return urlsplit(self.url).hostname in LOOPBACK

    @property
    def qr(self) -> str:
        return _qr(self.url)


@lru_cache(maxsize=256)  # it takes as long to make as all the rest of a page
def _qr(url: str) -> str:
    # Dark on white whatever the theme: many phones can't read a code the other way round.
    return segno.make_qr(url).svg_data_uri(light="white", border=3, omitsize=True)


def invitation_link(request: HttpRequest, campaign: Campaign) -> Link | None:
    if not campaign.invitation_open:
        return None
    return shared(request, reverse("join", args=[campaign.invitation]))


def personal_link(request: HttpRequest, seat: Seat) -> Link:
    return shared(request, reverse("take-seat", args=[seat.token]))


def shared(request: HttpRequest, path: str) -> Link:
    """A GM at the server itself browses `localhost`, which no phone can open."""
    if settings.PUBLIC_ORIGIN:
        return Link(settings.PUBLIC_ORIGIN + path)
    link = Link(request.build_absolute_uri(path))
    if link.only_this_computer and settings.LAN_ORIGIN:
        return Link(settings.LAN_ORIGIN + path)
    return link
