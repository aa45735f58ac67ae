"""Turns handouts, prepared scenes, NPCs and notes into notebook pages."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaigns.migrations._pages import Converter

AT_ONCE = 20


def last_id(connection: BaseDatabaseWrapper, table: str) -> int:
    """Return the highest id that a table has ever had, even if that row was deleted."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT nextval(pg_get_serial_sequence(%s, 'id')) - 1", [table])
        return cursor.fetchone()[0] or 0


def number_pages_above_old_ids(connection: BaseDatabaseWrapper) -> None:
    """Keep an old address from ever naming a page by its id."""
    tables = ("campaigns_handout", "campaigns_plan", "campaigns_page")
    if not (last := max(last_id(connection, table) for table in tables)):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = 'campaigns_page'")
            cursor.execute("INSERT INTO sqlite_sequence VALUES ('campaigns_page', %s)", [last])
        else:
            numbering = "SELECT setval(pg_get_serial_sequence('campaigns_page', 'id'), %s)"
            cursor.execute(numbering, [last])


def convert_campaign(apps: Apps, campaign: Any) -> None:
    converter = Converter(apps, campaign.pk)
    for each in campaign.handouts.order_by("pk").iterator(AT_ONCE):
        seats = [*[None] * each.public, *each.readers.order_by("pk").values_list("pk", flat=True)]
        readers = {seat: each.showings.get(str(seat or "all"), 0) for seat in seats}
        converter.handout(each, readers, f"handout-{each.pk}")
    for npc in converter.npcs():
        converter.npc(npc)
    for each in campaign.plans.select_related("entry").order_by("pk").iterator(AT_ONCE):
        converter.plan(each, each.stored_npcs, each.entry, f"plan-{each.pk}")
    for each in campaign.notes.order_by("pk").iterator(AT_ONCE):
        converter.note(each.topic, each.text)


def convert(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    number_pages_above_old_ids(schema_editor.connection)
    for campaign in apps.get_model("campaigns", "Campaign").objects.order_by("pk").only("pk"):
        convert_campaign(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0008_premise"), ("characters", "0005_stage")]

    operations = [migrations.RunPython(convert)]
