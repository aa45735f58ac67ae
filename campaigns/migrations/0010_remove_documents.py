from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_documents_to_pages")]

    operations = [
        migrations.DeleteModel(name="Handout"),
        migrations.DeleteModel(name="Note"),
        migrations.DeleteModel(name="Plan"),
    ]
