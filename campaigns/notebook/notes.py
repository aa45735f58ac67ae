"""The notes that every table has: the party's, the GM's, and each seat's private ones."""

from typing import Any

from campaigns import journal
from campaigns.models import Seat
from campaigns.notebook import kinds, pages
from campaigns.notebook.models import Page
from campaigns.rights import demand_participant
from rules.refusal import Reason, Refusal


def notes_page(seat: Seat, topic: str) -> Page:
    """Return the page of a topic ("party", "gm" or "seat-ID"), creating it if there is none."""
    demand_participant(seat)
    topics: dict[str, dict[str, Any]] = {
        "party": {"title": "Party notes", "communal": True},
        f"seat-{seat.pk}": {"title": "Private notes", "author": seat, "private": True},
    }
    if seat.gm:
        topics["gm"] = {"title": "GM's notes"}
    if topic not in topics:
        raise Refusal(Reason.FORBIDDEN, "Those notes are not yours to write.")
    key = f"note-{topic}"
    named = Page.objects.filter(campaign=seat.campaign_id, legacy_key=key).exclude(legacy_key="")
    readable = named.visible_to(seat.actor)
    if page := readable.first():
        return page
    with journal.action(seat.campaign_id, seat) as action:
        if page := readable.first():
            return page
        named.update(legacy_key="")  # one that was binned or taken back stays so
        page = pages.create_in(action, kinds.NOTE, legacy_key=key, **topics[topic])
        if page.communal:
            page.showings.create(after=action.campaign.last_entry)
        action.record_quietly("create-page")
        return page
