"""Taking a picture in, and serving it to those who may see it."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from campaigns import pictures
from campaigns.services import handouts
from campaigns.web import queue
from campaigns.web.auth import gm_seat_at, seat_at
from rules.moves import Right
from rules.refusal import Reason, Refusal
from table import casting
from table.play.cache import current_table
from table.views.showing import done


def _sent(request: HttpRequest, side: int) -> bytes | None:
    """None asks for the picture to be taken away."""
    if "remove" in request.POST:
        return None
    if "picture" not in request.FILES:
        raise Refusal(Reason.INVALID, "Choose a picture first.")
    file = request.FILES.getlist("picture")[0].file
    assert file
    return pictures.prepared(file, side)


@queue.slow
@require_POST
def set_handout_picture(request: HttpRequest, campaign_id: int, handout_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    with pictures.kept(campaign_id, _sent(request, pictures.HANDOUT_SIDE)) as name:
        handouts.set_picture(gm, handout_id, name)
    return done()


@queue.slow
@require_POST
def set_portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    table = current_table(seat.campaign)
    Right.OWNER.demand(table, seat.actor, table.character(character_id, seat.actor))
    with pictures.kept(campaign_id, _sent(request, pictures.PORTRAIT_SIDE)) as name:
        return done(casting.set_portrait(seat, character_id, name))


@require_safe
@cache_control(private=True, no_cache=True)  # a browser keeps it, but asks before showing it again
def picture(request: HttpRequest, campaign_id: int, name: str) -> HttpResponseBase:
    seat = seat_at(request, campaign_id)
    portrayed = seat.campaign.characters.filter(portrait=name)
    shown = seat.campaign.handouts.visible_to(seat.actor).filter(picture=name).exists() or any(
        row.as_character().audience.includes(seat.actor) for row in portrayed
    )
    path, etag = pictures.path_of(campaign_id, name), f'"{name}"'
    if not (shown and path.is_file()):
        raise Http404
    response = get_conditional_response(request, etag) or FileResponse(
        path.open("rb"), content_type="image/webp"
    )
    response["ETag"] = etag
    return response
