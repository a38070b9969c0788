"""PITWALL_RACES=5000 runs the full check; the default is a quick sample."""

import os
from collections import Counter
from math import sqrt

import pytest

from rules.championship.terms import Game, Skill, Status
from rules.cockpit.car import EventKind
from rules.cockpit.engine import F1_ENGINE
from rules.cockpit.race import CockpitRace
from tests.rules.cockpit.rig import raced, setup

pytestmark = pytest.mark.slow

RACES = int(os.environ.get("PITWALL_RACES", "45"))
BOARDS = list(F1_ENGINE.tracks().values())


def within_sampling_error(hits, misses, chance):
    trials = hits + misses
    print(f"{hits} of {trials} = {hits / trials:.4f}, against {chance:.4f}")
    return abs(hits / trials - chance) < 3 * sqrt(chance * (1 - chance) / trials)


def test_every_race_ends_with_no_square_shared_replays_identically_and_rolls_fair_dice():
    events = Counter()
    for seed in range(RACES):
        game = Game.COCKPIT_F3 if seed % 5 == 4 else Game.COCKPIT_F1
        race = raced(setup(game=game, track=BOARDS[seed % 3], skills=list(Skill) * 2, qualifying=seed % 2 == 0), seed)
        assert {car.status for car in race.outcome().cars} <= {Status.FINISHED, Status.RETIRED}
        again = CockpitRace(race.setup)
        for step in race.history:
            again.play(step)
            assert len({car.square for car in again.track.running}) == len(again.track.running)
        assert (again.outcome(), again.track.events) == (race.outcome(), race.track.events)
        events.update(event.kind for event in race.track.events)
    assert within_sampling_error(events[EventKind.GREEN_LIGHT], events[EventKind.LATE_START], 26 / 36)
    assert within_sampling_error(events[EventKind.SIGNAL], events[EventKind.NO_SIGNAL], 30 / 36)
