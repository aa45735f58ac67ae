"""Giving a seat to a browser or an account, and ending its pages when the seat is given up.

A stream is authorised only as it opens, so it notes its *holders*: the login session, and the
browser or the account through which it has the seat. Giving up a seat stores a `SignOut` for one
holder and wakes the campaign's streams, in every process. The seat's other devices carry on.
"""

from collections.abc import Callable, Collection
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from campaigns import journal
from campaigns.models import Entry, SavedSeat, Seat, SeatClaim, SignOut, new_token
from campaigns.web.auth import (
    browser_id,
    cookie_tokens,
    held_by,
    identify_browser,
    seats_held,
    store_tokens,
)

# The session key for the seat tokens that the browser had before signing in, and keeps after.
GUEST_TOKENS = "guest_tokens"
SIGN_OUT_LIFE = timedelta(minutes=10)  # longer than any stream lasts
MOST_SIGN_OUTS = 20  # for one seat


def holders(request: HttpRequest, seat: Seat) -> frozenset[str]:
    """Return the holders whose sign-out ends a stream that this request opens."""
    found = {_holder(browser_id(request))} if seat.token in cookie_tokens(request) else set()
    if isinstance(request.user, User):
        found = (found or {_account_holder(request.user)}) | {_holder(request.session.session_key)}
    return frozenset(found - {""})


def _holder(secret: str | None) -> str:
    return sha256(secret.encode()).hexdigest() if secret else ""


def _account_holder(user: User) -> str:
    """Return an account's holder id.

    It depends on the password, so a reset ends only the streams opened under the old one.
    """
    return _holder(user.get_session_auth_hash())


def signed_out(campaign_id: int) -> set[tuple[int, str]]:
    """Return each seat and holder of a campaign whose streams must end."""
    return set(SignOut.objects.filter(seat__campaign=campaign_id).values_list("seat", "holder"))


def take(request: HttpRequest, response: HttpResponse, seat: Seat) -> None:
    """Give a seat to the account that is signed in, or else to the browser.

    A watch-only seat always goes to the browser, so that a shared screen outlasts a sign-out.
    """
    if seat.user_id:
        return
    tokens = cookie_tokens(request)
    if isinstance(request.user, User) and not seat.watcher and seat.token not in tokens:
        _save(request.user, seat)
    else:
        store_tokens(response, [*(each for each in tokens if each != seat.token), seat.token])
        identify_browser(request, response)
        _allow_streams(seat, _holder(browser_id(request)))


def _save(user: User, seat: Seat) -> None:
    SavedSeat.objects.update_or_create({"token": seat.token}, user=user, seat=seat)
    _allow_streams(seat, _account_holder(user))


@transaction.atomic
def _allow_streams(seat: Seat, holder: str) -> None:
    if SignOut.objects.filter(seat=seat, holder=holder).delete()[0]:
        journal.announce_change(seat.campaign_id)


def forget(request: HttpRequest, response: HttpResponse, seats: Collection[Seat]) -> None:
    """Take seats from the browser, and from its account if they were saved there."""
    with transaction.atomic():
        for seat in seats:
            _end_streams(seat, _holder(browser_id(request)))
            SeatClaim.objects.filter(seat=seat, browser=browser_id(request)).delete()
            saved = SavedSeat.objects.filter(user=request.user.pk, seat=seat)
            if isinstance(request.user, User) and saved.delete()[0]:
                _end_streams(seat, _account_holder(request.user))
    lost = {seat.token for seat in seats}
    store_tokens(response, [each for each in cookie_tokens(request) if each not in lost])


def seats_of_login(request: HttpRequest) -> list[Seat]:
    """Return the seats that this browser loses by signing out.

    Earlier releases put a seat that was taken while signed in into the cookie. So every seat there
    counts, unless it is watch-only or the session records that the browser had it before.
    """
    if not isinstance(request.user, User):
        return []
    kept = set(request.session.get(GUEST_TOKENS, ())) & set(cookie_tokens(request))
    return [seat for seat in seats_held(request) if not (seat.watcher or seat.token in kept)]


def changes_login(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Decorate a view that may sign out or sign in, so that the old login's seats end with it."""

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **arguments)
        seats, user, session = seats_of_login(request), request.user, request.session.session_key
        response = view(request, **arguments)
        if request.session.session_key == session:
            return response
        tokens = cookie_tokens(request)
        with transaction.atomic():
            for seat in seats:
                _end_streams(seat, _holder(session))
                if seat.token in tokens and seat.user_id is None and isinstance(user, User):
                    _save(user, seat)
            if user.is_authenticated:
                claims = SeatClaim.objects.filter(browser=browser_id(request))
                for campaign_id in set(claims.values_list("seat__campaign", flat=True)):
                    journal.announce_change(campaign_id)
                claims.delete()
        lost = {seat.token for seat in seats}
        kept = [each for each in tokens if each not in lost]
        if len(kept) < len(tokens):
            store_tokens(response, kept)
        if request.user.is_authenticated:
            request.session[GUEST_TOKENS] = kept
        return response

    return wrapper


@transaction.atomic
def end_account_streams(user: User) -> None:
    """End the streams in all of an account's seats. Call it before the password changes."""
    for seat in held_by((), user.pk):
        _end_streams(seat, _account_holder(user))
        Seat.objects.filter(pk=seat.pk, user=user).update(token=new_token())


def _end_streams(seat: Seat, holder: str) -> None:
    own = SignOut.objects.filter(seat=seat)
    newest = list(own.order_by("-pk").values_list("pk", flat=True)[: MOST_SIGN_OUTS - 1])
    own.exclude(pk__in=newest).delete()
    SignOut.objects.filter(at__lt=timezone.now() - SIGN_OUT_LIFE).delete()
    SignOut.objects.create(seat=seat, holder=holder)
    if seat.user_id is None:
        # Clear the join form's idempotency key, or the browser's next user could resend it.
        Entry.objects.filter(campaign=seat.campaign_id, kind="join", seat=seat).update(key="")
    journal.announce_change(seat.campaign_id)
