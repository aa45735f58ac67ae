"""A Karma sheet, the details that a scene has been given, and a campaign's options."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules.ids import CharacterId
from rules.karma.pool import SIZES
from rules.parts import COUNTER_CEILING, Character, Item, Part
from rules.places import Kind, Place
from rules.table import Table

GAME = "karma"
STAGE = Place(Kind.SHARED, game=GAME)

LUCK_DICE = (4, 6, 8)
HIGHEST_HERO_FACTOR = 20
MOST_TENTHS = 10 * COUNTER_CEILING

Points = Annotated[int, Meta(ge=0, le=COUNTER_CEILING)]
Tenths = Annotated[int, Meta(ge=0, le=MOST_TENTHS)]
HeroFactor = Annotated[int, Meta(ge=1, le=HIGHEST_HERO_FACTOR)]


class Purse(StrEnum):
    """A counter, by its name on the sheet. Character Points are kept as whole tenths."""

    STORY_LUCK = auto()
    KARMA = auto()
    TENTHS = auto()
    DOWNTIME = auto()
    POT = auto()  # Story Luck that an adventure left over, until its player splits it

    @property
    def label(self) -> str:
        return _LABELS[self]

    def figure(self, amount: int) -> str:
        if self is not Purse.TENTHS:
            return str(amount)
        return f"{amount // 10}.{amount % 10}".removesuffix(".0")

    def counted(self, amount: int) -> str:
        words = f"{self.figure(amount)} {self.label}"
        return words.removesuffix("s") if (self, amount) == (Purse.TENTHS, 10) else words


_LABELS = {
    Purse.STORY_LUCK: "Story Luck",
    Purse.KARMA: "Karma",
    Purse.TENTHS: "Character Points",
    Purse.DOWNTIME: "Downtime",
    Purse.POT: "leftover Story Luck",
}


class DieKind(StrEnum):
    TROPE = auto()
    TRADEMARK = auto()


class NamedDie(Item, frozen=True, kw_only=True):
    kind: DieKind
    sides: int


class Wish(StrEnum):
    """What a player can propose, for the GM to price."""

    DETAIL = auto()
    COINCIDENCE = auto()
    SHORTCUT = auto()
    RARE_RESOURCE = auto()
    KEEPING = auto()
    OTHER = auto()

    @property
    def label(self) -> str:
        return _WISHES[self]

    @property
    def purse(self) -> Purse:
        return Purse.KARMA if self is Wish.DETAIL else Purse.STORY_LUCK

    @property
    def least(self) -> int:
        return {Wish.COINCIDENCE: 1, Wish.RARE_RESOURCE: 4}.get(self, 0)


_WISHES = {
    Wish.DETAIL: "a detail in the scene",
    Wish.COINCIDENCE: "a coincidence",
    Wish.SHORTCUT: "a shortcut",
    Wish.RARE_RESOURCE: "a resource beyond any roll",
    Wish.KEEPING: "keeping a Karma benefit",
    Wish.OTHER: "something else",
}


class Proposal(Struct, frozen=True, kw_only=True):
    """`detail` is the one that it would keep past its scene."""

    id: str
    wish: Wish
    words: str
    detail: str = ""
    price: int | None = None


class Sheet(Part, frozen=True, kw_only=True):
    luck_die: int = 6
    hero_factor: HeroFactor = 1
    dice: tuple[NamedDie, ...] = ()
    story_luck: Points = 0
    karma: Points = 0
    tenths: Tenths = 0
    downtime: Points = 0
    pot: Points = 0
    proposals: tuple[Proposal, ...] = ()
    resources: tuple[Item, ...] = ()

    def held(self, purse: Purse) -> int:
        amount: int = getattr(self, purse)
        return amount

    def bounds(self, counter: tuple[str, ...]) -> tuple[int, int]:
        return (0, MOST_TENTHS) if counter == (Purse.TENTHS,) else super().bounds(counter)

    def counted(self, counter: tuple[str, ...], amount: int) -> str:
        return Purse(counter[-1]).counted(amount)

    def travelling(self) -> "Sheet":
        return structs.replace(self, proposals=())

    def flaw(self) -> str | None:
        if self.luck_die not in LUCK_DICE:
            return "the Luck Die would not be a d4, a d6 or a d8"
        if any(die.sides not in SIZES for die in self.dice):
            return "a named die would not be a d4, d6, d8, d10 or d12"
        return None


class Detail(Struct, frozen=True, kw_only=True):
    """One that is `kept` outlasts its scene."""

    id: str
    words: str
    character: CharacterId
    kept: bool = False


class Stage(Part, frozen=True, kw_only=True):
    details: tuple[Detail, ...] = ()


class Options(Struct, frozen=True, kw_only=True):
    starting_tenths: Tenths = 0
    any_one_is_costly: bool = False


def place_of(who: Character) -> Place:
    return who.sheet_place(GAME)


def sheet_of(table: Table, who: Character) -> Sheet:
    return table.sheet(who, GAME, Sheet)


def sheets_at(table: Table) -> list[tuple[Character, Sheet]]:
    return table.party_in(GAME, Sheet)


def details_at(table: Table) -> tuple[Detail, ...]:
    return table.part(STAGE, Stage).details


def options_of(table: Table) -> Options:
    options = table.options[GAME]
    assert isinstance(options, Options)
    return options
