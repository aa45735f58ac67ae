"""Wager's forms."""

from django import forms

from characters.games.pages import CreationForm, GamePages, OptionsForm
from tests.fifth.rules import Options, SitDown


class WagerOptions(OptionsForm):
    starting_chips = forms.IntegerField(min_value=0, max_value=9)

    def options(self):
        return Options(**self.cleaned_data)


class WagerCreation(CreationForm):
    def move(self, character):
        return SitDown(character=character)


class WagerPages(GamePages):
    options_form = WagerOptions
    creation_form = WagerCreation


PAGES = WagerPages()
