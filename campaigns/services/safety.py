"""Lines, veils and the Pause button.

Pausing and adding a line or veil are anonymous: their entries have no seat and no idempotency key.
Repeating either is harmless instead.
"""

from campaigns import journal
from campaigns.models import Boundary, Campaign, Seat
from campaigns.text.search_text import folded
from rules.refusal import Reason, Refusal
from rules.turn import Line

MOST_BOUNDARIES = 200


def pause(campaign_id: int) -> None:
    with journal.action(campaign_id, None, even_if_archived=True) as action:
        if not action.campaign.paused:
            action.campaign.paused = True
            action.record("pause", [Line("The game is paused")])


def resume(gm: Seat) -> None:
    with journal.gm_action(gm, even_if_archived=True) as action:
        if action.campaign.paused:
            action.campaign.paused = False
            action.record("resume", [Line("The game goes on")])


def boundaries_of(campaign: Campaign) -> dict[str, list[Boundary]]:
    """Return the lines and the veils, sorted alphabetically to hide the order of adding."""
    found = sorted(campaign.boundaries.all(), key=lambda each: folded(each.text))
    return {
        "lines": [each for each in found if not each.veil],
        "veils": [each for each in found if each.veil],
    }


def add_boundary(campaign_id: int, text: str, *, veil: bool) -> None:
    with journal.action(campaign_id, None) as action:
        known = list(action.campaign.boundaries.all())
        if any((each.veil, folded(each.text)) == (veil, folded(text)) for each in known):
            return
        if len(known) >= MOST_BOUNDARIES:
            raise Refusal(Reason.LIMIT, "The list is full. The GM can take repeats off it.")
        action.campaign.boundaries.create(text=text, veil=veil)
        action.record("add-boundary", [Line("The lines and veils have grown", link="safety/")])


def remove_boundary(gm: Seat, boundary_id: int, key: str = "") -> None:
    with journal.gm_action(gm, key) as action:
        boundary = action.campaign.boundaries.filter(id=boundary_id).first()
        if boundary is None:
            raise Refusal(Reason.MISSING, "That is no longer on the list.")
        boundary.delete()
        text = f"A {'veil' if boundary.veil else 'line'} is taken off the list: {boundary.text}"
        action.record("remove-boundary", [Line(text, link="safety/")])
