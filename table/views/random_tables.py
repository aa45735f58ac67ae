"""The views that roll on a random table, and tell its result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.forms import idempotency_key
from campaigns.rights import demand_participant
from campaigns.web.auth import gm_seat_at, seat_at
from campaigns.web.responses import done
from table.play import random_tables


@require_POST
def roll(
    request: HttpRequest, campaign_id: int, page_id: int, field: str, checksum: int
) -> HttpResponse:
    """Roll, and return the result as a fragment, since the page may not show the log."""
    seat = seat_at(request, campaign_id)
    demand_participant(seat)
    source = random_tables.by_checksum(seat, page_id, field, checksum)
    rolled = random_tables.roll(seat, source, idempotency_key(request))
    context = {"rolled": rolled, "gm": seat.gm, "campaign_id": campaign_id}
    return render(request, "table/random_table.html", context)


@require_POST
def tell(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    return done(random_tables.tell(gm, number, idempotency_key(request)))
