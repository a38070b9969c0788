import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0005_summary_as_message"),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="stamp",
            field=models.UUIDField(default=uuid.uuid4, editable=False),
        ),
    ]
