"""Years of play in a moment: one evening is played, and its rows are copied in the database."""

from django.db import connection

from campaigns.models import Campaign, Entry
from characters.models import Reading
from rolls.models import Roll
from tests.rolls.reviewing import free_roll

ROLLS_AN_EVENING = 10

RENUMBERED = {
    "sqlite": "json_set(record, '$.id', number + shift)",
    "postgresql": "jsonb_set(record, '{id}', to_jsonb(number + shift))",
}


def play_an_evening(cast):
    """At a table of all four games, with secrets, a later change and a loss that comes late."""
    ines, teodor = cast.player, cast.other
    cast.give_luck(1)
    cast.gm.do("horror.adjust-purse", purse="rerolls", amount=1)
    ines.do("lucky6.spend-luck", roll=ines.roll(2, 3, advantage=ines.trait, question="Is it shut?"))
    teodor.roll(5, visibility="gm")
    ines.roll(1, game="horror", attribute="nerve", question="What is in the tank?")
    ines.roll(2, 6, 9, game="fortune")
    teodor.roll(6, 5, 6, game="karma", bonus=[6, 8])
    cast.gm.do("reveal-roll", roll=ines.roll(4, visibility="blind"))
    teodor.roll(4, game="horror", attribute="brawn")
    free_roll(ines, "2d6+1 # Fare", 2, 5)
    free_roll(cast.gm, "d20", 17)
    ines.roll(6, scale="open")
    cast.end()


class Years:
    """Nothing more can be played afterwards, since the copies take the ids that are to come."""

    def __init__(self, cast):
        self.campaign, self.times = cast.now, 1
        self.first = self.campaign.rolls.earliest("number").entry
        self.last = self.campaign.entries.latest("number")
        self.step = self.last.pk - self.first.pk + 1

    def repeat_until(self, times):
        moved = {name: f"{name} + shift" for name in ("id", "entry_id", "number")}
        undo = {name: f"{name} + shift" for name in ("about", "undone_by")}
        self._copy(Entry, "id", times, **moved, **undo, stored_changes="'[]'")
        record = RENUMBERED[connection.vendor]
        later = {"closed_by": "closed_by + shift", "matters_until": "0"}
        self._copy(Roll, "entry_id", times, **moved, **later, record=record)
        self._copy(Reading, "entry_id", times, entry_id=moved["entry_id"], id=None)
        last_entry = self.last.number + self.step * (times - 1)
        Campaign.objects.filter(pk=self.campaign.pk).update(last_entry=last_entry)
        self.times = times
        if connection.vendor == "postgresql":
            # As autovacuum would over the years. A plan made for empty tables takes minutes.
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE campaigns_entry, rolls_roll, characters_reading")

    def _copy(self, model, entry, times, **changed):
        """A column that is changed to None is left to the database."""
        columns = (field.column for field in model._meta.concrete_fields)
        values = {name: value for name in columns if (value := changed.get(name, f'"{name}"'))}
        table = model._meta.db_table
        with connection.cursor() as cursor:
            cursor.execute(f"""
                INSERT INTO {table} ({", ".join(f'"{name}"' for name in values)})
                WITH RECURSIVE copies (shift) AS (
                    SELECT {self.step * self.times} UNION ALL
                    SELECT shift + {self.step} FROM copies WHERE shift < {self.step * (times - 1)}
                ), played AS MATERIALIZED (
                    SELECT * FROM {table} WHERE {entry} BETWEEN {self.first.pk} AND {self.last.pk}
                )
                SELECT {", ".join(values.values())} FROM copies CROSS JOIN played
            """)
