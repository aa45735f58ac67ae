"""The stored form of a Fortune roll."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from rules.dice import Die, signed
from rules.fortune.levels import Cast, Level
from rules.fortune.natures import Nature
from rules.fortune.winds import Wind
from rules.parts import UNTIL_SETTLED, Roll, Verdict
from rules.refusal import Reason, Refusal

DIFFICULTY = 6
KIND = "Luck roll"
FAILURE, SUCCESS = OUTCOMES = ("Failure", "Success")

Difficulty = Annotated[int, Meta(ge=-99, le=99)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]


class Decree(StrEnum):
    SUCCESS = auto()
    FAILURE = auto()


class Omen(StrEnum):
    """Something for the GM to narrate."""

    MIRACLE = "a miracle"
    DISASTER = "a disaster"
    WILD_EFFECT = "a wild effect"


_ON_A_TRIPLE = {Nature.MIRACULOUS: Omen.MIRACLE, Nature.DOOMED: Omen.DISASTER}


class Record(Roll, frozen=True, kw_only=True):
    """A luck roll, with the level and dice that it used.

    `own_level` is the character's level, ignoring links and auras. If the roll changed that level,
    `own_level` is the level before and `level_after` the level after.

    `swing` is how far the outcome moved Dialectical luck, or None until it has. Each later change
    increments `revision`, so that changes are undone newest first.
    """

    wind: Wind
    faces: tuple[int, ...]
    nature: Nature | None
    own_level: Level = 0
    level_after: Level | None = None
    modifier: Modifier
    difficulty: Difficulty
    first_outcome: str = ""
    declared: Decree | None = None
    swing: int | None = None
    narrated: bool = False
    revision: int = 0

    @property
    def cast(self) -> Cast:
        return Cast(self.wind.level, self.wind.sides, self.faces)

    @property
    def total(self) -> int | None:
        result = self.cast.result
        return None if result is None else result + self.modifier

    @property
    def success(self) -> bool:
        if self.declared:
            return self.declared is Decree.SUCCESS
        return self.wind.level > 0 if self.total is None else self.total >= self.difficulty

    @property
    def outcome(self) -> str:
        return SUCCESS if self.success else FAILURE

    @property
    def verdict(self) -> Verdict:
        return Verdict(self.total, self.outcome, self.success)

    @property
    def kind(self) -> str:
        return KIND

    @property
    def dice(self) -> list[Die]:
        return self.cast.dice

    @property
    def particulars(self) -> tuple[str, ...]:
        modifier = (f"modifier {signed(self.modifier)}",) if self.modifier else ()
        level = f"level {signed(self.wind.level)}"
        return (level, f"difficulty {self.difficulty}", *modifier, *self.wind.sources)

    @property
    def omen(self) -> Omen | None:
        if self.wind.wild_effect:
            return Omen.WILD_EFFECT
        return _ON_A_TRIPLE.get(self.nature) if self.nature and self.cast.triple else None

    @property
    def turning_point(self) -> str:
        if self.omen:
            return f"with {self.omen}"
        if self.declared:
            return "as it was meant to be"
        return "on a triple" if self.cast.triple else "on critical luck" * (self.total is None)

    @property
    def omen_waits(self) -> bool:
        return bool(self.omen) and not (
            self.narrated or self.concealed or self.practice or self.void
        )

    @property
    def matters_until(self) -> int:
        return UNTIL_SETTLED if self.omen_waits else super().matters_until


def record_of(roll: Roll) -> Record:
    if not isinstance(roll, Record):
        raise Refusal(Reason.INVALID, "That is not a roll of Fortune.")
    return roll
