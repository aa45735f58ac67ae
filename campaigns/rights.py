"""Role checks. Services call them, and a view may too, to refuse before parsing."""

from campaigns.models import Seat
from rules.refusal import Reason, Refusal

ONLY_THE_GM = "Only the GM can do that."


def demand_gm(seat: Seat) -> None:
    if not seat.gm or seat.removed:
        raise Refusal(Reason.FORBIDDEN, ONLY_THE_GM)


def demand_participant(seat: Seat) -> None:
    """Refuse a watch-only seat."""
    if seat.watcher:
        raise Refusal(Reason.FORBIDDEN, "This seat only watches.")
