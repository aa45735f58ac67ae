"""Checks that an undo tells nobody more than they knew, for journals in memory or in a database."""

from rules.audience import ANY_PLAYER
from rules.changes import Add
from tests.support.rules.cast import GM, OTHER_PLAYER, PLAYER

VIEWERS = (GM, PLAYER, OTHER_PLAYER, ANY_PLAYER)


def readers(entry, line):
    return {
        each for each in VIEWERS if entry.audience.includes(each) and line.audience.includes(each)
    }


def assert_undo_keeps_secrets(undo, undone, table):
    """`undone` holds the entry that was undone, and then those that went with it."""
    for line in undo.lines:
        seen_by = readers(undo, line)
        assert GM in seen_by
        assert all(undone[0].audience.includes(each) for each in seen_by)
        if line.text.startswith("Undone: "):
            quoted = [each for each in undone[0].lines if line.text.endswith(each.text)]
            if quoted:
                assert seen_by <= set().union(*(readers(undone[0], each) for each in quoted)), line
        elif line.character:
            # A character's own player has the counters on their sheet.
            others = {each for each in seen_by if each.seat != table.character(line.character).seat}
            for entry in undone:
                assert others <= _told_of_counters(entry, line.character), line


def _told_of_counters(entry, character):
    """Those who read all that an entry said of a character, if it moved a counter of theirs."""
    if not any(isinstance(c, Add) and c.place.character == character for c in entry.changes):
        return set(VIEWERS)
    lines = (line for line in entry.lines if line.character == character and not line.roll)
    known_to = {each for each in VIEWERS if entry.audience.includes(each)}
    return known_to.intersection(*(readers(entry, line) for line in lines))
