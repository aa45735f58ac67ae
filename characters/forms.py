"""The part of making a character that every game shares."""

from django import forms

from campaigns.forms import LineField, OnceForm
from rules.parts import LONGEST_NAME


class CharacterForm(OnceForm):
    name = LineField(
        label="Character name",
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
        error_messages={"required": "Give your character a name. You can change it later."},
    )
    pronouns = LineField(label="Pronouns (optional)", max_length=LONGEST_NAME, required=False)
