"""Editing free text, such as names and notes, which doesn't affect the game."""

from functools import cache

from msgspec import inspect

from rules.audience import Audience, Circle
from rules.changes import value_at
from rules.moves import Move, Right
from rules.parts import Part
from rules.places import Kind, Place
from rules.refusal import Reason, Refusal
from rules.table import Table
from rules.turn import Turn


class Clash(Refusal):
    """Raised when somebody else changed the same text first. `theirs` is their version."""

    def __init__(self, theirs: str) -> None:
        super().__init__(Reason.OUTDATED, "Somebody else changed this while you were typing.")
        self.theirs = theirs


class Reword(Move, frozen=True, kw_only=True):
    """Replace the text at a place. `base` is the text that the writer started from."""

    key = "reword"
    right = Right.OWNER
    undoable = False
    place: Place
    text: str
    base: str

    @property
    def counts(self) -> bool:
        return False

    def play(self, turn: Turn) -> None:
        table, place = turn.table, self.place
        if place.character is not None:
            self.right.demand(table, turn.actor, table.character(place.character, turn.actor))
        elif not turn.actor.gm:
            raise Refusal(Reason.FORBIDDEN, "Only the GM can change that.")
        words_at(table, place)
        current = value_at(table.part(place, Part), place.path)
        if current not in (self.base, self.text):
            raise Clash(current)
        turn.settle(place, self.text)
        turn.audience = Audience(Circle.NOBODY)


def words_at(table: Table, place: Place) -> inspect.Metadata:
    """Return the declared type of the free text at a place. Refuse any other kind of place."""
    if place.kind is Kind.ROLL:
        raise Refusal(Reason.INVALID, "A roll keeps the words it was made with.")
    if place.kind is Kind.CHARACTER and "field" in place.path:
        raise Refusal(Reason.INVALID, "Only the GM renames a field, for every sheet at once.")
    declared: inspect.Type | None = _declared(type(table.part(place, Part)))
    for step in place.path:
        declared = _step_into(declared, step)
    if not isinstance(declared, inspect.Metadata) or "words" not in (declared.extra or {}):
        raise Refusal(Reason.INVALID, "That changes only through the rules.")
    return declared


@cache
def _declared(part: type) -> inspect.Type:
    return inspect.type_info(part)


def _step_into(declared: inspect.Type | None, step: str) -> inspect.Type | None:
    match declared:
        case inspect.StructType():
            return next((field.type for field in declared.fields if field.name == step), None)
        case inspect.VarTupleType():
            return declared.item_type
        case inspect.UnionType():
            return next(filter(None, (_step_into(kind, step) for kind in declared.types)), None)
    return None
