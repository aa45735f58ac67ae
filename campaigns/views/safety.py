"""Pausing, and lines and veils. To keep them anonymous, a player's seat is not passed on."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.forms import LineField, idempotency_key
from campaigns.services import safety
from campaigns.web import queue
from campaigns.web.auth import gm_seat_at, seat_at
from campaigns.web.fields import MESSAGES, read_form
from campaigns.web.responses import done


class BoundaryForm(forms.Form):
    text = LineField(max_length=200, error_messages=MESSAGES)
    veil = forms.BooleanField(required=False)


@queue.urgent
@require_POST
def pause(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat_at(request, campaign_id)
    safety.pause(campaign_id)
    return done()


@queue.urgent
@require_POST
def resume(request: HttpRequest, campaign_id: int) -> HttpResponse:
    safety.resume(gm_seat_at(request, campaign_id))
    return done()


@require_POST
def add_boundary(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat_at(request, campaign_id)
    safety.add_boundary(campaign_id, **read_form(BoundaryForm(request.POST)))
    return done()


@require_POST
def remove_boundary(request: HttpRequest, campaign_id: int, boundary_id: int) -> HttpResponse:
    safety.remove_boundary(gm_seat_at(request, campaign_id), boundary_id, idempotency_key(request))
    return done()
