"""The GM's management of seats and of the invitation."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.forms import LineField, idempotency_key
from campaigns.models import Seat
from campaigns.services import claims
from campaigns.services import seats as seat_services
from campaigns.web.auth import gm_seat_at
from campaigns.web.fields import MESSAGES, read_form
from campaigns.web.links import invitation_link, personal_link
from campaigns.web.responses import done


class SeatForm(forms.Form):
    name = LineField(max_length=40, error_messages=MESSAGES)
    role = forms.TypedChoiceField(
        choices=[(role.value, role.name) for role in seat_services.Role], coerce=seat_services.Role
    )


def _link_to(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Render a seat's new link. This is the only time that a GM sees it."""
    link = personal_link(request, seat, to_hand_out=True)
    context = {"link": link, "holder": seat, "campaign_id": seat.campaign_id}
    return render(request, "table/seating.html#fresh", context)


@require_POST
@never_cache
def add(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    sent = read_form(SeatForm(request.POST))
    return _link_to(request, seat_services.add_seat(gm, key=idempotency_key(request), **sent))


@require_POST
@never_cache
def reissue(request: HttpRequest, campaign_id: int, seat_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    return _link_to(request, seat_services.reissue(gm, seat_id, idempotency_key(request)))


@require_POST
def set_role(request: HttpRequest, campaign_id: int, seat_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    seat_services.set_gm(gm, seat_id, co_gm="gm" in request.POST, key=idempotency_key(request))
    return done()


@require_POST
def answer_claim(request: HttpRequest, campaign_id: int, claim_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    claims.answer(gm, claim_id, approve="approve" in request.POST, key=idempotency_key(request))
    return done()


@require_POST
@never_cache
def set_invitation(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    seat_services.set_invitation(gm, is_open="open" in request.POST, key=idempotency_key(request))
    gm.campaign.refresh_from_db()
    context = {"campaign_id": campaign_id, "invitation": invitation_link(request, gm.campaign)}
    return render(request, "table/seating.html#invitation", context)
