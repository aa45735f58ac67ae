"""Years of play in a moment: one evening is played, and its rows are copied in the database."""

from django.db import connection
from django.db.models import Model

from campaigns.models import Campaign, Entry
from characters.models import Reading
from rolls.models import Roll

RENUMBERED = {
    "sqlite": "json_set(record, '$.id', number + shift)",
    "postgresql": "jsonb_set(record, '{id}', to_jsonb(number + shift))",
}


class Years:
    """It must be the newest campaign. On PostgreSQL, the copies take ids that are yet to come."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.times = campaign, 1
        self.first = self.campaign.rolls.earliest("number").entry
        self.last = self.campaign.entries.latest("number")
        self.step = self.last.pk - self.first.pk + 1

    def repeat_until(self, times: int) -> None:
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

    def _copy(self, model: type[Model], entry: str, times: int, **changed: str | None) -> None:
        """A column that is changed to None is left to the database."""
        columns = (str(field.column) for field in model._meta.concrete_fields)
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
