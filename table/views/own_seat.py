"""A person's own seat: switching to another, forgetting it, and downloading its private writing."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.models import Seat
from campaigns.web import access
from campaigns.web.auth import cookie_tokens, seat_at
from campaigns.web.links import personal_link
from table import private_writing
from table.views.history import zone_of
from table.views.showing import as_download, show_desk


def _context(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """A shared screen is not shown its link, which anybody in the room could take away."""
    has_link = not (seat.user_id or seat.watcher)
    return {
        "personal_link": personal_link(request, seat) if has_link else None,
        "guest": seat.user_id is None and seat.token in cookie_tokens(request),
    }


@require_safe
@never_cache
def page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    return show_desk(request, seat, "table/own_seat.html", _context(request, seat))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def forget(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = seat_at(request, campaign_id, exactly=True)
    if seat.user_id:
        raise PermissionDenied("This seat stays with its account. Sign out to leave it.")
    if request.method != "POST":
        return show_desk(request, seat, "table/forget_seat.html", _context(request, seat))
    response = redirect("front")
    access.forget(request, response, seat)
    return response


@require_safe
@never_cache
def download(request: HttpRequest, campaign_id: int) -> StreamingHttpResponse:
    seat = seat_at(request, campaign_id)
    if seat.watcher:
        raise PermissionDenied("This seat only watches, so it has no private writing.")
    return StreamingHttpResponse(
        private_writing.as_markdown(seat, zone_of(request)),
        content_type="text/markdown; charset=utf-8",
        headers=as_download(f"{seat.campaign.name} {seat.name}", "-private.md"),
    )
