"""Which seats a browser holds, and which of them is asking.

A browser can hold several seats at one table, such as a GM trying out the invitation. Pages
then name theirs in `?seat=`, which only ever chooses among the seats that are held.
"""

import re
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from campaigns import throttle
from campaigns.models import Seat
from campaigns.prepared import Prepared

COOKIE = "toughluck_seats"
COOKIE_LIFE = timedelta(days=400)  # the longest that browsers allow; each visit starts it again
MOST_TOKENS = 100  # what fits in one cookie


def seats_held(request: HttpRequest) -> QuerySet[Seat]:
    return _held(_tokens(request), request.user.pk)


def _held(tokens: tuple[str, ...], user: int | None) -> QuerySet[Seat]:
    held = Q(token__in=tokens) | Q(user=user) if user else Q(token__in=tokens)
    return (
        Seat.objects.filter(held, removed=False)
        .select_related("campaign__session")
        .order_by("-gm", "watcher", "-pk")
    )


@Prepared
def _held_at(campaign_id: int, tokens: tuple[str, ...], user: int | None) -> QuerySet[Seat]:
    # Django checks a number against the range of an id, but not against that of a foreign key.
    return _held(tokens, user).filter(campaign__id=campaign_id)


def seat_at(request: HttpRequest, campaign_id: int, *, exactly: bool = False) -> Seat:
    """The asker's seat. To anybody without one, the campaign does not exist.

    A POST counts against the seat's pace of writes.
    """
    seat = _asking(request, campaign_id, exactly)
    throttle.count_write(request, seat.pk)
    return seat


def _asking(request: HttpRequest, campaign_id: int, exactly: bool) -> Seat:
    """A link that names somebody else's seat opens in one's own.

    But a page that is already open, or a shared screen, must never turn into another seat that
    the same browser holds.
    """
    seats = _held_at(campaign_id, _tokens(request), request.user.pk)
    if not seats:
        raise Http404
    wanted = request.headers.get("Seat") or request.GET.get("seat")
    for seat in seats:
        if not wanted or str(seat.pk) == wanted:
            return seat
    watchers = seats[0].campaign.seats.filter(watcher=True).values_list("pk", flat=True)
    if exactly or "Seat" in request.headers or wanted in {str(each) for each in watchers}:
        raise Http404
    return seats[0]


def gm_seat_at(request: HttpRequest, campaign_id: int) -> Seat:
    seat = seat_at(request, campaign_id)
    if not seat.gm:
        raise PermissionDenied("Only the GM can do that.")
    return seat


def as_seat(seat: Seat, url: str) -> str:
    """A link that opens in this seat. A GM's is the default, and needs no naming."""
    return url if seat.gm else f"{url}?seat={seat.pk}"


def remember(request: HttpRequest, response: HttpResponse, seat: Seat) -> HttpResponse:
    if seat.user_id is None:  # an account's seat is held by signing in, and ends with signing out
        tokens = [token for token in _tokens(request) if token != seat.token] + [seat.token]
        response.set_cookie(
            COOKIE,
            ".".join(tokens[-MOST_TOKENS:]),
            max_age=COOKIE_LIFE,
            path=settings.SESSION_COOKIE_PATH,
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
    return response


def _tokens(request: HttpRequest) -> tuple[str, ...]:
    found = re.findall(r"[A-Za-z0-9_-]{16,64}", request.COOKIES.get(COOKIE, ""))
    return tuple(found[-MOST_TOKENS:])
