"""Who sits at a table: joining, roles, new links, and the invitation."""

from enum import StrEnum, auto

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import journal
from campaigns.models import Campaign, Seat, new_token
from rules.refusal import Reason, Refusal
from rules.turn import Line


class Role(StrEnum):
    PLAYER = auto()
    GM = auto()
    WATCHER = auto()


def _demand_free_name(campaign: Campaign, name: str, advice: str) -> None:
    taken = {seat.name.casefold() for seat in campaign.seats.filter(removed=False)}
    if name.casefold() in taken:
        raise Refusal(Reason.INVALID, f"Somebody here is already called {name}. {advice}")


def join(campaign: Campaign, name: str, key: str = "", user: User | None = None) -> Seat:
    """Seat a new player, on their account unless it has a seat here.

    The same form sent twice gets the same seat.
    """
    try:
        with journal.action(campaign.pk, None, key) as action:
            if not action.campaign.invitation_open:
                raise Refusal(Reason.OUTDATED, "The GM has closed this invitation.")
            advice = "If that is you, ask the GM for a new personal link. If not, add an initial."
            _demand_free_name(campaign, name, advice)
            if user and campaign.seats.filter(user=user).exists():
                user = None
            action.seat = seat = Seat.objects.create(campaign=campaign, name=name, user=user)
            action.record("join", [Line(f"{name} joins the table")])
            return seat
    except journal.Repeat as repeat:
        if repeat.entry.kind != "join" or repeat.entry.seat is None:
            raise
        return repeat.entry.seat


def add_seat(gm: Seat, name: str, role: Role, key: str = "") -> Seat:
    with journal.action(gm.campaign_id, gm, key) as action:
        _demand_free_name(action.campaign, name, "Choose another name.")
        seat = action.campaign.seats.create(
            name=name, gm=role is Role.GM, watcher=role is Role.WATCHER
        )
        action.record("add-seat", [Line(f"{name} is given a {seat.role} seat")])
        return seat


def another_seat(action: journal.Action, seat_id: int) -> Seat:
    """One that the acting GM has a say over: neither their own nor the founder's."""
    seat = action.campaign.seats.filter(removed=False, id=seat_id).first()
    if seat is None:
        raise Refusal(Reason.MISSING, "That seat is no longer at this table.")
    if seat.founder:
        raise Refusal(Reason.FORBIDDEN, "The founding GM's seat stays as it is.")
    if seat == action.seat:
        raise Refusal(Reason.INVALID, "Another GM has to do that for you.")
    return seat


def set_gm(gm: Seat, seat_id: int, *, co_gm: bool, key: str = "") -> None:
    with journal.action(gm.campaign_id, gm, key) as action:
        seat = another_seat(action, seat_id)
        if seat.watcher or seat.gm == co_gm:
            raise Refusal(Reason.OUTDATED, f"{seat.name} has a {seat.role} seat, which stays so.")
        seat.gm = co_gm
        seat.save()
        action.record("set-role", [Line(f"{seat.name} is now a {seat.role}")])


def sign_out(seat: Seat) -> None:
    """No link, cookie or account that opened this seat opens it any more."""
    seat.token, seat.user = new_token(), None
    seat.save()
    # Nor does the form that took it, which an old device could send again.
    seat.campaign.entries.filter(kind="join", seat=seat).update(key="")


def reissue(gm: Seat, seat_id: int, key: str = "") -> Seat:
    """It is logged, because whoever holds the new link can read the seat's private notes."""
    with journal.action(gm.campaign_id, gm, key, even_if_archived=True) as action:
        seat = another_seat(action, seat_id)
        sign_out(seat)
        action.record("reissue", [Line(f"{gm.name} makes a new personal link for {seat.name}")])
        return seat


def attach(seat: Seat, user: User) -> None:
    """From now on the account holds the seat, and signing out lets go of it."""
    with journal.action(seat.campaign_id, seat, even_if_archived=True) as action:
        if action.campaign.seats.filter(user=user).exists():
            raise Refusal(Reason.INVALID, f"{user.username} has a seat at this table already.")
        held = Seat.objects.filter(pk=seat.pk, token=seat.token, user=None)
        if not held.update(user=user, token=new_token()):
            raise Refusal(Reason.OUTDATED, "This seat has just changed hands.")
        action.record_quietly("attach-account")


@transaction.atomic
def end_streams(user: User) -> None:
    """Have every page that is open in one of this account's seats let in again, or not."""
    for seat in Seat.objects.filter(user=user):
        Seat.objects.filter(pk=seat.pk).update(token=new_token())
        journal.announce(seat.campaign_id, 0)


def set_invitation(gm: Seat, *, is_open: bool, key: str = "") -> None:
    """Opening it always makes a new link, so that one that was closed stays closed."""
    with journal.action(gm.campaign_id, gm, key) as action:
        action.campaign.invitation_open = is_open
        if is_open:
            action.campaign.invitation = new_token()
        action.record_quietly("set-invitation")
