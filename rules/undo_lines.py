"""The log lines of an undo, and their audiences. Each is as private as what it reverses (C7).

Everything here is worked out from the lines and audiences that an entry was stored with, so it
holds for entries of earlier releases too.
"""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from rules.audience import EVERYONE, ONLY_GM, Audience
from rules.changes import Add
from rules.parts import Part, Roll
from rules.places import Kind, Place
from rules.table import Table
from rules.turn import Line, Turn

if TYPE_CHECKING:
    from rules.undo import Past


def summary(table: Table, past: "Past") -> Line:
    """Return a few words that identify an entry, with the audience that may read them in it."""
    if past.is_throw:
        # Leave out the result: the player who made a blind roll reads this too.
        roll = table.parts.get(Place(Kind.ROLL, past.number))
        known = isinstance(roll, Roll) and table.whose(roll)
        return Line(f"a roll by {known.name}" if known else "a roll")
    line = next((each for each in past.lines if not each.roll), Line("an earlier entry"))
    if not line.character:
        return Line(line.text, audience=line.audience)
    who = table.character(line.character)  # an NPC may have been hidden and renamed since
    return Line(f"{who.name} {line.text}", audience=line.audience & who.audience)


def say_undone(turn: Turn, past: "Past") -> None:
    quoted = summary(turn.table, past)
    if past.audience & quoted.audience != past.audience:
        turn.say("An earlier entry is undone")
    turn.say(f"Undone: {quoted.text}", audience=quoted.audience)


def readers_of(table: Table, add: Add, past: "Past", undone: "Past") -> Audience:
    """Return who may be told of a counter's change in `past`, within the undo of `undone`.

    A change has no audience of its own. It is private if its entry said anything in private about
    its character.
    """
    # The undo is itself as secret as `undone`, and is revealed with the same roll.
    same_secret = (past.about, past.audience) == (undone.about, undone.audience)
    audience = EVERYONE if same_secret else past.audience
    if not add.place.character:
        return audience
    who = table.character(add.place.character)
    told = [
        line.audience.confidant
        for line in past.lines
        if (line.character, line.roll) == (who.id, add.roll) and line.audience != EVERYONE
    ]
    if not told:
        return audience
    return audience & (who.confidants if who.seat in told else ONLY_GM)


def say_counted_back(
    turn: Turn, place: Place, due: int, moved: int, readers: Iterable[Audience]
) -> None:
    """Log that a counter `moved` back, and any shortfall from `due`, to those in all `readers`."""
    who = turn.table.character(place.character) if place.character else None
    part = turn.table.part(place, Part)
    audience = part.watchers(place.path)
    for each in readers:
        audience &= each
    counted = partial(part.counted, place.path)
    say = partial(turn.say, who=who, audience=audience)
    it = "" if who else "It "
    if moved:
        say(f"{it}{'gets' if moved > 0 else 'gives'} back {counted(abs(moved))}")
    if short := abs(due - moved):
        verb = "is short of" if due < 0 else "has no room for"
        say(f"{it}{verb} {counted(short)}, so that much is not undone")
