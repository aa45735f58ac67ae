"""The front page, taking a seat, and starting a session."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import services
from campaigns.forms import JoinForm, key_of
from campaigns.models import Campaign, Seat
from campaigns.seats import as_seat, gm_seat_at, remember, seats_held
from rules.refusal import Refusal


@require_safe
@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    seats = seats_held(request).order_by("-campaign", "pk")
    context = {
        "tables": [(seat, as_seat(seat, seat.campaign.get_absolute_url())) for seat in seats],
        "unclaimed": not User.objects.exists(),
    }
    return render(request, "campaigns/front.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invitation=token)
    held = list(seats_held(request).filter(campaign=campaign))
    if seat := next((seat for seat in held if not seat.gm), None):
        return _sit_down(request, seat)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            seat = services.join(campaign, form.cleaned_data["name"], form.cleaned_data["key"])
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            return _sit_down(request, seat)
    context = {"campaign": campaign, "form": form, "is_gm": bool(held)}
    return render(request, "campaigns/join.html", context, status=422 if form.errors else 200)


@require_safe
@never_cache
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """A personal link. It can be used again, so a chat app's preview takes nothing away."""
    return _sit_down(request, get_object_or_404(Seat, token=token, user=None))


def _sit_down(request: HttpRequest, seat: Seat) -> HttpResponse:
    return remember(request, redirect(as_seat(seat, seat.campaign.get_absolute_url())), seat)


@require_POST
def start_session(request: HttpRequest, campaign_id: int) -> HttpResponse:
    services.start_session(gm_seat_at(request, campaign_id), key_of(request))
    return HttpResponse(status=204)
