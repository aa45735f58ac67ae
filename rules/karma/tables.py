"""The tables of a Karma character: hero dice, the prices of dice, and the number of skills."""

from enum import StrEnum, auto

NO_DIE = 0
FIRST_TROPE_DIE = 4
POINTS_FOR_A_HERO_FACTOR = 5
TENTHS_IN_A_POINT = 10

# The lowest Hero Factor that throws 1, 2, 3, 4 and 5 hero dice.
HERO_DICE_FROM = (1, 3, 6, 11, 16)
# A die's whole price in Character Points, by its sides.
TROPE_PRICES = {NO_DIE: -1, 4: 0, 6: 1, 8: 3, 10: 6, 12: 10}
TRADEMARK_PRICES = {NO_DIE: 0, 4: 1, 6: 2, 8: 4, 10: 6, 12: 8}
SKILLS_BY_BRAINS = {NO_DIE: 2, 4: 3, 6: 4, 8: 6, 10: 8, 12: 10}


class Trope(StrEnum):
    """One of the five broad abilities that every character has."""

    BRAINS = auto()
    COMBAT = auto()
    HEROICS = auto()
    SAVOIR_FAIRE = auto()
    SKULDUGGERY = auto()

    @property
    def label(self) -> str:
        return self.replace("_", "-").title()


def hero_dice(hero_factor: int) -> int:
    """Return the number of hero dice that this Hero Factor throws."""
    return sum(hero_factor >= lowest for lowest in HERO_DICE_FROM)


def die_label(sides: int) -> str:
    """Return a die's size in words: "d8", or "no die"."""
    return f"d{sides}" if sides else "no die"
