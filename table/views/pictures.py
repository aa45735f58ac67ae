"""Uploading a picture."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import pictures
from campaigns.services import handouts
from campaigns.web import queue
from campaigns.web.auth import gm_seat_at, seat_at
from campaigns.web.responses import done
from rules.moves import Right
from table.play import casting
from table.play.cache import current_table


def _uploaded_picture(request: HttpRequest, side: int) -> bytes | None:
    """Return the uploaded picture as a WebP, or None if the request is to remove it."""
    return None if "remove" in request.POST else pictures.uploaded(request, side)


@queue.slow
@require_POST
def set_handout_picture(request: HttpRequest, campaign_id: int, handout_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    with pictures.saving(campaign_id, _uploaded_picture(request, pictures.HANDOUT_SIDE)) as name:
        handouts.set_picture(gm, handout_id, name)
    return done()


@queue.slow
@require_POST
def set_portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    table = current_table(seat.campaign)
    Right.OWNER.demand(table, seat.actor, table.character(character_id, seat.actor))
    with pictures.saving(campaign_id, _uploaded_picture(request, pictures.PORTRAIT_SIDE)) as name:
        return done(casting.set_portrait(seat, character_id, name))
