"""Karma's forms, and what its templates are told."""

from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.forms import EitherField, LineField
from characters.games import karma_reference
from characters.games.pages import CreationForm, GamePages, OptionsForm
from rules.karma.buying import offers
from rules.karma.hero import Create, Knack
from rules.karma.pool import HERO_SIDES, MOST_DICE, SIZES, TARGET, TARGETS
from rules.karma.purses import MERITS
from rules.karma.record import record_of
from rules.karma.sheet import (
    LUCK_DICE,
    DieKind,
    Options,
    Purse,
    Sheet,
    Wish,
    details_at,
    sheet_of,
    sheets_at,
)
from rules.karma.spending import RESOURCE_PRICES
from rules.parts import COUNTER_CEILING, LONGEST_NAME, Character, Part, Roll
from rules.table import Table

ON_SHOW = {
    Purse.STORY_LUCK: "Story Luck",
    Purse.KARMA: "Karma",
    Purse.TENTHS: "Char. Points",
    Purse.DOWNTIME: "Downtime",
}
EXAMPLES = {DieKind.TROPE: "hard-boiled detective", DieKind.TRADEMARK: "grandfather's lockpicks"}
POOL = {"sizes": SIZES, "targets": TARGETS.items(), "target": TARGET, "most_dice": MOST_DICE}


class KarmaOptions(OptionsForm):
    starting_points = forms.DecimalField(
        label="Starting Character Points", min_value=0, max_value=COUNTER_CEILING, decimal_places=1
    )
    any_one_is_costly = EitherField(
        label="A success is costly when its dice show",
        no="More 1s than successes",
        yes="Any 1",
    )

    @classmethod
    def initial_for(cls, options: Options) -> dict[str, Any]:
        starting = Decimal(options.starting_tenths) / 10
        return {"starting_points": starting, "any_one_is_costly": options.any_one_is_costly}

    def options(self) -> Options:
        return Options(
            starting_tenths=int(self.cleaned_data["starting_points"] * 10),
            any_one_is_costly=self.cleaned_data["any_one_is_costly"],
        )


class KarmaCreation(CreationForm):
    layout = "games/karma/creation.html"
    throws = "the d20, and the Luck Die that it gives (a d4 on 1, a d8 on 5 or 20, else a d6)"

    def __init__(self, table: Table, posted: QueryDict | None, prefix: str) -> None:
        super().__init__(table, posted, prefix)
        for kind, example in EXAMPLES.items():
            self.fields[kind] = LineField(
                label=f"A {kind} (optional)",
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput(
                    {"autocomplete": "off", "autocapitalize": "none", "placeholder": example}
                ),
            )
            self.fields[f"{kind}_sides"] = forms.TypedChoiceField(
                label="Its die",
                choices=[(sides, f"d{sides}") for sides in SIZES],
                coerce=int,
                initial=HERO_SIDES,
                required=False,
            )

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[kind], self[f"{kind}_sides"]) for kind in DieKind]

    def move(self, character: int) -> Create:
        typed = self.cleaned_data
        knacks = (
            Knack(typed[kind], kind, typed[f"{kind}_sides"] or HERO_SIDES) for kind in DieKind
        )
        return Create(character=character, knacks=tuple(each for each in knacks if each.name))


class KarmaPages(GamePages):
    options_form = KarmaOptions
    creation_form = KarmaCreation

    def table_context(self, table: Table) -> dict[str, object]:
        return {
            **POOL,
            "party": [who for who, _ in sheets_at(table)],
            "merits": MERITS.items(),
            "details": details_at(table),
        }

    def sheet_context(self, table: Table, who: Character) -> dict[str, object]:
        sheet = sheet_of(table, who)
        step = LUCK_DICE.index(sheet.luck_die)
        proposed = {proposal.detail for proposal in sheet.proposals}
        return {
            **POOL,
            "purses": [
                (purse, label, purse.figure(sheet.held(purse))) for purse, label in ON_SHOW.items()
            ],
            "all_purses": list(Purse),
            "luck_dice": LUCK_DICE,
            "smaller": LUCK_DICE[step - 1] if step else None,
            "bigger": next(iter(LUCK_DICE[step + 1 :]), None),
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
        dice = own.dice if own else ()
        return {
            "purses": [(each.label, own and each.figure(own.held(each))) for each in ON_SHOW],
            "dice": [(kind, [die for die in dice if die.kind is kind]) for kind in DieKind],
        }

    def roll_context(self, table: Table, roll: Roll) -> dict[str, object]:
        record = record_of(roll)
        return {
            **POOL,
            "offers": lambda: offers(table, record),
            "luck_die": lambda: sheet_of(table, table.character(roll.character)).luck_die,
            "pool": list(zip(record.pool, record.dice, strict=True)),
            "names": list(dict.fromkeys(die.name for die in record.pool)),
        }


PAGES = KarmaPages()
