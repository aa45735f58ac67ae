"""Autosave for text outside the game state: the premise, sessions' titles and recaps.

An address names a field, such as "paper.note.premise" or "paper.recap.12.text". As with text on a
sheet, a save includes the text that the edit started from, and its journal entry holds no text.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Model, QuerySet

from campaigns import journal, limits
from campaigns.models import Campaign, Entry, Recap, Seat
from campaigns.rights import demand_gm
from campaigns.text import markdown
from campaigns.text.merging import merged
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


_SHAPES = {
    ("session", "title"): Shape(LONGEST_NAME, lines=False),
    ("recap", "text"): Shape(markdown=True),
}


def shape_of(address: str) -> Shape:
    match address.removeprefix(PREFIX).split("."):
        case ["note", "premise"]:
            return Shape(markdown=True)
        case [kind, number, field] if (kind, field) in _SHAPES and _is_id(number):
            return _SHAPES[kind, field]
    raise Refusal(Reason.INVALID, "That is not a field of this table.")


def _is_id(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 10


def write(seat: Seat, address: str, text: str, base: str) -> Entry:
    """Save an edit, merged with any made since `base`, and return its entry."""
    shape = shape_of(address)
    if address == f"{PREFIX}note.premise":
        return _write_premise(seat, text, base)
    kind, number, field = address.removeprefix(PREFIX).split(".")

    def store(action: journal.Action, merged: str) -> None:
        row = _row(seat, kind, number)
        if isinstance(row, Recap):
            parts, most = Recap.objects.filter(session=row.session_id), limits.MOST_TEXT_IN_A_RECAP
            added = len(merged) - len(row.text)
            limits.demand_room_for_text(parts, field, added, most, "The parts of one recap")
        setattr(row, field, merged)
        row.save()

    return save_merged(
        seat, shape, text, base, lambda: getattr(_row(seat, kind, number), field), store
    )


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


def _row(seat: Seat, kind: str, number: str) -> Model:
    demand_gm(seat)
    campaign = seat.campaign
    rows: dict[str, QuerySet[Model]] = {
        "session": campaign.sessions.all(),
        "recap": Recap.objects.filter(session__campaign=campaign),
    }
    row = rows[kind].filter(pk=number).first()
    if row is None:
        raise Refusal(Reason.MISSING, "That is no longer there.")
    return row
