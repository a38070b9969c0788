"""What the first release stored opens with the same tables, and its history is still shown and undone."""

import gzip
import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
WHAT_THE_MACHINES_MADE = """
from league.models import Accident, Race, Spend
from races.simulation.services import simulate_now
def sources(model, number):
    return sorted(set(model.objects.filter(race__round__number=number).values_list("source", flat=True)))
print(*(sources(model, number) for model in (Spend, Accident) for number in (1, 3, 4)))
cleared = Race.objects.get(round__number=4)
leftovers = list(cleared.spends.values_list("pk", flat=True))
simulate_now(cleared.round.season, 4, seed=1)
print(Spend.objects.filter(pk__in=leftovers).count())
"""


def unpacked(name):
    return gzip.decompress((HERE / name).read_bytes())


def shell(site, script):
    return site.run("shell", "--no-imports", "-c", script).stdout


def with_the_database(new_installation):
    site = new_installation()
    site.home.mkdir(exist_ok=True)
    (site.home / "pitwall.sqlite3").write_bytes(unpacked("database.sqlite3.gz"))
    return site


@pytest.mark.parametrize("kept_as", ["database", "backup", "backup on postgresql"])
def test_the_tables_are_the_same_before_and_after_each_undo(new_installation, kept_as):
    if kept_as == "database":
        site = with_the_database(new_installation)
    else:
        site = new_installation(postgres=kept_as == "backup on postgresql")
        site.run("restore", HERE / "backup.zip")
    now, then = json.loads(shell(site, (HERE / "walk_back.py").read_text())), json.loads(unpacked("tables.json.gz"))
    for undone, (ours, theirs) in enumerate(zip(now, then, strict=True)):
        assert ours == theirs, f"after {undone} undos"


def test_spends_and_rolls_learn_their_source_from_the_history(new_installation):
    site = with_the_database(new_installation)
    site.run("standings", "--league", "club", "--season", "2030")
    sources, leftovers = shell(site, WHAT_THE_MACHINES_MADE).splitlines()
    assert sources == "['typed'] ['simulated'] ['simulated'] ['typed'] ['typed'] ['simulated']"
    assert leftovers == "0"
