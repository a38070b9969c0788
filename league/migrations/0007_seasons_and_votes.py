import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_season_stamp"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="raced_on",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="season",
            name="calendar_complete",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="opened_as_next",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="vote",
            name="ended_career",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.driver"
            ),
        ),
        migrations.AddField(
            model_name="vote",
            name="kind",
            field=models.CharField(
                choices=[
                    ("cast", "Cast"),
                    ("lapsed", "Lapsed when the driver left"),
                    ("recount", "Counted again when a driver left"),
                ],
                default="cast",
                max_length=10,
            ),
        ),
    ]
