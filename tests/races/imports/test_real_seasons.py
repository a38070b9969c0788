"""Formula One's own tables, which nobody here made, through the commands that an organiser would use."""

import csv
import io
import json
from decimal import Decimal
from itertools import groupby

import pytest
from django.core.management import call_command

pytestmark = pytest.mark.django_db

SETTINGS = {
    1988: ["points=9,6,4,3,2,1", "best_results=11"],
    1991: ["multipliers=16:0.5"],
    1992: [],
    1993: [],
    1994: [],
    1995: ["max_races=17", "team_adjustment=Benetton:-10", "team_adjustment=Williams:-6"],
    1997: ["max_races=17", "unranked=Michael Schumacher"],
}


def command(name, year, *arguments):
    out = io.StringIO()
    call_command(name, *arguments, "--league", "f1", "--season", str(year), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def import_year(folder, year):
    flags = [f"--set={setting}" for setting in SETTINGS[year]]
    command("import_results", year, str(folder / f"results-{year}.csv"), *flags)


def published(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8"))))


def assert_standings(theirs, who, year, *flags):
    """F1DB lists scorers only, and stops counting back at sixth place, so we may split those whom it does not."""
    ours = list(csv.DictReader(io.StringIO(command("standings", year, "--format", "csv", *flags))))
    assert scorers(ours, who) == scorers(theirs, who)
    position = {row[who]: int(row["position"]) for row in theirs if row["position"].isdigit()}
    in_our_order = [position[row[who]] for row in ours if row[who] in position]
    assert in_our_order == sorted(in_our_order)


def scorers(rows, who):
    return {row[who]: Decimal(row["points"]) for row in rows if Decimal(row["points"])}


@pytest.mark.parametrize("year", SETTINGS)
def test_every_total_matches(real_seasons, year):
    import_year(real_seasons, year)
    assert_standings(published(real_seasons / f"drivers-{year}.csv"), "driver", year)
    assert_standings(published(real_seasons / f"teams-{year}.csv"), "team", year, "--teams")


@pytest.mark.parametrize("year", [1992, 1993, 1994])
def test_the_drivers_match_after_every_round(real_seasons, year):
    import_year(real_seasons, year)
    rounds = groupby(published(real_seasons / f"standings-by-round-{year}.csv"), lambda row: row["round"])
    tables = {number: list(rows) for number, rows in rounds}
    assert len(tables) == 16
    for number, rows in tables.items():
        assert_standings(rows, "driver", year, "--after", number)


def test_the_race_sheets_match(real_seasons):
    for year in (1994, 1992, 1995, 1993):  # the dates put them in order
        import_year(real_seasons, year)
    for expected in json.loads((real_seasons / "race-sheets.json").read_text("utf-8")):
        flags = ("--round", str(expected["round"]), "--format", "json")
        sheet = json.loads(command("race_sheet", expected["season"], *flags))
        order = expected["pit_order_of_scorers"]
        assert [pit["team"] for pit in sheet["pits"]][: len(order)] == order
        for who in ("driver", "team"):
            balances = {each[who]: each[f"{who}_points"] for each in sheet[f"{who}s"] if each[f"{who}_points"]}
            assert balances == expected[f"{who}_points"]
