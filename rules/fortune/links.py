"""Whom luck can be linked to, and whether a link to a character still holds."""

from rules.fortune.natures import LINKED
from rules.fortune.sheet import Sheet, place_of, sheets_at
from rules.parts import Character
from rules.standing import standing_of
from rules.table import Table
from rules.turn import Turn

OUT = "out"


def departure(table: Table, who: Character) -> str:
    """Return how a character has left play, in words that follow "is", or "" if they have not.

    Somebody who is only absent or incapacitated has not left.
    """
    if who.retired:
        return who.retired.label
    if who.offstage:
        return "not in the story"
    return OUT if standing_of(table, who).lost else ""


def link_candidates(table: Table, who: Character) -> list[Character]:
    """Return the others who have luck and have not left play."""
    others = (other for other, _ in sheets_at(table) if other.id != who.id)
    return [other for other in others if not departure(table, other)]


def linked_character(table: Table, sheet: Sheet) -> Character | None:
    """Return the character that this luck is linked to, whether in play or not."""
    if sheet.nature not in LINKED or sheet.link is None:
        return None
    return table.character(sheet.link)


def suspension(table: Table, sheet: Sheet) -> str:
    """Return why a link is suspended until the GM rules, such as "Ben is dead", or "" if it isn't.

    It is worked out each time, so the link resumes when the other returns or their exit is undone.
    """
    other = linked_character(table, sheet)
    if other is None or (how := departure(table, other)) in ("", sheet.link_kept):
        return ""
    return f"{other.name} is {how}"


def expire_kept_links(turn: Turn, *, adventure_over: bool = False) -> None:
    """Clear `link_kept` once the linked character is back, so that the GM is asked next time."""
    for who, sheet in sheets_at(turn.table):
        if sheet.link_kept and (other := linked_character(turn.table, sheet)):
            how = departure(turn.table, other)
            if not how or (adventure_over and how == OUT):
                turn.set(place_of(who) / "link_kept", "")
