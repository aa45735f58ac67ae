"""Reading a pool: what the Discord Die takes, what succeeds, what is costly, and the odds."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

import icepool
from msgspec import Meta, Struct

from rules.dice import Die
from rules.refusal import Reason, Refusal

SIZES = (4, 6, 8, 10, 12)
HERO_SIDES = DISCORD_SIDES = 6
MOST_DICE = 30
TARGETS = {4: "suited", 5: "usual", 6: "unsuited"}
TARGET = 5
SPARES_FOR_A_KARMA = 2

Target = Annotated[int, Meta(ge=4, le=6)]
Needed = Annotated[int, Meta(ge=1, le=MOST_DICE)]


def demand_size(sides: int) -> None:
    if sides not in SIZES:
        raise Refusal(Reason.INVALID, "A die in a pool is a d4, d6, d8, d10 or d12.")


class Count(Struct, frozen=True):
    """The successes and the 1s among the dice that were not eliminated."""

    successes: int
    ones: int

    def ignoring(self, ones: int) -> "Count":
        """Return this count without the 1s that a skill ignores."""
        return Count(self.successes, max(0, self.ones - ones))

    def costly(self, needed: int, *, any_one: bool) -> bool:
        return self.successes >= needed and self.ones > (0 if any_one else self.successes)

    def karma(self, needed: int) -> int:
        return max(0, self.successes - needed) // SPARES_FOR_A_KARMA


def read(face: int, sides: int, target: int, *, eliminated: bool) -> Die:
    """Return a face as a `Die` that is `kept` if it is a success and `struck` if eliminated."""
    return Die(face, face >= target and not eliminated, sides, eliminated)


def count(dice: list[Die]) -> Count:
    return Count(
        sum(die.kept for die in dice), sum(die.face == 1 and not die.struck for die in dice)
    )


@lru_cache(maxsize=256)
def odds(sides: tuple[int, ...], target: int, discord: bool) -> dict[Count, Fraction]:
    """Return the exact chance of each count, before any die is protected."""
    chances: defaultdict[Count, Fraction] = defaultdict(Fraction)
    discords = range(1, DISCORD_SIDES + 1) if discord else [0]
    for eliminated in discords:
        # Pack successes and 1s into one number, since icepool adds numbers far faster than pairs.
        worth = {1: 1} | dict.fromkeys(range(target, max(SIZES) + 1), MOST_DICE + 1)
        worth.pop(eliminated, None)
        total = sum(icepool.Die([worth.get(face + 1, 0) for face in range(each)]) for each in sides)
        assert isinstance(total, icepool.Die)
        for both, ways in total.items():
            chance = Fraction(ways, total.denominator() * len(discords))
            chances[Count(*divmod(both, MOST_DICE + 1))] += chance
    return dict(chances)
