"""The campaign's pages away from the log, its search, and the rules reference."""

import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns.web import queue
from campaigns.web.auth import seat_at
from campaigns.web.links import invitation_link
from campaigns.web.pages import render_page
from characters.games import pages_for
from rules.audience import Visibility
from rules.parts import COUNTER_CEILING
from rules.standing import Standing
from table.play.cache import current_table
from table.render.screens import LivePage
from table.render.view import View
from table.search import MOST_FROM_THE_LOG, MOST_HITS, search
from table.views.screens import screen_for, show, sources_for

LONGEST_QUERY = 200


@require_safe
@never_cache
@ensure_csrf_cookie
def page(
    request: HttpRequest, campaign_id: int, page: LivePage, number: int | None = None
) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    screen = screen_for(seat, page, session=number)
    context = (
        {"invitation": invitation_link(request, seat.campaign)} if page is LivePage.SEATING else {}
    )
    return show(request, seat, sources_for(seat), screen, context)


@queue.slow
@require_safe
@never_cache
@ensure_csrf_cookie
def search_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    query = request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_QUERY]
    start = request.GET.get("start", "")
    results = search(View.of(seat), query, int(start) if re.fullmatch("[0-9]{1,5}", start) else 0)
    context = {"query": query, "most": MOST_FROM_THE_LOG, "most_hits": MOST_HITS}
    context |= results._asdict()
    return render_page(request, seat, "table/search.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    table = current_table(seat.campaign).seen_by(seat.actor)
    games = [
        {
            "key": game.key,
            "title": game.title,
            "pitch": game.pitch,
            "folder": f"games/{game.key}/",
            "options": table.options[game.key],
            **pages_for(game).reference_context(table),
        }
        for game in table.games
    ]
    context = {
        "games": games,
        "house": table.house,
        "visibilities": {each.value: each.label for each in Visibility},
        "standings": {each.name.lower(): each.label for each in Standing},
        "counter_ceiling": COUNTER_CEILING,
    }
    return render_page(request, seat, "table/rules.html", context)
