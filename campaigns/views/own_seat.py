"""A person's own seat: switching to another, and forgetting it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.models import Seat
from campaigns.web import seat_holders
from campaigns.web.auth import cookie_tokens, seat_at, seats_held
from campaigns.web.links import personal_link
from campaigns.web.pages import render_page


def _context(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """Return the page's context. A shared screen gets no link, since anybody could copy it."""
    has_link = not (seat.user_id or seat.watcher)
    return {
        "personal_link": personal_link(request, seat) if has_link else None,
        "guest": seat.user_id is None and seat.token in cookie_tokens(request),
    }


@require_safe
@never_cache
def page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    return render_page(request, seat, "campaigns/own_seat.html", _context(request, seat))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def forget(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id, exactly=True)
    if seat.user_id:
        raise PermissionDenied("This seat stays with its account. Sign out to leave it.")
    others = [each for each in seats_held(request) if each != seat and not each.user_id]
    if request.method != "POST":
        context = _context(request, seat)
        context["others"] = [(each.pk, each.name, each.role, each.campaign.name) for each in others]
        return render_page(request, seat, "campaigns/forget_seat.html", context)
    response = redirect("front")
    seat_holders.forget(request, response, [seat, *others] if "all" in request.POST else [seat])
    return response
