"""Setting by hand what otherwise changes only through experience."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from rules.horror.sheet import (
    ASPECTS,
    CHOSEN,
    Aspect,
    Attribute,
    Bearing,
    Score,
    place_of,
    sheet_of,
)
from rules.moves import CharacterMove, Right
from rules.parts import COUNTER_CEILING, Character, Name
from rules.refusal import Reason, Refusal
from rules.turn import Turn


def gain_aspect(turn: Turn, who: Character, kind: Bearing, name: str) -> str:
    """Add an aspect to a sheet, and return a description of it for the log."""
    if not name:
        raise Refusal(Reason.INVALID, f"Name the new {kind.capitalize()}.")
    turn.insert(place_of(who) / "aspects", Aspect(id=turn.new_id(), kind=kind, name=name))
    return f"a new {kind.capitalize()}: {name}"


def lose_aspect(turn: Turn, who: Character, aspect: str) -> Aspect:
    for each in sheet_of(turn.table, who).aspects:
        if each.id == aspect:
            turn.remove(place_of(who) / "aspects" / each.id)
            return each
    raise Refusal(Reason.MISSING, f"That is no longer on {who.name}'s sheet.")


def demand_chosen(attribute: Attribute) -> None:
    if attribute not in CHOSEN:
        raise Refusal(Reason.INVALID, "Nerve follows from Brains and Brawn. Change one of those.")


class SetScore(CharacterMove, frozen=True, kw_only=True):
    key = "horror.set-score"
    right = Right.CORRECTOR
    attribute: Attribute
    score: Score

    def play_for(self, turn: Turn, who: Character) -> None:
        demand_chosen(self.attribute)
        before = sheet_of(turn.table, who).scores[self.attribute]
        if before == self.score:
            raise Refusal(Reason.NO_EFFECT, f"{self.attribute.label} is {before} already.")
        turn.set(place_of(who) / "scores" / self.attribute, self.score)
        turn.say(f"has {self.attribute.label} corrected: {before} → {self.score}", who)


class Purse(StrEnum):
    XP = auto()
    REROLLS = auto()
    ITEMS_TO_NAME = auto()

    def counted(self, count: int) -> str:
        one, many = _NAMES[self]
        return f"{count} {one if count == 1 else many}"


_NAMES = {
    Purse.XP: ("XP", "XP"),
    Purse.REROLLS: ("re-roll", "re-rolls"),
    Purse.ITEMS_TO_NAME: ("starting item to name", "starting items to name"),
}


class AdjustPurse(CharacterMove, frozen=True, kw_only=True):
    key = "horror.adjust-purse"
    right = Right.CORRECTOR
    purse: Purse
    amount: Annotated[int, Meta(ge=-COUNTER_CEILING, le=COUNTER_CEILING)]

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        moved = turn.add(place_of(who) / self.purse, self.amount)
        if not moved:
            raise Refusal(Reason.NO_EFFECT, "That would change nothing.")
        turn.say(f"{'gains' if moved > 0 else 'loses'} {self.purse.counted(abs(moved))}", who)


class AddAspect(CharacterMove, frozen=True, kw_only=True):
    key = "horror.add-aspect"
    right = Right.CORRECTOR
    kind: Bearing
    name: Name

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        if self.kind not in ASPECTS:
            raise Refusal(Reason.INVALID, "Add that under equipment.")
        turn.say(f"gains {gain_aspect(turn, who, self.kind, self.name)}", who)


class RemoveAspect(CharacterMove, frozen=True, kw_only=True):
    key = "horror.remove-aspect"
    right = Right.CORRECTOR
    aspect: str

    def play_for(self, turn: Turn, who: Character) -> None:
        lost = lose_aspect(turn, who, self.aspect)
        turn.say(f"loses the {lost.kind.capitalize()}: {lost.name}", who)
