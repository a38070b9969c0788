import json
from dataclasses import asdict

import pytest

from league.models import Accident, Change, League, Race, Spend
from league.selectors.seasons import seasons_in_order
from league.selectors.sheets import race_sheet
from races.demo import RECORDINGS, create_demo
from races.models import SimulatedRace
from rules.engine.saved import loads, restore
from rules.games import engine_for
from tests.support.messages import says

pytestmark = pytest.mark.slow


def recordings():
    return [json.loads(file.read_text(encoding="utf-8")) for file in RECORDINGS.iterdir()]


def test_each_recorded_outcome_is_what_its_saved_race_gives():
    for recording in recordings():
        saved = loads(json.dumps(recording["saved"]))
        outcome = restore(saved, engine_for(saved.setup.game)).outcome()
        assert json.loads(json.dumps(asdict(outcome))) == recording["outcome"]


def test_the_demo_is_a_league_in_its_third_season_with_a_story_and_a_cockpit_league(db, client):
    create_demo()
    seasons = seasons_in_order(League.objects.get(slug="demo"))
    assert [season.closed for season in seasons] == [True, True, False]
    assert Spend.objects.filter(kind="driver").exists()
    assert Accident.objects.filter(harm="injured").count() == 2
    assert Accident.objects.get(harm="career_over").driver.successor.results.exists()
    sheet = race_sheet(seasons[-1])
    assert (sum(says(car.reason, "ban.injured") for car in sheet.everyone), sheet.conflicts) == (1, [])
    assert League.objects.get(slug="demo-cockpit").seasons.get().game == "cockpit-f1"

    assert set(Race.objects.values_list("source", flat=True)) == {"simulated", ""}
    # A race that is not among the recordings was solved and run afresh, which is slow: record the demo again.
    recorded = [recording["saved"] for recording in recordings()]
    assert [json.loads(race.saved) in recorded for race in SimulatedRace.objects.all()] == [True] * len(recorded)
    for race in (SimulatedRace.objects.first(), Accident.objects.get(harm="career_over").race.simulated):
        assert "Lap chart" in client.get(race.get_absolute_url()).text

    changes = Change.objects.count()
    create_demo()
    assert Change.objects.count() == changes
