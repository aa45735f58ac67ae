"""Table talk, and whispers to and from the GM."""

from campaigns import journal
from campaigns.models import Entry, Seat
from campaigns.rights import demand_participant
from rules.audience import EVERYONE, Audience, Circle
from rules.refusal import Reason, Refusal
from rules.turn import Line

SAY = "say"
LONGEST = 1000


def say(seat: Seat, text: str, to: int | None = None, key: str = "") -> Entry:
    """Post a message. For a whisper to or from the GM, `to` is the player's seat."""
    demand_participant(seat)
    with journal.action(seat.campaign_id, seat, key, only_play=True) as action:
        if to is not None and not seat.gm and to != seat.pk:
            raise Refusal(Reason.FORBIDDEN, "A whisper is between one player and the GM.")
        if to is not None and not any(s.plays and s.pk == to for s in action.campaign.seats.all()):
            raise Refusal(Reason.OUTDATED, "That player is no longer at the table.")
        audience = EVERYONE if to is None else Audience(Circle.GM, to)
        return action.record(SAY, [Line(text)], audience, mentions=[seat.name])
