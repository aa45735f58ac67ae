"""A character's luck, and the options that a campaign can set."""

from enum import StrEnum, auto

from msgspec import Struct, structs

from rules.fortune.hundred import SIZES, DiceSet
from rules.fortune.levels import CRITICAL, Level
from rules.fortune.natures import DEFAULT_CYCLE, FORTUNATE_FLOOR, LINKED, Nature
from rules.ids import CharacterId
from rules.parts import Character, Label, Part
from rules.places import Place
from rules.table import Table

GAME = "fortune"


class Origin(StrEnum):
    NEUTRAL = auto()
    ASSIGNED = auto()
    ROLLED = auto()


class Debt(StrEnum):
    OPPOSITE = auto()
    SWAP = auto()


class Pace(StrEnum):
    SCENE = auto()
    SESSION = auto()
    HAND = auto()

    @property
    def label(self) -> str:
        return "by hand" if self is Pace.HAND else f"each {self}"


class Sheet(Part, frozen=True, kw_only=True):
    origin: Origin = Origin.NEUTRAL
    reason: Label = ""
    hundred: int | None = None  # the d100 that gave rolled luck
    hundred_due: bool = False
    level: Level = 0
    dice: DiceSet = DiceSet.PLAIN
    nature: Nature | None = None

    # For a critical level: whether the GM has ruled on it, and whether this scene has used it.
    noted: bool = False
    used: bool = False

    # State for particular natures. Each nature reads only its own fields.
    tuned: bool = False  # its player has had their one say in the rest
    about: Label = ""  # the linked thing, the cycle's name, or the story factor
    count: int = 0  # Stable's triples, Unstable's rolls, or the place in a cycle
    last_size: int = 10
    link: CharacterId | None = None
    link_kept: str = ""  # how the linked character had left play when the GM kept the link
    thing_level: Level | None = None
    debt: Debt = Debt.OPPOSITE
    cycle: tuple[Level, ...] = DEFAULT_CYCLE
    pace: Pace = Pace.SCENE
    target: Level | None = None

    @property
    def sides(self) -> tuple[int, ...]:
        """This character's own dice."""
        low, middle, high = self.dice.sides
        match self.nature:
            case Nature.WILD:
                return (self.last_size,) * 3
            case Nature.RISKY:
                return (middle,)
            case Nature.EVEN:
                return (low, middle, middle, middle, high)
        return (low, middle, high)

    @property
    def critical(self) -> bool:
        return abs(self.level) == CRITICAL

    @property
    def unlinked(self) -> bool:
        return self.nature in LINKED and self.link is None and self.thing_level is None

    @property
    def link_sign(self) -> int:
        """-1 if this luck rolls at the opposite of the level that it is linked to, or else 1."""
        return -1 if (self.nature, self.debt) == (Nature.INDEBTED, Debt.OPPOSITE) else 1

    def travelling(self) -> "Sheet":
        if self.link is None:
            return self
        return structs.replace(self, link=None, link_kept="", tuned=False)

    def flaw(self) -> str | None:
        if self.last_size not in SIZES or not 1 <= (self.hundred or 1) <= 100:
            return "it would have a die that there isn't"
        if self.count < 0 or not self.cycle:
            return "the luck would have no place in a cycle"
        if self.nature is Nature.FORTUNATE and self.level < FORTUNATE_FLOOR:
            return "Fortunate luck would be below +1"
        if self.nature is Nature.CYCLICAL and self.count >= len(self.cycle):
            return "the luck would be past the end of its cycle"
        return None


class Options(Struct, frozen=True, kw_only=True):
    criticals_fade: bool = False
    triples_move_all: bool = False


def place_of(who: Character) -> Place:
    return who.sheet_place(GAME)


def sheet_of(table: Table, who: Character) -> Sheet:
    return table.sheet(who, GAME, Sheet)


def sheets_at(table: Table) -> list[tuple[Character, Sheet]]:
    return table.party_in(GAME, Sheet)


def options_of(table: Table) -> Options:
    options = table.options[GAME]
    assert isinstance(options, Options)
    return options
