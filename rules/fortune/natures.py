"""The natures that luck can have, and what each does to its level."""

from enum import StrEnum, auto

from msgspec import Struct


class Nature(StrEnum):
    FATED = auto()
    NARRATIVE = auto()
    MIRACULOUS = auto()
    DOOMED = auto()
    MISFORTUNATE = auto()
    FORTUNATE = auto()
    SERENDIPITOUS = auto()
    CALAMITOUS = auto()
    STABLE = auto()
    UNSTABLE = auto()
    ERRATIC = auto()
    CHAOTIC = auto()
    WILD = auto()
    RISKY = auto()
    EVEN = auto()
    CONNECTED = auto()
    INDEBTED = auto()
    DIALECTICAL = auto()
    CYCLICAL = auto()
    TRANSITIONAL = auto()
    DERIVATIVE = auto()

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def way(self) -> "Way":
        return WAYS[self]


class Way(Struct, frozen=True):
    """A nature's rules. `start` is its default starting level, and the only one if `pinned`."""

    rule: str
    start: int = 0
    pinned: bool = False
    triples_move_it: bool = False


_DECLARED = "Stays neutral. The GM can declare how a roll turns out."

WAYS = {
    Nature.FATED: Way(f"Destiny outranks the dice. {_DECLARED}", pinned=True),
    Nature.NARRATIVE: Way(f"The plot outranks the dice. {_DECLARED}", pinned=True),
    Nature.MIRACULOUS: Way("Stays neutral, but a triple is a miracle.", pinned=True),
    Nature.DOOMED: Way("Stays at −2, and a triple is a disaster.", -2, pinned=True),
    Nature.MISFORTUNATE: Way("Stays at −2 until the GM changes it.", -2, pinned=True),
    Nature.FORTUNATE: Way("Triples move it, but never below +1.", +1, triples_move_it=True),
    Nature.SERENDIPITOUS: Way(
        "While it is above 0, the others in the scene roll at +2 or better.",
        +2,
        triples_move_it=True,
    ),
    Nature.CALAMITOUS: Way(
        "While it is below 0, the others in the scene roll at −2 or worse.",
        -2,
        triples_move_it=True,
    ),
    Nature.STABLE: Way("Only every seventh triple moves it.", triples_move_it=True),
    Nature.UNSTABLE: Way("A d10 shifts it after every second roll."),
    Nature.ERRATIC: Way("A d10 shifts it after every roll."),
    Nature.CHAOTIC: Way("A d100 draws new luck for each roll, dice and all."),
    Nature.WILD: Way("Each roll has dice of another size than the last.", triples_move_it=True),
    Nature.RISKY: Way("One die is low, middle and high at once, so there are no triples."),
    Nature.EVEN: Way("Five dice. The middle three make a triple.", triples_move_it=True),
    Nature.CONNECTED: Way("Rolls with the luck of somebody or something else."),
    Nature.INDEBTED: Way("Rolls at the opposite of a creditor's level, or swaps luck with them."),
    Nature.DIALECTICAL: Way("One level down after a success, and one up after a failure."),
    Nature.CYCLICAL: Way("Goes round a list of levels, a step at a time."),
    Nature.TRANSITIONAL: Way("Moves a level at a time toward a target, and is then plain luck."),
    Nature.DERIVATIVE: Way("Follows something in the story, as the GM judges."),
}

DECLARABLE = frozenset({Nature.FATED, Nature.NARRATIVE})
# Auras and other characters' swaps don't affect these natures.
SEALED = DECLARABLE | {Nature.MIRACULOUS, Nature.DOOMED, Nature.MISFORTUNATE, Nature.FORTUNATE}
GM_CHANGES = frozenset({Nature.MISFORTUNATE, Nature.DERIVATIVE})  # never their player
LINKED = frozenset({Nature.CONNECTED, Nature.INDEBTED})

FORTUNATE_FLOOR = +1
AURA = 2
STABLE_EVERY = 7
UNSTABLE_EVERY = 2
DEFAULT_CYCLE = (0, +1, +2, +1, 0, -1, -2, -1)
