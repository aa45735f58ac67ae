"""What a game provides so that its sheets and rolls can be made and shown."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from msgspec import Struct

from campaigns.forms import LineField
from rules.dice import Dice
from rules.moves import Move
from rules.parts import LONGEST_NAME, Character, Part, Roll
from rules.table import Table


class OptionsForm(forms.Form):
    @classmethod
    def initial_for(cls, options: Any) -> dict[str, Any]:
        return {name: getattr(options, name) for name in options.__struct_fields__}

    def options(self) -> Struct:
        raise NotImplementedError


class CreationForm(forms.Form):
    """With a `layout`, the game draws the form itself, and can have it drawn again as it fills."""

    layout: ClassVar[str] = ""
    throws: ClassVar[str] = ""  # its dice in order, for a player who has real ones

    def __init__(self, table: Table, posted: QueryDict | None, prefix: str) -> None:
        super().__init__(posted, prefix=prefix)

    def ask_for_words(
        self, name: str, label: str, examples: Sequence[str], advice: str = ""
    ) -> None:
        """Add a field for a few words, with examples that a tap fills in."""
        context = {"examples": examples, "advice": advice, "field": f"id_{self.add_prefix(name)}"}
        self.fields[name] = LineField(
            label=label,
            max_length=LONGEST_NAME,
            widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
            help_text=render_to_string("table/examples.html", context),
            error_messages={"required": "Write a few words here, or tap an example."},
        )

    def suggest(self, dice: Dice, typed: QueryDict) -> None:
        """Fill an unbound form in at random, around the words that the player has typed."""

    def move(self, character: int) -> Move:
        """The move that gives a new character this game's sheet."""
        raise NotImplementedError


class GamePages:
    options_form: ClassVar[type[OptionsForm]]
    creation_form: ClassVar[type[CreationForm]]

    # Whether the game's hooks or templates read `table.trackers`.
    reads_trackers: ClassVar[bool] = True

    def outline(self, sheet: Part) -> Part:
        """Return a sheet without the details that only its own character's pages show.

        Everything else is rendered from the outline, so a change to a detail redraws less.
        """
        return sheet

    def table_context(self, table: Table) -> Mapping[str, object]:
        """What the game's combat and request templates need to be told by its rules."""
        return {}

    def sheet_context(self, table: Table, who: Character) -> Mapping[str, object]:
        """What the game's sheet templates need to be told by its rules."""
        return {}

    def reference_context(self, table: Table) -> Mapping[str, object]:
        """The tables and numbers that the game's part of the rules reference shows."""
        return {}

    def print_context(self, table: Table, sheet: Part | None) -> Mapping[str, object]:
        """The rows of the game's printed sheet, which a blank one, with no `sheet`, has too."""
        return {}

    def roll_context(self, table: Table, roll: Roll) -> Mapping[str, object]:
        """What the game's roll templates need to be told by its rules.

        Give what reads the table as a function, which a template calls only if it has a use for it.
        A card that reads no sheet needn't be drawn again when one changes.
        """
        return {}
