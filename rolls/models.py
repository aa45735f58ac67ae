"""The model for a roll, with columns for what the history filters and counts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import msgspec
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Entry
from campaigns.models.visibility import AudienceModel
from campaigns.text.search_text import folded
from characters.models import Character
from rules import parts
from rules.changes import plain
from rules.cup import Fall
from rules.game import stored
from rules.registry import game_of
from rules.rolls import Chance

LONGEST_NOTE = 2000


def read_odds(stored_json: Any) -> tuple[Chance, ...]:
    return tuple(Chance(outcome, Fraction(odds), success) for outcome, odds, success in stored_json)


def read_falls(stored_json: Any) -> tuple[Fall, ...]:
    return msgspec.convert(stored_json, tuple[Fall, ...])


class Roll(AudienceModel):
    """A stored roll. Its audience is whoever may see the dice.

    Its entry's audience may be wider: see `parts.Roll.witnesses`.
    """

    entry = models.OneToOneField(
        Entry, primary_key=True, on_delete=models.CASCADE, related_name="roll"
    )
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="rolls")
    number = models.PositiveIntegerField(help_text="Its entry's number.")
    character = models.ForeignKey(
        Character,
        null=True,
        blank=True,
        on_delete=models.RESTRICT,
        related_name="rolls",
        db_index=False,
    )
    game = models.CharField(max_length=40)
    kind = models.CharField(max_length=40, blank=True)
    result = models.BigIntegerField(null=True, blank=True)
    outcome = models.CharField(max_length=40)
    success = models.BooleanField(null=True, blank=True)
    spent = models.PositiveIntegerField()
    void = models.BooleanField(help_text="Undone or discarded.")
    matters_until = models.PositiveIntegerField(help_text="The last scene whose table holds it.")
    record = models.JSONField(help_text="The whole roll, versioned.")
    words = models.TextField(blank=True, help_text="What a search finds it by, folded.")
    traits = models.JSONField(default=list)

    # The original throw, which spending luck or a ruling never changes.
    stored_odds = models.JSONField(default=list, help_text="Outcome, fraction, and if a success.")
    first_outcome = models.CharField(max_length=40, blank=True)
    stored_falls = models.JSONField(default=list, help_text="Every die, follow-up dice too.")
    typed = models.BooleanField(default=False, help_text="Whether any was a real die.")
    closed_by = models.PositiveIntegerField(null=True, blank=True, help_text="An entry's number.")

    # The GM's annotations.
    starred = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    note_shared = models.BooleanField(default=False, help_text="With all who may see the dice.")
    note_words = models.TextField(blank=True, help_text="For the GM's search, folded.")

    class Meta(AudienceModel.Meta):
        indexes = [
            models.Index(name="rolls_on_the_table", fields=["campaign", "matters_until"]),
            models.Index(name="rolls_by_outcome", fields=["campaign", "outcome", "number"]),
            models.Index(name="rolls_by_game", fields=["campaign", "game", "number"]),
            models.Index(name="rolls_by_kind", fields=["campaign", "kind", "number"]),
            models.Index(name="rolls_by_character", fields=["character", "number"]),
            models.Index(
                name="rolls_with_a_spend",
                fields=["campaign", "number"],
                condition=models.Q(spent__gt=0),
            ),
            models.Index(
                name="rolls_with_a_star",
                fields=["campaign", "number"],
                condition=models.Q(starred=True),
            ),
        ]
        constraints = [
            *AudienceModel.Meta.constraints,
            models.UniqueConstraint(name="roll_numbers_differ", fields=["campaign", "number"]),
        ]

    def __str__(self) -> str:
        return f"Roll {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("roll", args=[self.campaign_id, self.number])

    @property
    def part(self) -> parts.Roll:
        game = game_of(self.game)
        return game.read(game.roll, self.record)

    @property
    def odds(self) -> tuple[Chance, ...]:
        return read_odds(self.stored_odds)

    @property
    def falls(self) -> tuple[Fall, ...]:
        return read_falls(self.stored_falls)

    def begin(self, roll: parts.Roll, odds: Sequence[Chance]) -> None:
        assert roll.verdict
        self.first_outcome = roll.verdict.outcome
        self.stored_odds = [[each.outcome, str(each.odds), each.success] for each in odds]

    def add_falls(self, falls: Sequence[Fall]) -> None:
        self.stored_falls = [*self.stored_falls, *plain(falls)]
        self.typed |= any(fall.typed for fall in falls)

    def take(self, roll: parts.Roll) -> None:
        """Set every column that is derived from the roll."""
        verdict = roll.verdict
        assert verdict, "a veiled roll is for showing only"
        self.number, self.character_id, self.game = roll.id, roll.character or None, roll.game
        self.kind, self.traits = roll.kind, list(roll.traits)
        self.result, self.outcome = verdict.result, verdict.outcome
        self.success, self.spent = verdict.success, verdict.spent
        self.void, self.matters_until = roll.void, roll.matters_until
        self.audience = roll.audience
        self.record = stored(roll)
        note = self.note if self.note_shared else ""
        said = (roll.thrower, roll.question, roll.kind, verdict.outcome, *roll.particulars, note)
        self.words, self.note_words = folded(" ".join(said)), folded(self.note)

    def store(self, roll: parts.Roll) -> None:
        self.take(roll)
        self.save()
