"""Forms for joining and setting up a campaign, and the idempotency key of an action."""

import re
import unicodedata

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest

from campaigns.blurb import LONGEST_PITCH
from campaigns.models import KEY_LENGTH, new_token
from campaigns.text import markdown
from rules.parts import LONGEST_NAME
from rules.refusal import Refusal
from rules.table import LONGEST_HOUSE_RULES, HouseRules

# An unclosed bidirectional override in a name would reverse the text after it on the page.
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def idempotency_key(request: HttpRequest) -> str:
    key = request.POST.get("key", "")
    if len(key) > KEY_LENGTH or not key.isprintable():
        raise BadRequest(f"A key is at most {KEY_LENGTH} printable characters.")
    return key


class LineField(forms.CharField):
    """One line of text, in Unicode's composed form. Breaks and runs of spaces become a space."""

    def to_python(self, value: object) -> str:
        text = " ".join(_DIRECTION_OVERRIDES.sub("", super().to_python(value) or "").split())
        visible = any(unicodedata.category(each) not in ("Cf", "Zs") for each in text)
        # Normalising a long run of accents takes quadratic time. At most four characters compose
        # into one, so a longer line is refused either way.
        if len(text) <= 4 * (self.max_length or 1000):
            text = unicodedata.normalize("NFC", text)
        return text if visible else ""


class MarkdownField(forms.CharField):
    """Markdown that is within the parser's limits, with plain line breaks."""

    def to_python(self, value: object) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def clean(self, value: object) -> str:
        text: str = super().clean(value)
        try:
            markdown.check(text)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return text


class EitherField(forms.TypedChoiceField):
    """A yes-or-no option whose two sides are both spelled out."""

    def __init__(self, *, label: str, no: str, yes: str, yes_first: bool = False) -> None:
        choices = [(False, no), (True, yes)]
        super().__init__(
            label=label,
            choices=choices[::-1] if yes_first else choices,
            coerce=lambda value: value == "True",
            widget=forms.RadioSelect,
        )


class OnceForm(forms.Form):
    """A full-page form with an idempotency key, so that submitting it twice acts once."""

    key = forms.CharField(
        widget=forms.HiddenInput,
        initial=new_token,
        required=False,
        min_length=16,
        max_length=KEY_LENGTH,
    )


class JoinForm(OnceForm):
    name = LineField(
        label="Your name",
        max_length=40,
        help_text="What the others call you. Your character comes next.",
        widget=forms.TextInput({"autocomplete": "nickname"}),
        error_messages={"required": "Type a name, so that the table knows who you are."},
    )


class ClaimForm(forms.Form):
    seat = forms.IntegerField(min_value=1)


class CampaignForm(OnceForm):
    name = LineField(
        label="Campaign name",
        max_length=80,
        error_messages={"required": "Give the campaign a name. You can change it later."},
    )
    one_shot = EitherField(
        label="Length",
        yes="A one-shot: quick characters and no advancement",
        no="A campaign: fuller characters, over several adventures",
        yes_first=True,
    )
    players_correct = EitherField(
        label="Numbers on a sheet",
        no="Change through the rules, or by the GM's hand",
        yes="Players may also correct their own, and the log says so",
    )
    rewards_wait = EitherField(
        label="Rewards from a player's roll",
        no="Are paid at once, and the GM can take them back",
        yes="Wait for the GM's approval",
    )
    app_dice_only = forms.BooleanField(
        label="Forbid real dice",
        help_text="Otherwise anybody may throw their own and type in the faces. The log says so.",
        required=False,
    )
    several_characters = forms.BooleanField(
        label="A player may make or claim several characters at once",
        help_text="Either way, you can give them more under Players.",
        required=False,
    )

    text = MarkdownField(
        label="House rules",
        help_text="Your changes to the rules, in Markdown. They are shown at the top of Rules.",
        max_length=LONGEST_HOUSE_RULES,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def clean_text(self) -> str:
        """Keep the house rules if the form was sent without their field."""
        text: str = (
            self.cleaned_data["text"] if "text" in self.data else self.initial.get("text", "")
        )
        return text

    def house_rules(self) -> HouseRules:
        return HouseRules(
            **{name: self.cleaned_data[name] for name in HouseRules.__struct_fields__}
        )


class BlurbForm(forms.Form):
    pitch = LineField(
        max_length=LONGEST_PITCH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="A sentence or two that would make a GM want to run it.",
    )
    length = LineField(max_length=LONGEST_NAME, required=False, help_text="Such as: One evening.")
    content_notes = LineField(
        max_length=LONGEST_PITCH,
        required=False,
        help_text="What a player may wish to be warned of.",
    )
    play_first_scene = forms.BooleanField(label="Open in its first scene", required=False)
