"""Recovering a guest's seat without its link: a browser asks for it, and a GM answers."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import journal
from campaigns.models import Campaign, Seat, SeatClaim
from rules.refusal import Reason, Refusal
from rules.turn import Line

LIFE = timedelta(minutes=15)  # for the GM to answer, and then again for the browser to return
MOST_FOR_A_SEAT = 3
MOST_FOR_A_CAMPAIGN = 30
CODES = range(1000, 10_000)

State = SeatClaim.State


def claimable(campaign: Campaign) -> QuerySet[Seat]:
    """Return the seats that may be claimed: those of players who have no account to sign in to."""
    return campaign.seats.filter(gm=False, watcher=False, removed=False, user=None)


def waiting(campaign_id: int) -> list[SeatClaim]:
    """Return the claims that a GM can answer, the oldest first."""
    claims = SeatClaim.objects.filter(seat__campaign=campaign_id, state=State.WAITING)
    return [claim for claim in claims.prefetch_related("seat") if claim.valid]


def ask(campaign: Campaign, seat_id: int, browser: str) -> SeatClaim:
    """Return the browser's claim to a seat, which replaces any other that it has at this table."""
    with journal.action(campaign.pk, None) as action:
        if not action.campaign.invitation_open or action.campaign.invitation != campaign.invitation:
            raise Refusal(Reason.OUTDATED, "The GM has closed this invitation.")
        seat = claimable(campaign).filter(id=seat_id).first()
        if seat is None:
            raise Refusal(Reason.OUTDATED, "That seat can't be asked for. Ask the GM for a link.")
        here = SeatClaim.objects.filter(seat__campaign=campaign)
        for earlier in here.filter(browser=browser, seat=seat).exclude(state=State.DECLINED):
            if earlier.valid:
                return earlier
        (here.filter(browser=browser) | here.filter(expires__lte=timezone.now())).delete()
        others = waiting(campaign.pk)
        rivals = [claim for claim in others if claim.seat == seat]
        if len(rivals) >= MOST_FOR_A_SEAT or len(others) >= MOST_FOR_A_CAMPAIGN:
            raise Refusal(
                Reason.IN_THE_WAY,
                "Too many requests are waiting. Ask the GM to answer them, then try again.",
            )
        # Answered claims keep their codes, since their screens may still be showing them.
        used = set(here.values_list("code", flat=True))
        code = secrets.choice([each for each in CODES if each not in used] or CODES)
        journal.announce_change(campaign.pk)
        return SeatClaim.objects.create(
            seat=seat, token=seat.token, browser=browser, code=code, expires=timezone.now() + LIFE
        )


def withdraw(claim: SeatClaim) -> None:
    claim.delete()
    journal.announce_change(claim.seat.campaign_id)


def answer(gm: Seat, claim_id: int, *, approve: bool, key: str = "") -> None:
    """Approve or decline a claim. An approval is logged, since it opens private notes."""
    with journal.gm_action(gm, key) as action:
        claim = next((each for each in waiting(gm.campaign_id) if each.pk == claim_id), None)
        if claim and approve:
            approved = {"state": State.APPROVED, "expires": timezone.now() + LIFE}
            SeatClaim.objects.filter(pk=claim.pk).update(**approved)
            line = Line(f"{gm.name} lets another device into {claim.seat.name}'s seat")
            action.record("approve-claim", [line])
            return
        if claim:
            SeatClaim.objects.filter(pk=claim.pk).update(state=State.DECLINED)
        # This also clears an expired claim from the dashboard, so it is sent before any refusal.
        journal.announce_change(gm.campaign_id)
    if approve:
        raise Refusal(Reason.MISSING, "That request has ended. They can ask again.")
