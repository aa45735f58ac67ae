"""Fill in the new columns of campaigns that were played before they existed."""

from typing import Any

from django.db import migrations

from campaigns.migrations._released import folded


def fill_in(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaigns", "Entry").objects
    apps.get_model("campaigns", "Seat").objects.filter(gm=True).update(founder=True)
    for session in apps.get_model("campaigns", "Session").objects.all():
        session.date = session.started.date()
        session.save()
        acted = entries.filter(session=session).exclude(seat=None).values_list("seat", flat=True)
        session.attendance.set(set(acted))
        if session.ended:  # nothing was drafted then, but the GM can write one
            apps.get_model("campaigns", "Recap").objects.create(session=session)
    names = dict(apps.get_model("characters", "Character").objects.values_list("pk", "name"))
    for entry in entries.filter(listed=True).select_related("roll").iterator():
        roll = getattr(entry, "roll", None)
        words = [names[roll.character_id], roll.record["question"]] if roll else []
        for line in entry.stored_lines:
            words += [names.get(line.get("character"), ""), line["text"]]
        entries.filter(pk=entry.pk).update(words=folded(" ".join(words)))


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_whole_campaigns"),
        ("characters", "0001_initial"),
        ("rolls", "0001_initial"),
    ]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
