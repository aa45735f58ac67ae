"""Which live pages a seat may have, and responding with one: its regions and its log."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.models import Entry, Seat
from campaigns.web.auth import remember
from campaigns.web.pages import frame_context
from characters.access import character_for
from rules.audience import Visibility
from rules.dice import FATE
from rules.turn import Line
from table.live.hub import hub
from table.render import log
from table.render.entries import render_entries
from table.render.renderer import Renderer, lists_of
from table.render.screens import LivePage, Screen
from table.render.sources import Sources

TRAY_DICE = (4, 6, 8, 10, 12, 20, 100, FATE)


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
    context.setdefault("visibilities", list(Visibility))
    context |= frame_context(
        request,
        seat,
        page=screen.page,
        character=screen.character or "",
        session=screen.session or "",
    )
    context |= {
        "regions": html,
        "lists": {
            into: [html[each] for each in ids] for into, ids in lists_of(screen, regions).items()
        },
        "log": [each.html for each in render_entries(renderer, entries, seat.actor)],
        "arrival": _dice_of_creation(entries, screen),
        "tray_dice": TRAY_DICE,
        "log_page": log.PAGE,
    }
    page = render(request, template or f"table/{screen.page}.html", context)
    return remember(request, page, seat)


def _dice_of_creation(entries: list[Entry], screen: Screen) -> list[Line]:
    """Return the dice thrown in creating a character, if that was the viewer's last action."""
    own = next((each for each in entries if each.seat_id == screen.viewer.seat), None)
    lines = own.lines if own and own.kind == "create-character" else ()
    return [line for line in lines if line.die and line.character == screen.character]


def screen_for(
    seat: Seat,
    page: LivePage,
    character_id: int | None = None,
    session: int | None = None,
) -> Screen:
    """Return the screen that a seat asks for, if it may have it."""
    if page.gm_only and not seat.gm:
        raise PermissionDenied("Only the GM has that page.")
    if page is LivePage.LOBBY and seat.watcher:
        raise PermissionDenied("This seat only watches.")
    if page is LivePage.SESSION:
        number = get_object_or_404(seat.campaign.sessions, number=session).number
        return Screen(seat.actor, page, session=number)
    if page is not LivePage.SHEET:
        return Screen(seat.actor, page)
    return Screen(seat.actor, page, character_for(seat, character_id).pk)
