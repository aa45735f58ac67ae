"""Reading a test: which die counts, what the total means, and the odds of each."""

from enum import StrEnum, auto
from fractions import Fraction
from functools import cache

import icepool
from msgspec import Struct

from rules.dice import Die
from rules.rolls import Chance

SIDES = 6
PASS = 7


class Band(StrEnum):
    FAILURE = auto()
    PARTIAL = auto()
    SUCCESS = auto()
    CRITICAL = auto()

    @classmethod
    def of(cls, total: int) -> "Band":
        return next((band for lowest, band in BANDS if total >= lowest), cls.FAILURE)


BANDS = ((12, Band.CRITICAL), (8, Band.SUCCESS), (PASS, Band.PARTIAL))


class Odds(Struct, frozen=True, kw_only=True):
    """Everything that sets a test's odds. Help and an episode cancel out, leaving one die."""

    bonus: int
    helped: bool = False
    shaken: bool = False

    @property
    def dice(self) -> int:
        return 1 if self.helped == self.shaken else 2

    def read(self, thrown: tuple[int, ...]) -> list[Die]:
        faces = thrown[: self.dice]
        kept = faces.index(max(faces) if self.helped else min(faces))
        return [Die(face, index == kept) for index, face in enumerate(faces)]

    def total(self, thrown: tuple[int, ...]) -> int:
        return self.bonus + next(die.face for die in self.read(thrown) if die.kept)

    @property
    def hopeless(self) -> bool:
        return SIDES + self.bonus < PASS

    def by_total(self) -> dict[int, Chance]:
        totals = ((face + self.bonus, odds) for face, odds in _kept(self.dice, self.helped))
        return {total: Chance(Band.of(total), odds, total >= PASS) for total, odds in totals}

    def by_band(self) -> tuple[Chance, ...]:
        chances = self.by_total().values()
        return tuple(
            Chance(
                band.capitalize(),
                sum((chance.odds for chance in chances if chance.outcome == band), Fraction()),
                band is not Band.FAILURE,
            )
            for band in Band
        )


@cache
def _kept(dice: int, highest: bool) -> tuple[tuple[int, Fraction], ...]:
    """Return the chance of each face that the die which counts can show."""
    kept = icepool.d(SIDES).pool(dice)[-1 if highest else 0]
    return tuple((face, Fraction(kept.probability(face))) for face in kept.outcomes())
