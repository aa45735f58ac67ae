from django.db import migrations, models


def mark_unfinished(apps, schema_editor):  # type: ignore[no-untyped-def]
    """Until now, an unfinished import or deletion had 0 as its last entry."""
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(
        schema_editor.connection.alias
    )
    campaigns.filter(last_entry=0).update(ready=False)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_saved_seats_sign_outs_and_claims")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="ready",
            field=models.BooleanField(
                default=True, help_text="False while it is being imported or deleted."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="Counts the writes to anything but the table and the log."
            ),
        ),
        migrations.RunPython(mark_unfinished, migrations.RunPython.noop),
    ]
