"""Exporting a seat's private notes and practice rolls as Markdown. Archives omit them."""

from collections.abc import Iterator
from datetime import tzinfo

from campaigns.models import Seat
from campaigns.services.autosave import private_topic
from rolls.history import RollDetail, RollHistory
from rules.audience import Circle
from rules.command import faces_shown


def as_markdown(seat: Seat, zone: tzinfo) -> Iterator[str]:
    """Yield the seat's private notes, and then its practice rolls a batch at a time."""
    campaign = seat.campaign
    note = campaign.notes.visible_to(seat.actor).filter(topic=private_topic(seat.pk)).first()
    yield f"# {campaign.name}: {seat.name}'s private writing\n\n## Private notes\n\n"
    yield f"{note.text if note and note.text else 'None.'}\n"
    practice = campaign.rolls.visible_to(seat.actor).filter(circle=Circle.NOBODY)
    for number, batch in enumerate(RollHistory(campaign, seat.actor).oldest_first(practice)):
        heading = "" if number else "\n## Practice rolls\n\n"
        yield heading + "".join(_list_item(each, zone) for each in batch)


def _list_item(practice: RollDetail, zone: tzinfo) -> str:
    roll, verdict = practice.roll, practice.roll.verdict
    parts = (
        f"{practice.at.astimezone(zone):%Y-%m-%d %H:%M %Z}",
        practice.who,
        roll.question,
        "; ".join(roll.particulars),
        roll.dice and f"dice: {faces_shown(roll.dice)}",
        verdict and verdict.outcome,
        practice.note,
    )
    return f"- {' · '.join(part for part in parts if part)}\n"
