"""The part of making a character that every game shares."""

from django import forms

from campaigns.forms import LineField, OnceForm


class CharacterForm(OnceForm):
    name = LineField(
        label="Character name",
        max_length=80,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
        error_messages={"required": "Give your character a name. You can change it later."},
    )
    pronouns = LineField(label="Pronouns (optional)", max_length=80, required=False)
