"""The dashboard, the sheet, and making a character."""

from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.journal import Repeat
from campaigns.links import invitation_link, personal_link
from campaigns.models import Seat
from campaigns.seats import as_seat, remember, seat_at
from characters.forms import CharacterForm
from characters.games import pages_for
from rules.audience import Visibility
from rules.refusal import Refusal
from rules.requests import prompts_for
from rules.standing import playing_as
from rules.table import Table
from table import log, playing
from table.hub import hub
from table.painter import Painter
from table.screens import Page, Screen, regions_of
from table.store import Store
from table.views.access import screen_for


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The GM's dashboard. A player is sent on to their sheet, or to make one."""
    seat = seat_at(request, campaign_id)
    if seat.gm:
        context = {"invitation": invitation_link(request, seat.campaign)}
        return _show(request, seat, _painter(seat), screen_for(seat, Page.DASHBOARD), context)
    now = Store(seat.campaign).table
    own = [who for who in now.characters if who.seat == seat.pk]
    if not own:
        return redirect(as_seat(seat, reverse("new-character", args=[campaign_id])))
    return _to_sheet(seat, (playing_as(now, seat.pk) or own[-1]).id)


@require_safe
@never_cache
@ensure_csrf_cookie
def sheet(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    screen = screen_for(seat, Page.SHEET, character_id)
    painter = _painter(seat)
    who = painter.table.character(character_id)
    plain_roll = painter.table.games[0].main_roll(character=who.id)
    asked = (each.forecast for each in prompts_for(painter.table, who, seat.actor))
    context = {
        "who": who,
        "main_roll": plain_roll.key,
        "forecast": next(filter(None, asked), None) or plain_roll.forecast(painter.table, who),
        "visibilities": list(Visibility),
        "personal_link": None if seat.gm else personal_link(request, seat),
    }
    return _show(request, seat, painter, screen, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if seat.gm:
        raise PermissionDenied("Players make the characters. Open your invitation to play one too.")
    painter = _painter(seat)
    if who := playing_as(painter.table, seat.pk):
        return _to_sheet(seat, who.id)
    posted = request.POST if request.method == "POST" else None
    if posted and "redraw" in posted:
        return _redraw_step(request, painter.table, posted["redraw"])
    form = CharacterForm(posted)
    steps = [
        pages_for(game).creation_form(painter.table, posted, game.key)
        for game in painter.table.games
    ]
    if all([each.is_valid() for each in (form, *steps)]):  # noqa: C419 (every form shows its errors)
        try:
            character = playing.create_character(
                seat, steps=[step.move for step in steps], **form.cleaned_data
            )
        except Repeat:
            return redirect(as_seat(seat, seat.campaign.get_absolute_url()))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return _to_sheet(seat, character.pk)
    response = _show(
        request, seat, painter, screen_for(seat, Page.LOBBY), {"forms": [form, *steps]}
    )
    response.status_code = 200 if posted is None else 422
    return response


def _redraw_step(request: HttpRequest, table: Table, key: str) -> HttpResponse:
    """One game's part of the creation form, as it is filled in so far or filled in at random."""
    kind, suggest = pages_for(table.game(key)).creation_form, "suggest" in request.POST
    if not kind.layout:
        raise Http404
    form = kind(table, None if suggest else request.POST, key)
    if suggest:
        form.suggest(playing.fair_dice, request.POST)
    return render(request, kind.layout, {"form": form})


def _to_sheet(seat: Seat, character_id: int) -> HttpResponse:
    return redirect(as_seat(seat, reverse("sheet", args=[seat.campaign_id, character_id])))


def _painter(seat: Seat) -> Painter:
    return Painter(seat.campaign, hub.present(seat.campaign_id))


def _show(
    request: HttpRequest, seat: Seat, painter: Painter, screen: Screen, context: dict[str, Any]
) -> HttpResponse:
    campaign = seat.campaign
    regions = [painter.region(region) for region in regions_of(screen, painter.table)]
    entries = log.page_of(campaign, seat.actor)
    query = {"seat": seat.pk, "page": screen.page, "character": screen.character or ""}
    context |= {
        "seat": seat,
        "campaign": campaign,
        "regions": {region.id: region.html for region in regions if not region.into},
        "party": [region.html for region in regions if region.into],
        "log": [painter.entry(entry, seat.actor).html for entry in entries],
        "log_page": log.PAGE,
        "stream_url": f"{reverse('stream', args=[campaign.pk])}?{urlencode(query)}",
    }
    return remember(request, render(request, f"table/{screen.page}.html", context), seat)
