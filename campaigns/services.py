"""Founding a campaign, joining it, and keeping its sessions."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from campaigns import journal
from campaigns.models import Campaign, Scene, Seat, Session
from rules.changes import plain
from rules.refusal import Reason, Refusal
from rules.table import HouseRules
from rules.turn import Line


class Setup(Struct, frozen=True):
    """What a GM chooses. `options` has the games that are on, the main one first."""

    name: str
    house: HouseRules
    options: Mapping[str, Struct]


@transaction.atomic
def found_campaign(setup: Setup, user: User | None, *, key: str = "", demo: str = "") -> Seat:
    """Make a campaign, in its first scene, and return its GM's seat."""
    if user and key:
        # There is no campaign to lock yet, so a form that is sent twice queues on its sender.
        User.objects.select_for_update().get(pk=user.pk)
        first_entry = {"campaign__entries__number": 1, "campaign__entries__key": key}
        if seat := Seat.objects.filter(user=user, **first_entry).first():
            return seat
    campaign = Campaign(demo=demo)
    set_up(campaign, setup)
    campaign.save()
    Scene.objects.create(campaign=campaign)
    name = user.username if user else "GM"
    seat = Seat.objects.create(campaign=campaign, name=name, gm=True, user=user)
    journal.Action(campaign, seat, key).record("found", [Line("The story begins")])
    return seat


def set_up(campaign: Campaign, setup: Setup) -> None:
    campaign.name = setup.name
    campaign.house = plain(setup.house)
    campaign.games = list(setup.options)
    campaign.options |= plain(setup.options)  # a game that is switched off keeps its options


def join(campaign: Campaign, name: str, key: str = "") -> Seat:
    """Seat a new player. The same form sent twice gets the same seat."""
    try:
        with journal.action(campaign.pk, None, key) as action:
            if name.casefold() in {seat.name.casefold() for seat in campaign.seats.all()}:
                raise Refusal(
                    Reason.INVALID,
                    f"Somebody here is already called {name}. If that is you, open your personal "
                    "link from the device you joined on. If not, add an initial.",
                )
            action.seat = seat = Seat.objects.create(campaign=campaign, name=name)
            action.record("join", [Line(f"{name} joins the table")])
            return seat
    except journal.Repeat as repeat:
        if repeat.entry.kind != "join" or repeat.entry.seat is None:
            raise
        return repeat.entry.seat


def start_session(gm: Seat, key: str = "") -> None:
    with journal.action(gm.campaign_id, gm, key) as action:
        campaign = action.campaign
        if campaign.session:
            raise Refusal(Reason.OUTDATED, f"{campaign.session} has already started.")
        number = campaign.sessions.count() + 1
        campaign.session = Session.objects.create(campaign=campaign, number=number)
        action.record("start-session", [Line(f"{campaign.session} starts")])


@contextmanager
def ending_session(campaign: Campaign) -> Iterator[Session]:
    """The entry that is recorded inside is the session's last."""
    session = campaign.session
    if session is None:
        raise Refusal(Reason.OUTDATED, "No session is under way.")
    yield session
    session.ended = timezone.now()
    session.save()
    campaign.session = None
    campaign.save()
