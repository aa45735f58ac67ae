"""The sets of dice, and the d100 table that luck is rolled on."""

from enum import StrEnum, auto

from msgspec import Struct

from rules.dice import named, signed
from rules.fortune.natures import Nature

SIZES = (4, 6, 8, 10, 12, 20)


class DiceSet(StrEnum):
    PLAIN = auto()
    PATHETIC = auto()
    BAD = auto()
    LOW = auto()
    GOOD = auto()
    GREAT = auto()
    REDUCED = auto()
    LOWERED = auto()
    WANING = auto()
    WAXING = auto()
    STRANGE_A = auto()
    STRANGE_B = auto()
    STRANGE_C = auto()
    STRANGE_D = auto()
    STRANGE_E = auto()
    STRANGE_F = auto()
    STRANGE_G = auto()
    STRANGE_H = auto()
    STRANGE_I = auto()
    STRANGE_J = auto()
    STRANGE_K = auto()
    STRANGE_L = auto()
    STRANGE_M = auto()
    STRANGE_N = auto()
    STRANGE_O = auto()
    STRANGE_P = auto()

    @property
    def sides(self) -> tuple[int, int, int]:
        return SIDES[self]

    @property
    def label(self) -> str:
        return f"{self.replace('_', ' ').title()} dice ({named(self.sides)})"


SIDES = {
    DiceSet.PLAIN: (10, 10, 10),
    DiceSet.PATHETIC: (4, 4, 4),
    DiceSet.BAD: (6, 6, 6),
    DiceSet.LOW: (8, 8, 8),
    DiceSet.GOOD: (12, 12, 12),
    DiceSet.GREAT: (20, 20, 20),
    DiceSet.REDUCED: (4, 6, 8),
    DiceSet.LOWERED: (6, 8, 10),
    DiceSet.WANING: (8, 10, 12),
    DiceSet.WAXING: (10, 12, 20),
    DiceSet.STRANGE_A: (4, 8, 12),
    DiceSet.STRANGE_B: (6, 10, 20),
    DiceSet.STRANGE_C: (4, 6, 12),
    DiceSet.STRANGE_D: (4, 10, 12),
    DiceSet.STRANGE_E: (6, 8, 12),
    DiceSet.STRANGE_F: (6, 12, 20),
    DiceSet.STRANGE_G: (8, 10, 20),
    DiceSet.STRANGE_H: (4, 6, 20),
    DiceSet.STRANGE_I: (4, 6, 10),
    DiceSet.STRANGE_J: (4, 8, 10),
    DiceSet.STRANGE_K: (4, 8, 20),
    DiceSet.STRANGE_L: (8, 12, 20),
    DiceSet.STRANGE_M: (4, 10, 20),
    DiceSet.STRANGE_N: (4, 12, 20),
    DiceSet.STRANGE_O: (6, 8, 20),
    DiceSet.STRANGE_P: (6, 10, 12),
}

# First face, last face, and a level, a set of dice or a nature. The printed table gives 78 and 84
# twice and 94 never: here Strange I starts at 79, and Strange P is 94.
ROWS: tuple[tuple[int, int, int | DiceSet | Nature], ...] = (
    (1, 2, -3),
    (3, 3, Nature.SERENDIPITOUS),
    (4, 6, +1),
    (7, 7, +4),
    (8, 10, DiceSet.WAXING),
    (11, 11, Nature.WILD),
    (12, 12, -2),
    (13, 13, +3),
    (14, 21, 0),
    (22, 23, Nature.INDEBTED),
    (24, 24, Nature.CONNECTED),
    (25, 27, DiceSet.STRANGE_A),
    (28, 30, DiceSet.BAD),
    (31, 33, DiceSet.GOOD),
    (34, 36, DiceSet.STRANGE_B),
    (37, 39, DiceSet.GREAT),
    (40, 40, Nature.FATED),
    (41, 43, +2),
    (44, 44, -1),
    (45, 46, DiceSet.STRANGE_C),
    (47, 48, DiceSet.LOW),
    (49, 50, DiceSet.STRANGE_D),
    (51, 51, Nature.ERRATIC),
    (52, 54, DiceSet.STRANGE_E),
    (55, 56, DiceSet.STRANGE_F),
    (57, 58, DiceSet.WANING),
    (59, 59, Nature.DOOMED),
    (60, 63, Nature.CYCLICAL),
    (64, 64, Nature.DIALECTICAL),
    (65, 66, DiceSet.PATHETIC),
    (67, 68, DiceSet.LOWERED),
    (69, 69, Nature.CHAOTIC),
    (70, 72, DiceSet.STRANGE_G),
    (73, 73, Nature.CALAMITOUS),
    (74, 76, DiceSet.STRANGE_H),
    (77, 78, DiceSet.REDUCED),
    (79, 80, DiceSet.STRANGE_I),
    (81, 82, DiceSet.STRANGE_J),
    (83, 84, DiceSet.STRANGE_K),
    (85, 85, Nature.MISFORTUNATE),
    (86, 86, DiceSet.STRANGE_L),
    (87, 89, -4),
    (90, 90, Nature.STABLE),
    (91, 91, DiceSet.STRANGE_M),
    (92, 92, DiceSet.STRANGE_N),
    (93, 93, DiceSet.STRANGE_O),
    (94, 94, DiceSet.STRANGE_P),
    (95, 95, Nature.UNSTABLE),
    (96, 96, Nature.NARRATIVE),
    (97, 97, Nature.RISKY),
    (98, 98, Nature.EVEN),
    (99, 99, Nature.MIRACULOUS),
    (100, 100, Nature.FORTUNATE),
)


class Luck(Struct, frozen=True):
    level: int = 0
    dice: DiceSet = DiceSet.PLAIN
    nature: Nature | None = None

    @property
    def label(self) -> str:
        parts = (
            self.nature and f"{self.nature.label} luck",
            self.level and f"level {signed(self.level)}",
            self.dice is not DiceSet.PLAIN and self.dice.label,
        )
        return ", ".join(part for part in parts if isinstance(part, str)) or "neutral luck"


def luck_on(face: int) -> Luck:
    (row,) = (row for first, last, row in ROWS if first <= face <= last)
    if isinstance(row, Nature):
        return Luck(level=row.way.start, nature=row)
    return Luck(dice=row) if isinstance(row, DiceSet) else Luck(level=row)
