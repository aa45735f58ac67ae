"""A Horror sheet, an enemy's, and the options that a campaign can set."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from rules.horror.gauges import Gauge, Mark, Track, gauge
from rules.parts import COUNTER_CEILING, MOST_ITEMS, Character, Item, Part
from rules.places import Place
from rules.table import Table

GAME = "horror"
HIGHEST_SCORE = 20

Points = Annotated[int, Meta(ge=0, le=COUNTER_CEILING)]
Score = Annotated[int, Meta(ge=1, le=HIGHEST_SCORE)]
Toughness = Annotated[int, Meta(ge=1, le=COUNTER_CEILING)]


class Attribute(StrEnum):
    CLASS = auto()
    BRAINS = auto()
    BRAWN = auto()
    REFLEX = auto()
    NERVE = auto()  # tested like the others, but worked out from two of them

    @property
    def label(self) -> str:
        return self.capitalize()


CHOSEN = (Attribute.CLASS, Attribute.BRAINS, Attribute.BRAWN, Attribute.REFLEX)


class Bearing(StrEnum):
    """The kinds of modifier that a test can have."""

    OCCUPATION = auto()
    HOBBY = auto()
    EQUIPMENT = auto()
    WEAKNESS = auto()
    TERROR = auto()

    @property
    def modifier(self) -> int:
        return MODIFIERS[self]

    @property
    def sign(self) -> str:
        return f"{self.modifier:+}".replace("-", "−")


MODIFIERS = {
    Bearing.OCCUPATION: +2,
    Bearing.HOBBY: +1,
    Bearing.EQUIPMENT: +1,
    Bearing.WEAKNESS: -1,
    Bearing.TERROR: -2,
}
ASPECTS = (Bearing.OCCUPATION, Bearing.HOBBY, Bearing.WEAKNESS, Bearing.TERROR)


class Aspect(Item, frozen=True, kw_only=True):
    kind: Bearing


class Equipment(Item, frozen=True, kw_only=True):
    weapon: bool = False


class Episode(Struct, frozen=True, kw_only=True):
    """An episode. `face` is its row in `EPISODES`; it is `acute` while its "at once" part lasts."""

    id: str
    face: Annotated[int, Meta(ge=1, le=6)]
    minutes: int = 0
    acute: bool = False
    secret: bool = False


class OwedQuestion(Struct, frozen=True, kw_only=True):
    id: str
    words: str = ""
    answer: str = ""
    secret: bool = False


class Aftermath(Struct, frozen=True, kw_only=True):
    """How the last adventure ended for a character, until the player has dealt with it."""

    adventure: int
    wounds_lost: int
    sanity_lost: int
    earned: int
    price_due: bool
    mad: bool


class Options(Struct, frozen=True, kw_only=True):
    halve_only_brawn: bool = False
    base_allowance: Annotated[int, Meta(ge=0, le=MOST_ITEMS)] = 0

    def nerve(self, brains: int, brawn: int) -> int:
        return brains + brawn // 2 if self.halve_only_brawn else (brains + brawn) // 2

    def starting_items(self, class_: int) -> int:
        return class_ - 1 + self.base_allowance


class Sheet(Part, frozen=True, kw_only=True):
    scores: dict[Attribute, Score]
    aspects: tuple[Aspect, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    items_to_name: Points = 0
    marks: tuple[Mark, ...] = ()  # of this adventure
    episodes: tuple[Episode, ...] = ()
    questions: tuple[OwedQuestion, ...] = ()
    xp: Points = 0
    rerolls: Points = 0
    aftermath: Aftermath | None = None

    def gauge(self, track: Track) -> Gauge:
        most = self.scores[Attribute.BRAWN if track is Track.WOUNDS else Attribute.BRAINS]
        return gauge(track, most, self.marks)

    @property
    def wounds(self) -> Gauge:
        return self.gauge(Track.WOUNDS)

    @property
    def sanity(self) -> Gauge:
        return self.gauge(Track.SANITY)

    def score(self, attribute: Attribute, options: Options) -> int:
        if attribute is Attribute.NERVE:
            return options.nerve(self.scores[Attribute.BRAINS], self.scores[Attribute.BRAWN])
        return self.scores[attribute]

    def flaw(self) -> str | None:
        if set(self.scores) != set(CHOSEN):
            return "the scores would not be those of Class, Brains, Brawn and Reflex"
        return None


class Enemy(Part, frozen=True, kw_only=True):
    most: Toughness
    creature: bool = False
    marks: tuple[Mark, ...] = ()

    def gauge(self, track: Track) -> Gauge:
        return gauge(track, self.most if track is Track.WOUNDS else 0, self.marks)

    @property
    def wounds(self) -> Gauge:
        return self.gauge(Track.WOUNDS)


def place_of(who: Character) -> Place:
    return who.sheet_place(GAME)


def sheet_of(table: Table, who: Character) -> Sheet:
    return table.sheet(who, GAME, Sheet)


def body_of(table: Table, who: Character) -> Sheet | Enemy:
    """Return the sheet of anybody who can be hurt."""
    return table.sheet(who, GAME, Enemy) if who.npc else sheet_of(table, who)


def sheets_at(table: Table) -> list[tuple[Character, Sheet]]:
    return table.party_in(GAME, Sheet)


def options_of(table: Table) -> Options:
    options = table.options[GAME]
    assert isinstance(options, Options)
    return options
