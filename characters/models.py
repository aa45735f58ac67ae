"""A character, stored as it is now, and how its counters came to be so."""

from collections.abc import Iterable, Sequence

from django.db import models

from campaigns.models import Campaign, Entry, Seat
from rules import parts
from rules.changes import Add, Change, plain, value_at
from rules.game import Game, stored
from rules.places import Kind, Place
from rules.table import Table

# Those that the rules' own Character has under the same name and type.
PLAIN_COLUMNS = ("name", "pronouns", "description", "notes", "absent", "npc", "hidden", "offstage")


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="characters")
    seat = models.ForeignKey(
        Seat, null=True, blank=True, on_delete=models.SET_NULL, related_name="characters"
    )
    name = models.CharField(max_length=80)
    pronouns = models.CharField(max_length=80, blank=True)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    absent = models.BooleanField(default=False)
    retired = models.CharField(max_length=10, blank=True)
    npc = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False, help_text="Known only to the GM.")
    offstage = models.BooleanField(default=False, help_text="An NPC that has left the story.")
    sheets = models.JSONField(
        default=dict, help_text="A versioned sheet for each game, by its key."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(name="a_character_has_a_name", condition=~models.Q(name="")),
            models.CheckConstraint(
                name="only_npcs_hide_or_leave",
                condition=models.Q(npc=True) | models.Q(hidden=False, offstage=False),
            ),
            models.CheckConstraint(
                name="known_retirement",
                condition=models.Q(retired__in=["", *(how.value for how in parts.Retirement)]),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def as_parts(self, games: Iterable[Game]) -> dict[Place, parts.Part]:
        who = parts.Character(
            id=self.pk,
            seat=self.seat_id,
            **{column: getattr(self, column) for column in PLAIN_COLUMNS},
            retired=parts.Retirement(self.retired) if self.retired else None,
        )
        sheets = {
            who.sheet_place(game.key): game.read(game.sheet_for(who), self.sheets[game.key])
            for game in games
            if game.key in self.sheets
        }
        return {who.place: who, **sheets}

    def store(self, table: Table) -> None:
        """Save what the table holds. Sheets of games that are switched off stay as they are."""
        who = table.character(self.pk)
        for column in PLAIN_COLUMNS:
            setattr(self, column, getattr(who, column))
        self.retired = plain(who.retired) or ""
        self.sheets |= {game.key: stored(sheet) for game, sheet in table.sheets(who)}
        self.save()


class Tally(models.Model):
    """One change to a counter on a sheet. It is as secret as its entry."""

    entry = models.ForeignKey(Entry, on_delete=models.CASCADE, related_name="+")
    character = models.ForeignKey(
        Character, on_delete=models.CASCADE, related_name="tallies", db_index=False
    )
    game = models.CharField(max_length=40)
    counter = models.CharField(max_length=40)
    amount = models.IntegerField()
    balance = models.IntegerField(help_text="What the counter held afterwards.")
    why = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "tallies"
        indexes = [
            models.Index(name="history_of_a_counter", fields=["character", "game", "counter", "id"])
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.counter}"

    @classmethod
    def record(cls, entry: Entry, after: Table, changes: Sequence[Change]) -> None:
        """`after` is the table with these changes made."""
        rows = []
        balances: dict[Place, int] = {}
        for change in reversed(changes):
            place = change.place
            if isinstance(change, Add) and place.kind is Kind.SHEET and len(place.path) == 1:
                balance = balances.get(place, value_at(after.parts[place.root], place.path))
                balances[place] = balance - change.amount
                rows.append(
                    cls(
                        entry=entry,
                        character_id=place.id,
                        game=place.game,
                        counter=place.path[0],
                        amount=change.amount,
                        balance=balance,
                        why=change.why,
                    )
                )
        Tally.objects.bulk_create(rows[::-1])
