"""The front page, and taking a seat."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import safety, seating, throttle
from campaigns.forms import JoinForm
from campaigns.models import Campaign, Seat
from campaigns.seats import as_seat, remember, seats_held
from rules.refusal import Refusal


@require_safe
@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    seats = list(seats_held(request).order_by("-campaign", "pk").prefetch_related("characters"))
    context = {
        "tables": [seat for seat in seats if not seat.campaign.archived],
        "archived": [seat for seat in seats if seat.campaign.archived],
        "unclaimed": not User.objects.filter(is_superuser=True).exists(),
    }
    return render(request, "campaigns/front.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, invitation=token)
    held = list(seats_held(request).filter(campaign=campaign))
    if seat := next((seat for seat in held if seat.plays), None):
        return _sit_down(request, seat)
    if campaign.archived or not campaign.invitation_open:
        return render(request, "campaigns/closed.html", status=410)
    user = request.user if isinstance(request.user, User) else None
    form = JoinForm(request.POST if request.method == "POST" else None)
    wait = 0
    if form.is_valid():
        try:
            with throttle.making_a_seat(request, token):
                seat = seating.join(campaign, user=user, **form.cleaned_data)
        except throttle.Throttled as throttled:
            form.add_error(None, str(throttled))
            wait = throttled.seconds
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            return _sit_down(request, seat)
    context = {
        "campaign": campaign,
        "form": form,
        "is_gm": any(seat.gm for seat in held),
        "premise": campaign.notes.filter(topic="premise").first(),
        **safety.boundaries_of(campaign),
    }
    page = render(request, "campaigns/join.html", context, status=422 if form.errors else 200)
    if wait:
        page.status_code, page["Retry-After"] = 429, wait
    return page


@require_safe
@never_cache
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """A personal link. It can be used again, so a chat app's preview takes nothing away."""
    return _sit_down(request, get_object_or_404(Seat, token=token, user=None, removed=False))


def _sit_down(request: HttpRequest, seat: Seat) -> HttpResponse:
    return remember(request, redirect(as_seat(seat, seat.campaign.get_absolute_url())), seat)
