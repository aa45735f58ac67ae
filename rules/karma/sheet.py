"""A Karma sheet, the details that a scene has been given, and a campaign's options."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules.ids import CharacterId
from rules.karma.pool import SIZES
from rules.karma.tables import (
    FIRST_TROPE_DIE,
    NO_DIE,
    POINTS_FOR_A_HERO_FACTOR,
    SKILLS_BY_BRAINS,
    TENTHS_IN_A_POINT,
    Trope,
    hero_dice,
)
from rules.parts import COUNTER_CEILING, Character, Item, Label, Part
from rules.places import Kind, Place
from rules.refusal import Reason, Refusal
from rules.table import Table

GAME = "karma"
STAGE = Place(Kind.SHARED, game=GAME)

LUCK_DICE = (4, 6, 8)
HIGHEST_HERO_FACTOR = 20
MOST_TENTHS = 10 * COUNTER_CEILING
NEW_ADVENTURE = "the Luck Die, for a new adventure"  # a reason in Story Luck's history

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
    """A die that was not bought. A pool takes any number of these, whatever their `kind`."""

    kind: DieKind
    sides: int


class Trademark(Item, frozen=True, kw_only=True):
    sides: int


class Tropes(Struct, frozen=True, kw_only=True):
    """The sides of each trope's die, which are 0 for no die."""

    brains: int = FIRST_TROPE_DIE
    combat: int = FIRST_TROPE_DIE
    heroics: int = FIRST_TROPE_DIE
    savoir_faire: int = FIRST_TROPE_DIE
    skulduggery: int = FIRST_TROPE_DIE

    def die(self, trope: Trope) -> int:
        sides: int = getattr(self, trope)
        return sides

    @property
    def dice(self) -> list[tuple[Trope, int]]:
        return [(trope, self.die(trope)) for trope in Trope]

    @property
    def lowered(self) -> Trope | None:
        """The trope that has no die, if any."""
        return next((trope for trope, sides in self.dice if sides == NO_DIE), None)


class TraitKind(StrEnum):
    """One of a sheet's lists of words."""

    HOOK = auto()
    CONDITION = auto()
    SKILL = auto()
    EFFECT = auto()
    STUFF = auto()

    @property
    def field(self) -> str:
        """The list's name on the sheet."""
        return self.value if self is TraitKind.STUFF else f"{self.value}s"

    @property
    def label(self) -> str:
        return "special effects" if self is TraitKind.EFFECT else self.field

    @property
    def noun(self) -> str:
        """What one item of the list is called."""
        return "piece of stuff" if self is TraitKind.STUFF else self.label.removesuffix("s")


class Wish(StrEnum):
    """The kinds of thing that a player can propose, for the GM to price."""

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
    """A player's proposal. If it is to keep a detail past its scene, `detail` is that one's id."""

    id: str
    wish: Wish
    words: str
    detail: str = ""
    price: int | None = None


class Sheet(Part, frozen=True, kw_only=True):
    """A character's sheet. `lowering` is the trope that its player has asked the GM to lower."""

    version = 2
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
    tropes: Tropes = Tropes()
    lowering: Trope | None = None
    trademarks: tuple[Trademark, ...] = ()
    hooks: tuple[Item, ...] = ()
    conditions: tuple[Item, ...] = ()
    skills: tuple[Item, ...] = ()
    effects: tuple[Item, ...] = ()
    stuff: tuple[Item, ...] = ()
    tag_line: Label = ""

    @property
    def hero_dice(self) -> int:
        return hero_dice(self.hero_factor)

    @property
    def most_skills(self) -> int:
        return SKILLS_BY_BRAINS[self.tropes.brains]

    @property
    def skills_left(self) -> int:
        return max(0, self.most_skills - len(self.skills))

    @property
    def belongings(self) -> tuple[Item, ...]:
        """The stuff, and then the resources that Story Luck bought."""
        return (*self.stuff, *self.resources)

    def traits(self, kind: TraitKind) -> tuple[Item, ...]:
        items: tuple[Item, ...] = getattr(self, kind.field)
        return items

    def trademark(self, trademark: str) -> Trademark:
        for each in self.trademarks:
            if each.id == trademark:
                return each
        raise Refusal(Reason.MISSING, "That trademark is no longer on the sheet.")

    def skill(self, skill: str) -> Item:
        for each in self.skills:
            if each.id == skill:
                return each
        raise Refusal(Reason.MISSING, "That skill is no longer on the sheet.")

    def held(self, purse: Purse) -> int:
        amount: int = getattr(self, purse)
        return amount

    def bounds(self, counter: tuple[str, ...]) -> tuple[int, int]:
        return (0, MOST_TENTHS) if counter == (Purse.TENTHS,) else super().bounds(counter)

    def counted(self, counter: tuple[str, ...], amount: int) -> str:
        return Purse(counter[-1]).counted(amount)

    def opens_scene(self, why: str) -> bool:
        return why == NEW_ADVENTURE

    def travelling(self) -> "Sheet":
        return structs.replace(self, proposals=(), lowering=None)

    def flaw(self) -> str | None:
        if self.luck_die not in LUCK_DICE:
            return "the Luck Die would not be a d4, a d6 or a d8"
        if any(die.sides not in SIZES for die in self.dice):
            return "a named die would not be a d4, d6, d8, d10 or d12"
        if any(each.sides not in SIZES for each in self.trademarks):
            return "a trademark would not be a d4, d6, d8, d10 or d12"
        if any(sides not in (NO_DIE, *SIZES) for _, sides in self.tropes.dice):
            return "a trope would not be a d4, d6, d8, d10 or d12, or 0 for no die"
        return None


class Detail(Struct, frozen=True, kw_only=True):
    """A detail that a player added to the scene. If `kept`, it outlasts the scene."""

    id: str
    words: str
    character: CharacterId
    kept: bool = False


class Stage(Part, frozen=True, kw_only=True):
    """The part that holds the details that players have added to the scene."""

    details: tuple[Detail, ...] = ()


class Options(Struct, frozen=True, kw_only=True):
    starting_tenths: Tenths = 0
    any_one_is_costly: bool = False
    starting_hero_factor: HeroFactor = 1

    @property
    def creation_tenths(self) -> int:
        """The Character Points of a new character, in tenths."""
        points = POINTS_FOR_A_HERO_FACTOR * self.starting_hero_factor
        return min(MOST_TENTHS, points * TENTHS_IN_A_POINT + self.starting_tenths)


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
