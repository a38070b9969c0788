from django.db import migrations, models

import league.models.leagues


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0015_club_life"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="language",
            field=models.CharField(choices=league.models.leagues.languages, default="en-gb", max_length=16),
        ),
    ]
