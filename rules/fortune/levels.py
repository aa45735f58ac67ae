"""The nine levels of luck, how each reads the dice, and where a triple sends it."""

from collections.abc import Sequence
from enum import IntEnum
from fractions import Fraction
from functools import cache
from typing import Annotated

import icepool
from msgspec import Meta, Struct

from rules.dice import Die, signed

CRITICAL = 4
EXCEPTIONAL = 3

Level = Annotated[int, Meta(ge=-CRITICAL, le=CRITICAL)]


class Pick(IntEnum):
    LOW = 0
    MIDDLE = 1
    HIGH = 2

    def place_among(self, count: int) -> int:
        return (count - 1) * self // 2


class Reading(Struct, frozen=True):
    """How a level reads the dice. With no `pick`, the level alone decides the roll."""

    fortune: str
    pick: Pick | None
    bonus: int = 0


LEVELS = {
    -4: Reading("Critically bad", None),
    -3: Reading("Exceptionally bad", Pick.LOW, -3),
    -2: Reading("Specially bad", Pick.LOW),
    -1: Reading("Normally bad", Pick.MIDDLE, -1),
    0: Reading("Neutral", Pick.MIDDLE),
    +1: Reading("Normally good", Pick.MIDDLE, +1),
    +2: Reading("Specially good", Pick.HIGH),
    +3: Reading("Exceptionally good", Pick.HIGH, +3),
    +4: Reading("Critically good", None),
}

TO_NEUTRAL, TO_OPPOSITE = 5, 9
TRIPLES = {1: -4, 2: -1, 3: +1, 4: -2, 6: +3, 7: +4, 8: -3, 10: +2}


def how_read(level: int) -> str:
    reading = LEVELS[level]
    if reading.pick is None:
        return "the player narrates a success" if level > 0 else "the GM narrates a failure"
    bonus = f" {signed(reading.bonus)}" if reading.bonus else ""
    return f"{reading.pick.name.lower()} die{bonus}"


def row_for(face: int) -> int:
    """Return the row of the triples table for a face. Faces 11 to 20 use their last digit."""
    return face % 10 or 10


def moved(level: int, face: int, limit: int = CRITICAL) -> int:
    """Return the level after a triple of this face, or after a shift die that shows it."""
    row = row_for(face)
    if row == TO_NEUTRAL:
        return 0
    return within(-level if row == TO_OPPOSITE else level + TRIPLES[row], limit)


def within(level: int, limit: int) -> int:
    return max(-limit, min(limit, level))


class Cast(Struct, frozen=True):
    """One, three or five dice as they fell, and the level that reads them."""

    level: Level
    sides: tuple[int, ...]
    faces: tuple[int, ...]

    @property
    def dice(self) -> list[Die]:
        pick = LEVELS[self.level].pick
        by_face = sorted(range(len(self.faces)), key=self.faces.__getitem__)
        read = None if pick is None else by_face[pick.place_among(len(by_face))]
        thrown = enumerate(zip(self.faces, self.sides, strict=True))
        return [Die(face, index == read, sides) for index, (face, sides) in thrown]

    @property
    def result(self) -> int | None:
        """The die that counts plus the level's bonus, or None at a critical level."""
        return next((die.face + LEVELS[self.level].bonus for die in self.dice if die.kept), None)

    @property
    def triple(self) -> int | None:
        """The face that the three middle dice share, if they do."""
        spare = (len(self.faces) - 3) // 2
        middle = sorted(self.faces)[spare : spare + 3] if spare >= 0 else []
        return middle[0] if len(set(middle)) == 1 else None


def odds(level: int, sides: Sequence[int]) -> dict[int, Fraction]:
    """Return the exact chance of each result. A critical level has none."""
    reading = LEVELS[level]
    if reading.pick is None:
        return {}
    faces = _odds_of_face(reading.pick, tuple(sorted(sides)))
    return {face + reading.bonus: chance for face, chance in faces}


@cache
def _odds_of_face(pick: Pick, sides: tuple[int, ...]) -> tuple[tuple[int, Fraction], ...]:
    die = icepool.Pool([icepool.d(each) for each in sides])[pick.place_among(len(sides))]
    return tuple((face, Fraction(die.probability(face))) for face in die.outcomes() if die[face])
