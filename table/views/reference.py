"""The rules of the games that are on, as this campaign plays them."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaigns.web.auth import seat_at
from campaigns.web.pages import render_page
from characters.games import pages_for
from rules.audience import Visibility
from rules.parts import COUNTER_CEILING
from rules.standing import Standing
from table.play.cache import current_table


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
