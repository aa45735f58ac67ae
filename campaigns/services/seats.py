"""Who sits at a table: joining, roles, new links, and the invitation."""

import unicodedata
from enum import StrEnum, auto

from django.contrib.auth.models import User

from campaigns import journal
from campaigns.models import Campaign, Seat, SeatClaim, SignOut, new_token
from campaigns.rights import demand_gm
from rules.audience import EVERYONE, ONLY_GM, Audience
from rules.names import name_key
from rules.refusal import Reason, Refusal
from rules.turn import Line

MOST_SEATS = 200
MOST_SEATS_EVER = 1000  # with the removed ones, which the journal keeps
SHARED_SCREEN = "Shared screen"


class Role(StrEnum):
    PLAYER = auto()
    GM = auto()
    WATCHER = auto()


def same_name(one: str, other: str) -> bool:
    """Return whether two names differ only in case, Unicode form or invisible characters."""
    return _comparable(one) == _comparable(other)


def _comparable(name: str) -> str:
    shown = "".join(
        each
        for each in name
        if unicodedata.category(each) != "Cf" and not "\ufe00" <= each <= "\ufe0f"
    )
    return name_key(shown)


def _demand_room(campaign: Campaign, name: str, advice: str) -> None:
    """Refuse a new seat if its name is taken or the campaign is full."""
    seats = list(campaign.seats.all())
    present = [seat for seat in seats if not seat.removed]
    if any(same_name(seat.name, name) for seat in present):
        raise Refusal(Reason.INVALID, f"Somebody here is already called {name}. {advice}")
    if len(seats) >= MOST_SEATS_EVER:
        raise Refusal(
            Reason.INVALID,
            f"A campaign can have had at most {MOST_SEATS_EVER:,} seats, counting removed ones. "
            "The GM can pass on an unused seat with New link.",
        )
    if len(present) >= MOST_SEATS:
        raise Refusal(
            Reason.INVALID,
            f"This table is full: a campaign has at most {MOST_SEATS} seats. "
            "The GM can remove one under Players.",
        )


def join(campaign: Campaign, name: str, key: str = "", user: User | None = None) -> Seat:
    """Seat a new player, on their account unless it has a seat here.

    The same form sent twice gets the same seat.
    """
    try:
        with journal.action(campaign.pk, None, key) as action:
            if not action.campaign.invitation_open:
                raise Refusal(Reason.OUTDATED, "The GM has closed this invitation.")
            advice = "If that is somebody else, add an initial."
            _demand_room(campaign, name, advice)
            if user and campaign.seats.filter(user=user).exists():
                user = None
            action.seat = seat = Seat.objects.create(campaign=campaign, name=name, user=user)
            action.record("join", [Line(f"{name} joins the table")])
            return seat
    except journal.Repeat as repeat:
        if repeat.entry.kind != "join" or repeat.entry.seat is None:
            raise
        return repeat.entry.seat


def add_seat(gm: Seat, name: str, role: Role, key: str = "", audience: Audience = EVERYONE) -> Seat:
    with journal.gm_action(gm, key) as action:
        _demand_room(action.campaign, name, "Choose another name.")
        seat = action.campaign.seats.create(
            name=name, gm=role is Role.GM, watcher=role is Role.WATCHER
        )
        action.record("add-seat", [Line(f"{name} is given a {seat.role} seat")], audience)
        return seat


def shared_screen(gm: Seat) -> Seat:
    """Return the watch-only seat for the shared screen, which is added when it is first needed."""
    demand_gm(gm)
    watchers = gm.campaign.seats.filter(watcher=True, removed=False, user=None)
    found = watchers.filter(name=SHARED_SCREEN).first()
    return found or add_seat(gm, SHARED_SCREEN, Role.WATCHER, audience=ONLY_GM)


def another_seat(action: journal.Action, seat_id: int) -> Seat:
    """Return a seat that the acting GM may manage: neither their own nor the founder's."""
    seat = action.campaign.seats.filter(removed=False, id=seat_id).first()
    if seat is None:
        raise Refusal(Reason.MISSING, "That seat is no longer at this table.")
    if seat.founder:
        raise Refusal(Reason.FORBIDDEN, "The founding GM's seat stays as it is.")
    if seat == action.seat:
        raise Refusal(Reason.INVALID, "Another GM has to do that for you.")
    return seat


def set_gm(gm: Seat, seat_id: int, *, co_gm: bool, key: str = "") -> None:
    with journal.gm_action(gm, key) as action:
        seat = another_seat(action, seat_id)
        if seat.watcher or seat.gm == co_gm:
            raise Refusal(Reason.OUTDATED, f"{seat.name} has a {seat.role} seat, which stays so.")
        seat.gm = co_gm
        seat.save()
        action.record("set-role", [Line(f"{seat.name} is now a {seat.role}")])


def sign_out(seat: Seat) -> None:
    """Revoke every link, cookie and account that opens this seat."""
    seat.token, seat.user = new_token(), None
    seat.save()
    # Clear the join form's idempotency key too, or an old device could resend it to get in.
    seat.campaign.entries.filter(kind="join", seat=seat).update(key="")


def reissue(gm: Seat, seat_id: int, key: str = "") -> Seat:
    """Give a seat a new personal link. It is logged, since the link opens private notes."""
    with journal.gm_action(gm, key, even_if_archived=True) as action:
        seat = another_seat(action, seat_id)
        sign_out(seat)
        action.record("reissue", [Line(f"{gm.name} makes a new personal link for {seat.name}")])
        return seat


def attach(seat: Seat, user: User) -> None:
    """Attach a guest's seat to an account, so that only signing in opens it."""
    with journal.action(seat.campaign_id, seat, even_if_archived=True) as action:
        if action.campaign.seats.filter(user=user).exists():
            raise Refusal(Reason.INVALID, f"{user.username} has a seat at this table already.")
        held = Seat.objects.filter(pk=seat.pk, token=seat.token, user=None)
        if not held.update(user=user, token=new_token()):
            raise Refusal(Reason.OUTDATED, "This seat has just changed hands.")
        SignOut.objects.filter(seat=seat).delete()  # the new token ends every stream anyway
        action.record_quietly("attach-account")


def set_invitation(gm: Seat, *, is_open: bool, key: str = "") -> None:
    """Open the invitation with a new link, or close it. Unanswered claims end with the old link."""
    with journal.gm_action(gm, key) as action:
        waiting = SeatClaim.objects.filter(state=SeatClaim.State.WAITING)
        waiting.filter(seat__campaign=action.campaign).delete()
        action.campaign.invitation_open = is_open
        if is_open:
            action.campaign.invitation = new_token()
        action.record_quietly("set-invitation")
