"""What the GM prepares ahead and brings out: handouts and scenes."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.forms import LineField, idempotency_key
from campaigns.services import handouts, plans
from campaigns.web.auth import gm_seat_at
from campaigns.web.fields import LARGEST_ID, MESSAGES, read_form, read_ids
from campaigns.web.responses import done
from rules.parts import LONGEST_NAME
from table.play import staging


class TitleForm(forms.Form):
    title = LineField(max_length=LONGEST_NAME, error_messages=MESSAGES)
    clue = forms.BooleanField(required=False)


class NpcForm(forms.Form):
    name = LineField(max_length=LONGEST_NAME, error_messages=MESSAGES)
    notes = LineField(max_length=1000, required=False, error_messages=MESSAGES)


class PlayForm(forms.Form):
    scene = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    ending = forms.BooleanField(required=False)


@require_POST
def add_handout(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    handouts.prepare(gm, key=idempotency_key(request), **read_form(TitleForm(request.POST)))
    return done()


@require_POST
def show_handout(request: HttpRequest, campaign_id: int, handout_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    seats = None if "everybody" in request.POST else read_ids(request.POST, "seats")
    handouts.show(gm, handout_id, seats, idempotency_key(request))
    return done()


@require_POST
def take_back_handout(request: HttpRequest, campaign_id: int, handout_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    handouts.take_back(gm, handout_id, read_ids(request.POST, "seats"), idempotency_key(request))
    return done()


@require_POST
def delete_handout(request: HttpRequest, campaign_id: int, handout_id: int) -> HttpResponse:
    handouts.delete(gm_seat_at(request, campaign_id), handout_id, idempotency_key(request))
    return done()


@require_POST
def add_plan(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    plans.prepare(gm, read_form(TitleForm(request.POST))["title"], idempotency_key(request))
    return done()


@require_POST
def plan_npc(request: HttpRequest, campaign_id: int, plan_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    posted = {name: request.POST.get(name, "") for name in request.POST}
    staging.plan_npc(
        gm, plan_id, posted=posted, key=idempotency_key(request), **read_form(NpcForm(request.POST))
    )
    return done()


@require_POST
def drop_planned_npc(
    request: HttpRequest, campaign_id: int, plan_id: int, npc: int
) -> HttpResponse:
    plans.drop_npc(gm_seat_at(request, campaign_id), plan_id, npc, idempotency_key(request))
    return done()


@require_POST
def play_plan(request: HttpRequest, campaign_id: int, plan_id: int) -> HttpResponse:
    gm = gm_seat_at(request, campaign_id)
    sent = read_form(PlayForm(request.POST))
    return done(staging.play_plan(gm, plan_id, key=idempotency_key(request), **sent))


@require_POST
def delete_plan(request: HttpRequest, campaign_id: int, plan_id: int) -> HttpResponse:
    plans.delete(gm_seat_at(request, campaign_id), plan_id, idempotency_key(request))
    return done()
