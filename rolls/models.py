"""A roll, with what history sorts and filters on in columns of their own."""

from django.db import models

from campaigns.models import Campaign, Entry
from campaigns.secrecy import Guarded
from characters.models import Character
from rules import parts
from rules.game import stored
from rules.registry import GAMES


class Roll(Guarded):
    """Its audience is that of its dice. Its entry's may be wider: see `parts.Roll.witnesses`."""

    entry = models.OneToOneField(
        Entry, primary_key=True, on_delete=models.CASCADE, related_name="roll"
    )
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="rolls")
    number = models.PositiveIntegerField(help_text="Its entry's number.")
    character = models.ForeignKey(Character, on_delete=models.RESTRICT, related_name="rolls")
    game = models.CharField(max_length=40)
    result = models.IntegerField()
    outcome = models.CharField(max_length=40)
    success = models.BooleanField()
    spent = models.PositiveIntegerField()
    void = models.BooleanField(help_text="Undone or discarded.")
    matters_until = models.PositiveIntegerField(help_text="The last scene whose table holds it.")
    record = models.JSONField(help_text="The whole roll, versioned.")

    class Meta(Guarded.Meta):
        indexes = [
            models.Index(name="rolls_on_the_table", fields=["campaign", "matters_until"]),
            models.Index(name="rolls_by_outcome", fields=["campaign", "game", "outcome"]),
        ]
        constraints = [
            *Guarded.Meta.constraints,
            models.UniqueConstraint(name="roll_numbers_differ", fields=["campaign", "number"]),
        ]

    def __str__(self) -> str:
        return f"Roll {self.number}"

    @property
    def part(self) -> parts.Roll:
        game = GAMES[self.game]
        return game.read(game.roll, self.record)

    def store(self, roll: parts.Roll) -> None:
        verdict = roll.verdict
        assert verdict, "a veiled roll is for showing only"
        self.number, self.character_id, self.game = roll.id, roll.character, roll.game
        self.result, self.outcome = verdict.result, verdict.outcome
        self.success, self.spent = verdict.success, verdict.spent
        self.void, self.matters_until = roll.void, roll.matters_until
        self.audience = roll.audience
        self.record = stored(roll)
        self.save(force_insert=self._state.adding)
