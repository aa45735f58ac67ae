"""Karma's options form and template context."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from msgspec import structs

from campaigns.forms import EitherField
from characters.games import karma_reference
from characters.games.karma_creation import KarmaCreation
from characters.games.pages import GamePages, OptionsForm
from rules.karma.buying import offers
from rules.karma.pool import MOST_DICE, SIZES, TARGET, TARGETS
from rules.karma.purses import MERITS
from rules.karma.record import HERO, record_of
from rules.karma.rolling import MakeRoll
from rules.karma.sheet import (
    GAME,
    HIGHEST_HERO_FACTOR,
    LUCK_DICE,
    DieKind,
    Options,
    Purse,
    Sheet,
    TraitKind,
    Wish,
    details_at,
    sheet_of,
    sheets_at,
)
from rules.karma.spending import RESOURCE_PRICES
from rules.karma.tables import (
    FIRST_TROPE_DIE,
    TENTHS_IN_A_POINT,
    TRADEMARK_PRICES,
    TROPE_PRICES,
    Trope,
)
from rules.parts import COUNTER_CEILING, Character, Part, Roll
from rules.rolls import asked_for
from rules.table import Table

ON_SHOW = {
    Purse.STORY_LUCK: "Story Luck",
    Purse.KARMA: "Karma",
    Purse.TENTHS: "Char. Points",
    Purse.DOWNTIME: "Downtime",
}
POOL = {"sizes": SIZES, "targets": TARGETS.items(), "target": TARGET, "most_dice": MOST_DICE}


class KarmaOptions(OptionsForm):
    starting_hero_factor = forms.IntegerField(
        label="Starting Hero Factor",
        help_text="A new character has 5 Character Points for each point of it.",
        min_value=1,
        max_value=HIGHEST_HERO_FACTOR,
        required=False,
    )
    starting_points = forms.DecimalField(
        label="Starting Character Points",
        help_text="These are added to those for the Hero Factor.",
        min_value=0,
        max_value=COUNTER_CEILING,
        decimal_places=1,
    )
    any_one_is_costly = EitherField(
        label="A success is costly when its dice show",
        no="More 1s than successes",
        yes="Any 1",
    )

    @classmethod
    def initial_for(cls, options: Options) -> dict[str, Any]:
        starting = Decimal(options.starting_tenths) / 10
        return super().initial_for(options) | {"starting_points": starting}

    def options(self) -> Options:
        return Options(
            starting_tenths=int(self.cleaned_data["starting_points"] * 10),
            any_one_is_costly=self.cleaned_data["any_one_is_costly"],
            starting_hero_factor=self.cleaned_data["starting_hero_factor"] or 1,
        )


class Step(NamedTuple):
    """The next size of a die, with its price in whole Character Points."""

    to: int
    price: int


def _next_step(sides: int, prices: Mapping[int, int]) -> Step | None:
    bigger = next((each for each in SIZES if each > sides), None)
    return Step(bigger, prices[bigger] - prices[sides]) if bigger else None


def _advancement(sheet: Sheet) -> dict[str, object]:
    """Return what a sheet's Character Points can buy."""
    step = LUCK_DICE.index(sheet.luck_die)
    tropes = sheet.tropes.dice
    at_first = [trope for trope, sides in tropes if sides == FIRST_TROPE_DIE]
    return {
        "points": sheet.tenths // TENTHS_IN_A_POINT,
        "points_in_words": Purse.TENTHS.counted(sheet.tenths),
        "trope_steps": [(each, sides, _next_step(sides, TROPE_PRICES)) for each, sides in tropes],
        "trademark_steps": [
            (each, _next_step(each.sides, TRADEMARK_PRICES)) for each in sheet.trademarks
        ],
        "trademark_prices": [(sides, TRADEMARK_PRICES[sides]) for sides in SIZES],
        "lowerable": [] if sheet.tropes.lowered else at_first,
        "smaller": LUCK_DICE[step - 1] if step else None,
        "bigger": next(iter(LUCK_DICE[step + 1 :]), None),
    }


def _next_request(table: Table, who: Character) -> MakeRoll | None:
    """Return the pool roll that this character has been asked for first, if any."""
    own = (each for each in table.requests if (each.game, each.character) == (GAME, who.id))
    throws = (asked_for(table, each) for each in own)
    return next((each for each in throws if isinstance(each, MakeRoll)), None)


class KarmaPages(GamePages):
    options_form = KarmaOptions
    creation_form = KarmaCreation

    def outline(self, sheet: Part) -> Part:
        return structs.replace(sheet, **dict.fromkeys(Purse, 0))

    def table_context(self, table: Table) -> dict[str, object]:
        return {
            **POOL,
            "party": [who for who, _ in sheets_at(table)],
            "tropes": list(Trope),
            "merits": MERITS.items(),
            "details": details_at(table),
        }

    def sheet_context(self, table: Table, who: Character) -> dict[str, object]:
        sheet = sheet_of(table, who)
        proposed = {proposal.detail for proposal in sheet.proposals}
        return {
            **POOL,
            "purses": [
                (purse, label, purse.figure(sheet.held(purse))) for purse, label in ON_SHOW.items()
            ],
            "all_purses": list(Purse),
            "luck_dice": LUCK_DICE,
            **_advancement(sheet),
            "request": _next_request(table, who),
            "traits": [(kind, sheet.traits(kind)) for kind in TraitKind],
            "kinds": list(DieKind),
            "wishes": list(Wish),
            "resource_prices": RESOURCE_PRICES.items(),
            "movable": [each for each in table.trackers if not (each.hidden or each.locked)],
            "keepable": [d for d in details_at(table) if not d.kept and d.id not in proposed],
            "all_as_points": Purse.TENTHS.figure(sheet.pot),
            "beckons": sheet.pot or any(each.price is not None for each in sheet.proposals),
        }

    def reference_context(self, table: Table) -> dict[str, object]:
        return karma_reference.context(table)

    def print_context(self, table: Table, sheet: Part | None) -> dict[str, object]:
        own = sheet if isinstance(sheet, Sheet) else None
        return {
            "purses": [(each.label, own and each.figure(own.held(each))) for each in ON_SHOW],
            "tropes": [(trope, own and own.tropes.die(trope)) for trope in Trope],
        }

    def roll_context(self, table: Table, roll: Roll) -> dict[str, object]:
        record = record_of(roll)
        names = (HERO, *record.factors) if record.factors else (die.name for die in record.pool)
        return {
            **POOL,
            "offers": lambda: offers(table, record),
            "luck_die": lambda: sheet_of(table, table.character(roll.character)).luck_die,
            "pool": list(zip(record.pool, record.dice, strict=True)),
            "names": list(dict.fromkeys(names)),
        }


PAGES = KarmaPages()
