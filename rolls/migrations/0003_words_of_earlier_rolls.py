"""Earlier rolls get their kind, traits and words. Their odds and falls were never kept."""

from typing import Any

from django.db import migrations

from campaigns.migrations._released import folded
from rules.registry import game_of


def describe(apps: Any, editor: Any) -> None:
    rolls = apps.get_model("rolls", "Roll").objects.using(editor.connection.alias)
    for pk in list(rolls.values_list("pk", flat=True)):
        row = rolls.get(pk=pk)
        game = game_of(row.game)
        roll = game.read(game.roll, row.record)
        row.kind, row.traits, row.first_outcome = roll.kind, list(roll.traits), row.outcome
        row.result = roll.verdict and roll.verdict.result
        row.words = folded(" ".join((roll.question, roll.kind, row.outcome, *roll.particulars)))
        row.save()


class Migration(migrations.Migration):
    dependencies = [("rolls", "0002_history")]
    operations = [migrations.RunPython(describe, migrations.RunPython.noop)]
