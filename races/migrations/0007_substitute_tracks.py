from typing import Any

from django.db import migrations

from league.names import name_key


def _note_substitutes(apps: Any, schema_editor: Any) -> None:
    """A round that was wholly simulated on another track than it names says which."""
    rounds = apps.get_model("league", "Round").objects
    simulated = apps.get_model("races", "SimulatedRace").objects.filter(race__source="simulated")
    for pk, track in dict(simulated.values_list("race__round", "track")).items():
        round_ = rounds.get(pk=pk)
        named, by_people = round_.circuit or round_.name, round_.races.exclude(source__in=("", "simulated"))
        if named and name_key(named) != name_key(track) and not by_people.exists():
            rounds.filter(pk=pk).update(raced_on=track)


class Migration(migrations.Migration):
    dependencies = [("league", "0007_seasons_and_votes"), ("races", "0006_import_baselines")]

    operations = [migrations.RunPython(_note_substitutes, migrations.RunPython.noop)]
