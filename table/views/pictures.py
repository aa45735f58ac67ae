"""Uploading a picture."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import pictures
from campaigns.web import queue
from campaigns.web.auth import seat_at
from campaigns.web.responses import done
from rules.moves import Right
from table.play import casting
from table.play.cache import current_table


@queue.slow
@require_POST
def set_portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    table = current_table(seat.campaign)
    Right.OWNER.demand(table, seat.actor, table.character(character_id, seat.actor))
    side = pictures.PORTRAIT_SIDE
    content = None if "remove" in request.POST else pictures.uploaded(request, side)
    with pictures.saving(campaign_id, content) as name:
        return done(casting.set_portrait(seat, character_id, name))
