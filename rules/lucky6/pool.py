"""Reading a pool of dice: which one is kept, what it means, and the odds of each result."""

from enum import StrEnum, auto
from fractions import Fraction
from functools import cache

import icepool
from msgspec import Struct

from rules.dice import Die
from rules.rolls import Chance

SIDES = 6
SUCCESS = 4
MOST_FACTORS = 20  # of advantages, and again of disadvantages


class Scale(StrEnum):
    YES_NO = auto()
    OPEN = auto()

    def outcome(self, result: int) -> str:
        return OUTCOMES[self][result - 1]


OUTCOMES = {
    Scale.YES_NO: ("No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"),
    Scale.OPEN: ("Terrible", "Bad", "Poor", "Okay", "Good", "Great"),
}


class Pool(Struct, frozen=True):
    """A roll's faces in the order thrown, and the luck points spent on them.

    There is one die, plus one for each advantage and each disadvantage.
    """

    thrown: tuple[int, ...]
    advantages: int
    spent: int = 0

    @property
    def dice(self) -> list[Die]:
        by_face = sorted(range(len(self.thrown)), key=self.thrown.__getitem__)
        kept = by_face[self.advantages]
        return [
            Die(raised(face, self.spent), index == kept) for index, face in enumerate(self.thrown)
        ]

    @property
    def result(self) -> int:
        # Each advantage drops one of the lowest dice, so their number is the kept die's index.
        return raised(sorted(self.thrown)[self.advantages], self.spent)

    @property
    def dropped_ones(self) -> int:
        return 0 if self.spent else self.thrown.count(1) - (self.result == 1)

    @property
    def luck_would_help(self) -> bool:
        return self.result < SIDES or self.dropped_ones > 0


def raised(face: int, spent: int) -> int:
    return min(SIDES, face + spent)


@cache
def odds(advantages: int, disadvantages: int, spent: int = 0) -> tuple[Fraction, ...]:
    """Return the exact chance of each result from 1 to 6."""
    kept = icepool.d(SIDES).pool(1 + advantages + disadvantages)[advantages]
    result = kept.map(lambda face: raised(face, spent))
    return tuple(Fraction(result.probability(face)) for face in range(1, SIDES + 1))


def chances(advantages: int, disadvantages: int, scale: Scale, spent: int = 0) -> dict[int, Chance]:
    return {
        result: Chance(scale.outcome(result), chance, result >= SUCCESS)
        for result, chance in enumerate(odds(advantages, disadvantages, spent), start=1)
    }
