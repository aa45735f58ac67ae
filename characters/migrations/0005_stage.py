import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_notebook"),
        ("characters", "0004_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="copy",
            field=models.BooleanField(
                default=False, help_text="One of a type, who never comes back."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="left_adventure",
            field=models.PositiveIntegerField(default=0, help_text="That scene's adventure."),
        ),
        migrations.AddField(
            model_name="character",
            name="left_scene",
            field=models.PositiveIntegerField(
                default=0, help_text="The serial of the scene in which an NPC last left the stage."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="met",
            field=models.BooleanField(
                default=False, help_text="Revealed in an earlier time on stage."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="page",
            field=models.ForeignKey(
                blank=True,
                help_text="The person, or the type, that an NPC is.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="characters",
                to="campaigns.page",
            ),
        ),
    ]
