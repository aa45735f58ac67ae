"""Autosave for text outside the game state: notes, handouts, plans, titles and recaps.

An address names a field, such as "paper.note.party" or "paper.handout.12.text". As with text on a
sheet, a save includes the text that the edit started from, and its journal entry holds no text.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Model, QuerySet

from campaigns import journal, limits
from campaigns.models import Campaign, Entry, Note, Plan, Recap, Seat
from campaigns.rights import demand_gm, demand_participant
from campaigns.text import markdown
from campaigns.text.merging import merged
from rules.audience import EVERYONE, ONLY_GM, Audience, Circle
from rules.parts import LONGEST_NAME
from rules.refusal import Reason, Refusal
from rules.words import Clash

PREFIX = "paper."
LONGEST_TEXT = 50_000
MOST_ATTEMPTS = 10


class Shape(NamedTuple):
    longest: int = LONGEST_TEXT
    lines: bool = True
    required: bool = False
    markdown: bool = False


_TITLE = Shape(LONGEST_NAME, lines=False, required=True)
_SHAPES = {
    ("handout", "title"): _TITLE,
    ("handout", "text"): Shape(markdown=True),
    ("plan", "title"): _TITLE,
    ("plan", "traits"): Shape(2000),
    ("plan", "notes"): Shape(markdown=True),
    ("session", "title"): Shape(LONGEST_NAME, lines=False),
    ("recap", "text"): Shape(markdown=True),
}


def shape_of(address: str) -> Shape:
    match address.removeprefix(PREFIX).split("."):
        case ["note", topic]:
            return Shape(markdown=topic == "premise")
        case [kind, number, field] if (kind, field) in _SHAPES and _is_id(number):
            return _SHAPES[kind, field]
    raise Refusal(Reason.INVALID, "That is not a field of this table.")


def _is_id(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 10


def private_topic(seat: int) -> str:
    return f"seat-{seat}"


def character_topic(character: int) -> str:
    return f"character-{character}"


def write(seat: Seat, address: str, text: str, base: str) -> Entry:
    """Save an edit, merged with any made since `base`, and return its entry."""
    kind, name, *rest = address.removeprefix(PREFIX).split(".")
    shape, field = shape_of(address), rest[0] if rest else "text"

    if (kind, name) == ("note", "premise"):
        return _write_premise(seat, text, base)

    def row() -> Model:
        return _note(seat.campaign, seat, name) if kind == "note" else _row(seat, kind, name)

    def store(action: journal.Action, merged: str) -> None:
        found = row()
        _demand_room(found, field, len(merged) - len(getattr(found, field)))
        setattr(found, field, merged)
        found.save()

    return save_merged(seat, shape, text, base, lambda: getattr(row(), field), store)


def _write_premise(gm: Seat, text: str, base: str) -> Entry:
    demand_gm(gm)

    def read() -> str:
        return Campaign.objects.values_list("premise", flat=True).get(pk=gm.campaign_id)

    def store(action: journal.Action, merged: str) -> None:
        action.campaign.premise = merged

    return save_merged(gm, Shape(markdown=True), text, base, read, store)


def save_merged(
    seat: Seat,
    shape: Shape,
    text: str,
    base: str,
    read: Callable[[], str],
    store: Callable[[journal.Action, str], None],
) -> Entry:
    """Merge an edit with the text that `read` gives, and `store` the result in an action.

    Merging and rendering happen outside the lock, and are retried if another save comes first.
    """
    latest = read()
    for _ in range(MOST_ATTEMPTS):
        current = latest
        both = _combined(shape, base, text, current)
        if shape.markdown:
            markdown.check(both)
        with journal.action(seat.campaign_id, seat) as action:
            if (latest := read()) == current:
                store(action, both)
                return action.record_quietly("write")
    raise Clash(latest)


def _combined(shape: Shape, base: str, text: str, current: str) -> str:
    if current in (base, text):
        return text
    both = merged(base, text, current) if len(base) <= shape.longest else None
    if both is None or len(both) > shape.longest:
        raise Clash(current)
    return both


def _demand_room(row: Model, field: str, added: int) -> None:
    if isinstance(row, Plan) and field == "notes":
        plans, most = Plan.objects.filter(campaign=row.campaign_id), limits.MOST_TEXT_IN_PLANS
        limits.demand_room_for_text(plans, field, added, most, "The notes of prepared scenes")
    elif isinstance(row, Note):
        notes, most = Note.objects.filter(campaign=row.campaign_id), limits.MOST_TEXT_IN_NOTES
        limits.demand_room_for_text(notes, field, added, most, "The notes of one campaign")
    elif isinstance(row, Recap):
        parts, most = Recap.objects.filter(session=row.session_id), limits.MOST_TEXT_IN_A_RECAP
        limits.demand_room_for_text(parts, field, added, most, "The parts of one recap")


def _note(campaign: Campaign, seat: Seat, topic: str) -> Note:
    demand_participant(seat)
    audiences = {"party": EVERYONE, private_topic(seat.pk): Audience(Circle.NOBODY, seat.pk)}
    if seat.gm:
        party = campaign.characters.values_list("pk", flat=True)
        audiences |= {"premise": EVERYONE, "gm": ONLY_GM}
        audiences |= dict.fromkeys(map(character_topic, party), ONLY_GM)
    if topic not in audiences:
        raise Refusal(Reason.FORBIDDEN, "Those notes are not yours to write.")
    note = campaign.notes.filter(topic=topic).first() or Note(campaign=campaign, topic=topic)
    note.audience = audiences[topic]
    return note


def _row(seat: Seat, kind: str, number: str) -> Model:
    demand_gm(seat)
    campaign = seat.campaign
    rows: dict[str, QuerySet[Model]] = {
        "handout": campaign.handouts.all(),
        "plan": campaign.plans.all(),
        "session": campaign.sessions.all(),
        "recap": Recap.objects.filter(session__campaign=campaign),
    }
    row = rows[kind].filter(pk=number).first()
    if row is None:
        raise Refusal(Reason.MISSING, "That is no longer there.")
    return row
