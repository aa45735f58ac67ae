"""Answering with a whole live page, or with word that an action went through."""

import re
import unicodedata
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from campaigns.models import Entry, Seat
from campaigns.web.auth import as_seat, remember, seats_at
from rules.audience import Visibility
from rules.dice import FATE
from rules.turn import Line
from table import log
from table.hub import hub
from table.render.documents import SeatInfo
from table.render.entries import render_entries
from table.render.renderer import Renderer, lists_of
from table.render.screens import Page, Screen
from table.render.sources import Sources
from table.views.access import screen_for

CAMPAIGN_FIELDS = ("pk", "name", "last_entry", "created", "games", "get_absolute_url")
TRAY_DICE = (4, 6, 8, 10, 12, 20, 100, FATE)
LONGEST_FILE_STEM = 230  # in bytes; with its ending, a file's name may have 255


def done(entry: Entry | None = None) -> HttpResponse:
    """The stream carries what changed."""
    return HttpResponse(status=204, headers={"Entry": entry.number} if entry else {})


def as_download(name: str, ending: str) -> dict[str, str]:
    """The header that has a browser save a reply, under a name that any system takes."""
    filename = (_file_stem(name) or "toughluck") + ending
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}


def _file_stem(name: str) -> str:
    """Return a name's words in lower case, joined by hyphens.

    Django's `slugify` drops combining marks, which are the vowels of many scripts.
    """
    kept = ""
    for each in unicodedata.normalize("NFC", name).lower():
        accent = unicodedata.category(each).startswith("M") and kept[-1:] not in ("", "-")
        if each.isspace():
            kept += "-"
        elif each.isalnum() or each in "-_" or (accent and not "\ufe00" <= each <= "\ufe0f"):
            kept += each
    stem = re.sub("-+", "-", kept).encode()[:LONGEST_FILE_STEM].decode(errors="ignore")
    return stem.strip("-_")


def to_sheet(seat: Seat, character_id: int) -> HttpResponse:
    return redirect(as_seat(seat, reverse("sheet", args=[seat.campaign_id, character_id])))


def sources_for(seat: Seat) -> Sources:
    return Sources(seat.campaign, hub.present(seat.campaign_id))


def show(
    request: HttpRequest,
    seat: Seat,
    sources: Sources,
    screen: Screen,
    context: dict[str, Any],
    template: str = "",
) -> HttpResponse:
    campaign, renderer = seat.campaign, Renderer(sources)
    regions = renderer.regions(screen)
    html = {fragment.id: fragment.html for fragment in regions}
    entries = log.page_of(campaign, seat.actor) if screen.page.has_log else []
    query = {
        "seat": seat.pk,
        "page": screen.page,
        "character": screen.character or "",
        "session": screen.session or "",
    }
    context.setdefault("visibilities", list(Visibility))
    context |= {
        "seat": SeatInfo.of(seat),
        "campaign": {name: getattr(campaign, name) for name in CAMPAIGN_FIELDS},
        "campaign_id": campaign.pk,
        "as_seat": as_seat(seat, ""),
        "other_seats": [
            SeatInfo.of(each) for each in seats_at(request, campaign.pk) if each != seat
        ],
        "regions": html,
        "lists": {
            into: [html[each] for each in ids] for into, ids in lists_of(screen, regions).items()
        },
        "log": [each.html for each in render_entries(renderer, entries, seat.actor)],
        "arrival": _dice_of_creation(entries, screen),
        "tray_dice": TRAY_DICE,
        "log_page": log.PAGE,
        "stream_url": f"{reverse('stream', args=[campaign.pk])}?{urlencode(query)}",
    }
    page = render(request, template or f"table/{screen.page}.html", context)
    return remember(request, page, seat)


def _dice_of_creation(entries: list[Entry], screen: Screen) -> list[Line]:
    """What was thrown for a character, if making them is the last thing that the viewer did."""
    own = next((each for each in entries if each.seat_id == screen.viewer.seat), None)
    lines = own.lines if own and own.kind == "create-character" else ()
    return [line for line in lines if line.die and line.character == screen.character]


def show_desk(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A page on which only the pause is live."""
    response = show(
        request, seat, sources_for(seat), screen_for(seat, Page.PLAIN), context, template
    )
    response.status_code = status
    return response
