"""A Lucky 6 sheet, and the options that a campaign can set."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules.parts import COUNTER_CEILING, Character, Item, Label, Part
from rules.places import Place
from rules.table import Table

GAME = "lucky6"

Points = Annotated[int, Meta(ge=0, le=COUNTER_CEILING)]


class Severity(StrEnum):
    LIGHT = auto()
    MEDIUM = auto()
    HEAVY = auto()


class Trait(Item, frozen=True, kw_only=True):
    category: str = ""
    revealed_in: int | None = None  # the scene whose one reveal it used


class Affliction(Struct, frozen=True, kw_only=True):
    id: str
    severity: Severity
    name: Label = ""
    treated: bool = False

    @property
    def title(self) -> str:
        return self.name or f"a {self.severity} affliction"


class Out(Struct, frozen=True, kw_only=True):
    """The harm that put a character out. `ruled` is set once the GM has said whether it killed."""

    cause: str
    ruled: bool = False


class Sheet(Part, frozen=True, kw_only=True):
    traits: tuple[Trait, ...] = ()
    gear: tuple[Item, ...] = ()
    afflictions: tuple[Affliction, ...] = ()
    luck: Points = 0
    out: Out | None = None

    def slot(self, severity: Severity) -> Affliction | None:
        return next((each for each in self.afflictions if each.severity is severity), None)

    @property
    def slots(self) -> list[tuple[Severity, Affliction | None]]:
        return [(severity, self.slot(severity)) for severity in Severity]

    @property
    def worst(self) -> Affliction | None:
        return next(filter(None, map(self.slot, reversed(Severity))), None)

    def travelling(self) -> "Sheet":
        traits = tuple(structs.replace(each, revealed_in=None) for each in self.traits)
        return structs.replace(self, traits=traits)

    def flaw(self) -> str | None:
        for severity in Severity:
            if sum(each.severity is severity for each in self.afflictions) > 1:
                return f"the {severity} slot would hold two afflictions"
        return None


class Category(Struct, frozen=True):
    name: str
    examples: tuple[str, ...] = ()


class Options(Struct, frozen=True, kw_only=True):
    many_spends: bool = False
    reveal_each: bool = False
    starting_luck: Points = 0
    categories: tuple[Category, ...] = (
        Category("Calling", ("night nurse", "disgraced surveyor", "long-haul driver")),
        Category("Knack", ("reads a room", "good with engines", "never forgets a face")),
        Category("Flaw", ("can't leave it alone", "owes the wrong people", "afraid of water")),
    )


def place_of(who: Character) -> Place:
    return who.sheet_place(GAME)


def sheet_of(table: Table, who: Character) -> Sheet:
    return table.sheet(who, GAME, Sheet)


def sheets_at(table: Table) -> list[tuple[Character, Sheet]]:
    return [(who, sheet_of(table, who)) for who in table.cast if place_of(who) in table.parts]


def options_of(table: Table) -> Options:
    options = table.options[GAME]
    assert isinstance(options, Options)
    return options
