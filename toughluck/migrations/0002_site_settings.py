"""Rename the model `Door`. Its table keeps its name."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("toughluck", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Door", "toughluck_door"),
                migrations.RenameModel("Door", "SiteSettings"),
                migrations.AlterModelOptions(
                    "SiteSettings", {"verbose_name_plural": "site settings"}
                ),
            ]
        )
    ]
