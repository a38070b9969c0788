import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from league.models import League, Season
from league.services import accidents, entries, roster
from rules.championship.facts import Opening
from rules.championship.terms import Session
from tests.support.club import Club
from tests.support.messages import says

CLUB = ("--league", "club", "--season", "2026")


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_standings_in_each_format(club):
    roster.rename(club["Ada"], "[bold]Ada", actor=None)
    club.set(multipliers="2:0.5")
    club.run(1, "[bold]Ada Bo")
    club.run(2, "Cy Di Ed [bold]Ada")
    assert "[bold]Ada  Red    11.5" in run("standings", *CLUB)
    first = next(csv.DictReader(io.StringIO(run("standings", *CLUB, "--format", "csv", "--after", "1"))))
    assert (first["position"], first["driver"], first["points"]) == ("1", "[bold]Ada", "10")
    first = json.loads(run("standings", *CLUB, "--teams", "--format", "json"))[0]
    assert (first["team"], first["points"]) == ("Red", 17.5)


def test_the_race_sheet_in_each_format(club):
    entries.set_opening(club.season, club["Cy"], Opening(last_year=55), actor=None)
    club.run(1, "Cy Ada Ed Gus", "Bo")
    accidents.record_accident(club.race(1), club["Bo"], Session.RACE, (1, 20), actor=None)
    sheet = json.loads(run("race_sheet", *CLUB, "--format", "json"))
    assert [(pit["pit"], pit["team"]) for pit in sheet["pits"]] == list(enumerate(["Blue", "Red", "Green", "Gold"], 1))
    drivers = {each["driver"]: (each["driver_points"], each["may_start"]) for each in sheet["drivers"]}
    assert (drivers["Cy"], drivers["Bo"]) == ((2, True), (0, False))
    assert "Injured in round 1: misses this race" in run("race_sheet", *CLUB)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("standings", "--league", "none", "--season", "1"), "no league “none”"),
        (("standings", "--league", "club", "--season", "1"), "It has: 2026"),
        (("standings", *CLUB, "--after", "9"), "no round 9"),
        (("race_sheet", *CLUB, "--round", "17"), "max_races"),
        (("export", *CLUB, "--output", "season.pdf"), "must end in"),
        (("export", *CLUB, "--output", "no/such/folder.csv"), "cannot be written"),
        (("new_season", *CLUB), "already has a season"),
        (("new_season", "--league", "new", "--season", "1", "--rounds", "17"), "max_races"),
        (("new_season", "--league", "a b", "--season", "1"), "cannot be used in an address"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(club, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)
    assert (League.objects.count(), Season.objects.count()) == (1, 1)


def test_export_writes_the_file(club, tmp_path):
    club.run(1, "Ada")
    run("export", *CLUB, "--output", tmp_path / "Results.CSV")
    assert [file.name for file in tmp_path.iterdir()] == ["Results.CSV"]
    assert "Ada,Red" in (tmp_path / "Results.CSV").read_text()


def described(league, slug):
    season = Season.objects.get(league__slug=league, slug=slug)
    field = season.entries.order_by("pk").values_list("driver__name", "team__name", "driver__skill")
    return list(field), list(season.rounds.order_by("number").values_list("circuit", flat=True))


@pytest.mark.parametrize(("game", "cars"), [("formule-de", 10), ("cockpit-f1", 6)])
def test_the_same_arguments_give_the_same_sample_season(db, game, cars):
    for league in ("a", "b"):
        run("new_season", "--league", league, "--season", "1", "--game", game, "--sample-field")
    field, circuits = described("a", "1")
    assert (len(field), len(circuits)) == (cars, 16)
    assert described("b", "1") == (field, circuits)


def test_a_new_season_carries_the_field_but_for_ended_careers(club):
    club.run(1, "Bo", "Ada")
    accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (1, 1), actor=None)
    run("new_season", "--league", "club", "--season", "2027", "--rounds", "3")
    field, circuits = described("club", "2027")
    assert ([driver for driver, *_ in field], len(circuits)) == (["Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], 3)


@pytest.mark.parametrize("is_public", [True, False])
def test_a_new_league_is_private_where_another_is_and_the_command_says_which(db, worded, is_public):
    Club(is_public=is_public)
    run("new_season", "--league", "new", "--season", "1")
    assert League.objects.get(slug="new").is_public == is_public
    assert says(worded, "league.made_public" if is_public else "league.made_private", slug="new")
