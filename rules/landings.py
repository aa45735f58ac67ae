"""Undo for landings. A landing is a roll's changes that were deferred to a round's end (L10).

Unlike what a roll does as it closes, a landing is undone with the entry that ended the round as
well as with its roll.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from rules.changes import Set, value_at
from rules.parts import Roll
from rules.places import Kind, Place
from rules.table import Table

if TYPE_CHECKING:
    from rules.undo import Past


def landings(past: Past) -> list[int]:
    """Return the indexes of an entry's landings.

    A roll's landing starts at the change that clears its `deferred` flag.
    """
    landing, found = set(), []
    for index, change in enumerate(past.changes):
        cleared = isinstance(change, Set) and not change.new
        if change.roll and cleared and change.place.path == ("deferred",):
            landing.add(change.roll)
        if change.roll in landing:
            found.append(index)
    return found


def with_own_landings(table: Table, past: Past) -> Past:
    """Return an entry with its landings as its own changes, without those of an undone roll."""
    landed, changes = set(landings(past)), []
    for index, change in enumerate(past.changes):
        if index not in landed:
            changes.append(change)
            continue
        roll = table.parts.get(Place(Kind.ROLL, change.roll or 0))
        if not (isinstance(roll, Roll) and roll.undone):
            changes.append(structs.replace(change, roll=None))
    return structs.replace(past, changes=tuple(changes))


def without_undone_landings(table: Table, roll: int, since: list[Past]) -> Iterator[Past]:
    """Yield the entries without any landing of this roll that an undo has already reversed.

    Earlier releases left a landing in place when they undid its entry, so check the roll's state
    too.
    """
    root = Place(Kind.ROLL, roll)
    own = [
        [index for index in landings(past) if past.changes[index].roll == roll] for past in since
    ]
    latest = max(
        (past.number for past, landed in zip(since, own, strict=True) if landed), default=0
    )
    for past, landed in zip(since, own, strict=True):
        changes = (past.changes[index] for index in landed)
        sets = (each for each in changes if isinstance(each, Set) and each.place.root == root)
        stands = past.number == latest and all(
            value_at(table.part(root, Roll), each.place.path) == each.new for each in sets
        )
        if past.undone and not stands:
            kept = (each for index, each in enumerate(past.changes) if index not in landed)
            yield structs.replace(past, changes=tuple(kept))
        else:
            yield past
