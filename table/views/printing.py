"""Sheets to print: one character's, the party's, the ready-made, or a blank one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.web import queue
from campaigns.web.auth import gm_seat_at, seat_at
from characters.access import character_for
from table import printing
from table.render.regions.region import Context
from table.render.view import View


@require_safe
@never_cache
def character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    character_for(seat, character_id)
    view = View.of(seat)
    who = view.table.character(character_id)
    return _preview(request, view, who.name, [printing.filled(view, who)], of=who.id)


@queue.slow
@require_safe
@never_cache
def party(request: HttpRequest, campaign_id: int, ready_made: bool = False) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    view = View.of(gm)
    cast = view.table.ready_made if ready_made else view.table.characters
    sheets = [printing.filled(view, who) for who in cast if not who.retired]
    return _preview(request, view, "Ready-made characters" if ready_made else "The party", sheets)


@require_safe
@never_cache
def blank(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Show a blank sheet for every game that is on, or for the one named in `?game=`."""
    seat = seat_at(request, campaign_id)
    view = View.of(seat)
    only = request.GET.get("game", "")
    games = [game for game in view.table.games if only in ("", game.key)]
    if not games:
        raise Http404
    return _preview(request, view, "Blank sheet", [printing.blank(view, games)], only=only)


def _preview(
    request: HttpRequest, view: View, title: str, sheets: list[Context], **more: object
) -> HttpResponse:
    context = view.basics() | {
        "title": title,
        "campaign_name": view.sources.campaign.name,
        "sheets": sheets,
        "any_ready_made": any(not who.retired for who in view.table.ready_made),
        **more,
    }
    return render(request, "print/preview.html", context)
