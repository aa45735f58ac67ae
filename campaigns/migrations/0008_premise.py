from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_notebook")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="premise",
            field=models.TextField(blank=True, help_text="Markdown. The invitation shows it too."),
        ),
    ]
