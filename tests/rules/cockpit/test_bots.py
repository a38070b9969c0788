from collections import Counter
from random import Random

import pytest

from rules.championship.terms import Skill, Status
from rules.cockpit.car import EventKind
from rules.cockpit.engine import F1_ENGINE
from rules.cockpit.race import CockpitRace
from rules.engine.race import run
from tests.rules.cockpit.rig import OVAL, play, raced, setup, under_way

pytestmark = pytest.mark.slow

SERRA = F1_ENGINE.tracks()["Serra do Vento"]


def happened(race, kind):
    return [event.detail for event in race.track.events if event.kind is kind]


@pytest.mark.parametrize(("removed", "tyres"), [((1, 1), "biscoito"), ((12, 11), "slick")])
def test_a_bot_chooses_tyres_by_the_forecast(removed, tyres):
    race = play(CockpitRace(setup(skills=[Skill.ACE], grid=(0,))), *removed)
    chosen = Counter(F1_ENGINE.bots(race, seed)[0](race.pending) for seed in range(50))
    assert chosen[tyres] >= 44


def test_a_bot_steers_round_a_car_that_stands_on_its_line():
    alone = under_way((28, 6, 5))
    gear, heading, _ = F1_ENGINE.bots(alone, 1)[0](alone.pending)
    on_the_line = alone.board.hexes[alone.track.runs[alone.cars[0].square][heading][gear].end]
    race = under_way((28, 6, 5), (*on_the_line, 0))
    race.play(F1_ENGINE.bots(race, 1)[0](race.pending))
    assert not happened(race, EventKind.COLLISION) + happened(race, EventKind.GRAVEL)


@pytest.mark.parametrize(
    ("pins", "lap", "repaired"),
    [((0, 0, 0, 0), 5, set()), ((0, 8, 0, 0), 2, {"slick"}), ((0, 8, 0, 0), 6, set()), ((7, 0, 4, 0), 2, {"spoiler"})],
)
def test_a_bot_stops_only_when_it_pays(pins, lap, repaired):
    race = under_way((28, 6, 3), crossings=lap)
    race.cars[0].panel.pins[:] = pins
    race.track.set_limiter(race.cars[0])
    outcome = run(race, F1_ENGINE.bots(race, 3), Random(3))
    assert outcome.cars[0].status is Status.FINISHED
    assert repaired <= set(happened(race, EventKind.REPAIRED))
    assert bool(happened(race, EventKind.PIT_STOP)) == bool(repaired)


def test_better_bots_finish_higher():
    skills, places = list(Skill) * 2, Counter()
    for seed in range(30):
        for place, car in enumerate(raced(setup(track=SERRA, skills=skills, qualifying=False), seed).outcome().cars):
            places[skills[car.car]] += place
    assert places[Skill.ACE] < places[Skill.CLUB] < places[Skill.ROOKIE]


def test_a_race_between_equals_is_no_procession_from_pole():
    races = [raced(setup(track=SERRA, skills=[Skill.ACE] * 6), seed) for seed in range(40)]
    winners = Counter(race.outcome().cars[0].grid for race in races)
    assert winners[1] < 20
    assert len(winners) >= 5


def test_bots_do_not_deadlock_where_the_track_is_one_square_wide_and_oily():
    rows = OVAL.splitlines()
    rows[0], rows[2] = (row[:20] + " " * 20 + row[40:] for row in (rows[0], rows[2]))
    for seed in range(10):
        outcome = raced(setup(6, track="\n".join(rows)), seed).outcome()
        assert Status.NOT_CLASSIFIED not in {car.status for car in outcome.cars}
