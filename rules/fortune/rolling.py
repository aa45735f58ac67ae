"""Making a roll, and the GM's changes to it."""

from typing import Any, Self

from msgspec import structs

from rules.dice import signed
from rules.fortune.chances import by_total, in_bars
from rules.fortune.natures import DECLARABLE, Nature
from rules.fortune.record import DIFFICULTY, Decree, Difficulty, Modifier, Record, record_of
from rules.fortune.sheet import GAME, sheet_of
from rules.fortune.turning import after_roll, swing
from rules.fortune.winds import Surroundings, draw, outlook, possible_winds
from rules.moves import RollMove
from rules.parts import Character, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import Chance, Forecast, Throw, added_up, demand_open
from rules.table import Table
from rules.turn import Turn


class MakeRoll(Throw, frozen=True, kw_only=True):
    key = "fortune.roll"
    modifier: Modifier = 0
    difficulty: Difficulty = DIFFICULTY

    def joined_by(self, answer: Self) -> Self:
        modifier = self.modifier + answer.modifier
        if abs(modifier) > 99:
            raise Refusal(Reason.INVALID, "With the GM's, the modifier would be beyond 99.")
        return structs.replace(self, modifier=modifier)

    def forecast(self, table: Table, who: Character) -> Forecast:
        winds = possible_winds(table, who)
        dice, sources = outlook(winds)
        levels = {wind.level for wind in winds}
        level = "level from the d100" if len(levels) > 1 else f"level {signed(levels.pop())}"
        modifier = (f"modifier {signed(self.modifier)}",) if self.modifier else ()
        return Forecast(
            title="a luck roll",
            factors=(level, f"difficulty {self.difficulty}", *modifier, *sources),
            dice=f"{dice} {signed(self.modifier)}" if self.modifier else dice,
            goal="succeed",
            chances=in_bars(by_total(winds, self.modifier, self.difficulty), self.difficulty),
        )

    def outcomes(self, table: Table, who: Character) -> tuple[Chance, ...]:
        winds = possible_winds(table, who)
        return added_up(by_total(winds, self.modifier, self.difficulty).values())

    def throw(self, turn: Turn, who: Character, **common: Any) -> Record:
        sheet, surroundings = sheet_of(turn.table, who), Surroundings.of(turn.table, who)
        wind = surroundings.bend(surroundings.link or draw(who, sheet, turn.dice))
        record = Record(
            game=GAME,
            wind=wind,
            faces=turn.dice.handful(wind.sides, "the roll"),
            nature=sheet.nature,
            own_level=sheet.level,
            modifier=self.modifier,
            difficulty=self.difficulty,
            **common,
        )
        return structs.replace(record, first_outcome=record.outcome)

    def land(self, turn: Turn, who: Character, roll: Roll) -> None:
        if not roll.blind:
            after_roll(turn, roll)


def revise(turn: Turn, record: Record) -> None:
    turn.set(record.place / "revision", record.revision + 1)


def _read_again(turn: Turn, who: Character, before: Record, what: str) -> None:
    after = turn.table.part(before.place, Record)
    if after == before:
        raise Refusal(Reason.NO_EFFECT, "The roll is like that already.")
    revise(turn, before)
    if after.success == before.success:
        turn.say(f"has {what}: still a {after.outcome.lower()}", who)
        return
    turn.say(f"has {what}: {before.outcome} → {after.outcome}", who)
    if after.swing is not None and sheet_of(turn.table, who).nature is Nature.DIALECTICAL:
        swing(turn, after)


class Amend(RollMove, frozen=True, kw_only=True):
    """Change an open roll's modifier or difficulty. Omitted fields stay as they are."""

    key = "fortune.amend"
    modifier: Modifier | None = None
    difficulty: Difficulty | None = None

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        demand_open(roll)
        record = record_of(roll)
        modifier = record.modifier if self.modifier is None else self.modifier
        difficulty = record.difficulty if self.difficulty is None else self.difficulty
        turn.set(roll.place / "modifier", modifier)
        turn.set(roll.place / "difficulty", difficulty)
        what = f"a roll amended to difficulty {difficulty}, modifier {signed(modifier)}"
        _read_again(turn, who, record, what)


class Declare(RollMove, frozen=True, kw_only=True):
    """Declare an open roll's outcome. With no outcome, the dice decide again."""

    key = "fortune.declare"
    outcome: Decree | None = None

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        demand_open(roll)
        record = record_of(roll)
        if record.nature not in DECLARABLE:
            raise Refusal(Reason.INVALID, "Only Fated and Narrative luck takes a declared outcome.")
        turn.set(roll.place / "declared", self.outcome)
        by = "destiny" if record.nature is Nature.FATED else "the plot"
        what = f"a roll settled by {by}" if self.outcome else "a roll left to the dice"
        _read_again(turn, who, record, what)


class Narrate(RollMove, frozen=True, kw_only=True):
    key = "fortune.narrate"

    def follow(self, turn: Turn, who: Character, roll: Roll) -> None:
        record = record_of(roll)
        if not record.omen_waits:
            raise Refusal(Reason.OUTDATED, "That roll has nothing left to narrate.")
        turn.set(roll.place / "narrated", True)
        turn.say(f"has {record.omen} narrated", who)


def let_omens_go(turn: Turn) -> None:
    for roll in turn.table.rolls:
        if isinstance(roll, Record) and roll.omen_waits:
            turn.set(roll.place / "narrated", True)
