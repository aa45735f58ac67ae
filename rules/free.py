"""Rolls that belong to no game: any dice notation, typed in or saved on a sheet."""

import re
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from rules.audience import Visibility
from rules.dice import Die
from rules.game import Game
from rules.moves import CharacterMove, Move, Right
from rules.notation.odds import SMALL_EFFORT, odds
from rules.notation.parsing import Notation, parse
from rules.notation.rolling import Rolled, roll
from rules.parts import (
    FREE,
    LONGEST_NAME,
    LONGEST_QUESTION,
    NOBODY,
    Character,
    Label,
    Question,
    Roll,
    SavedRoll,
    Verdict,
)
from rules.refusal import Reason, Refusal
from rules.rolls import demand_roller
from rules.turn import Turn

KIND = "Free roll"

# Longer than the notation's own limit, so that the parser reports that error in its own words.
Written = Annotated[str, Meta(max_length=2000)]


class Record(Roll, frozen=True, kw_only=True):
    reading: str
    explained: str
    rolled: Rolled

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.rolled.total, str(self.rolled.total).replace("-", "−"), None)

    @property
    def kind(self) -> str:
        return KIND

    @property
    def dice(self) -> list[Die]:
        return [die for group in self.rolled.groups for die in group.dice]

    @property
    def particulars(self) -> tuple[str, ...]:
        return (self.reading,)

    def odds(self) -> dict[int, Fraction]:
        """Return the chance of each total. Refuse if that would take too long for a page."""
        return odds(parse(self.reading, trusted=True), SMALL_EFFORT)


class FreeRoll(Move, frozen=True, kw_only=True):
    """Roll any dice notation.

    It changes nothing, so it closes no open roll and needs nobody to be in play. With no character,
    it is logged under the name in `thrower`.
    """

    key = "free-roll"
    right = Right.OWNER
    undoable = False
    notation: Written
    label: Question = ""
    visibility: Visibility = Visibility.EVERYONE
    character: int = NOBODY
    thrower: str = ""

    @property
    def counts(self) -> bool:
        return False

    def play(self, turn: Turn) -> None:
        if self.character != NOBODY:
            who = turn.table.character(self.character, turn.actor)
            self.right.demand(turn.table, turn.actor, who)
            demand_roller(who)
        notation = parse(self.notation)
        label = notation.label or self.label
        if len(label) > LONGEST_QUESTION:
            raise Refusal(Reason.INVALID, f"Keep the label to {LONGEST_QUESTION} characters.")
        if self.visibility is Visibility.BLIND:
            turn.dice.cover()
        record = Record(
            id=turn.number,
            game=FREE,
            character=self.character,
            thrower=self.thrower if self.character == NOBODY else "",
            roller=turn.actor.seat,
            by_gm=turn.actor.gm,
            scene=turn.table.scene.id,
            question=label,
            visibility=self.visibility,
            open=False,
            reading=notation.reading,
            explained=notation.explained,
            rolled=roll(notation, turn.dice),
        )
        turn.begin(record.place, record)
        turn.about, turn.audience = record.id, record.witnesses


class _OnTheSheet(CharacterMove, frozen=True, kw_only=True):
    """A change to a sheet's saved rolls. Like editing text, it doesn't affect the game."""

    right = Right.OWNER
    undoable = False

    @property
    def counts(self) -> bool:
        return False


class SaveRoll(_OnTheSheet, frozen=True, kw_only=True):
    """Save a roll on a sheet. With no `label`, its name is the text after # in the notation."""

    key = "save-roll"
    notation: Written
    label: Label = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        if who.npc:
            raise Refusal(Reason.INVALID, "NPCs never roll, so they keep no rolls.")
        notation = parse(self.notation)
        name = _name(notation, self.label)
        if any(each.name.casefold() == name.casefold() for each in who.saved):
            raise Refusal(Reason.INVALID, f"{who.name} has a roll called “{name}” already.")
        written = re.split("[#\N{FULLWIDTH NUMBER SIGN}]", self.notation)[0].strip()
        turn.insert(who.place / "saved", SavedRoll(id=turn.new_id(), name=name, notation=written))
        turn.audience = who.confidants


def _name(notation: Notation, given: str) -> str:
    name = given or notation.label
    if not name:
        raise Refusal(Reason.INVALID, "Give the roll a name to save it under.")
    if len(name) > LONGEST_NAME:
        raise Refusal(Reason.INVALID, f"Keep the name to {LONGEST_NAME} characters.")
    return name


class ForgetRoll(_OnTheSheet, frozen=True, kw_only=True):
    key = "forget-roll"
    saved: str

    def play_for(self, turn: Turn, who: Character) -> None:
        turn.remove(who.place / "saved" / self.saved)
        turn.audience = who.confidants


class FreeDice(Game):
    """The stand-in game that reads and names free rolls. It is never switched on or off."""

    key = FREE
    title = "Free rolls"
    short = "Free"
    roll = Record
    kinds = (KIND,)
