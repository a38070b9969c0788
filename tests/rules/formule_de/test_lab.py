"""The rule lab's races and arithmetic."""

from random import Random

import pytest

from rules.championship.terms import OptionalRule
from rules.formule_de.lab import Counts, SeedRaces, effects, run_seed
from tests.rules.formule_de.rig import TRACK, setup

RACE = Counts(moves=480, laps=30, starters=10, retirements=0, serious_accidents=0, takers=0, half=5, wins_by_half=0)
SHORT_DRY_RACE = setup(10, track=TRACK.replace("rain: 1-5\nvariable: 6-10", "rain: never"), overrides={"laps": "1"})


@pytest.mark.parametrize("rule", sorted(set(OptionalRule) - {OptionalRule.VEHICLE_INERTIA}))
def test_in_the_third_race_exactly_half_of_the_field_takes_the_option(rule):
    trio = run_seed(SHORT_DRY_RACE, rule, 1)
    assert (trio.split.takers, trio.split.half) == (5, 5)
    assert trio.without.laps == 10 - trio.without.retirements


def test_a_rule_that_never_comes_into_play_changes_nothing():
    trio = run_seed(setup(1, overrides={"laps": "1", "engine_trigger": "21"}), OptionalRule.VEHICLE_INERTIA, 1)
    assert trio.without == trio.voted_in
    assert [effect.change.value for effect in effects([trio], OptionalRule.VEHICLE_INERTIA)] == [0, 0, 0]


def test_the_margin_of_a_change_covers_the_truth_about_19_times_in_20():
    dice, covered = Random(1), 0
    for _ in range(200):
        seeds = []
        for _ in range(100):
            shared = dice.randrange(5)
            without = RACE._replace(retirements=shared + (dice.random() < 0.2))
            seeds.append(SeedRaces(without, RACE._replace(retirements=shared + (dice.random() < 0.5)), RACE))
        change = effects(seeds, OptionalRule.HIGH_WING)[1].change
        covered += abs(change.value - 0.3) <= change.margin
    assert 182 <= covered <= 197


def test_something_never_seen_still_has_a_margin():
    accidents = effects([SeedRaces(RACE, RACE, RACE)] * 100, OptionalRule.HIGH_WING)[2]
    assert (accidents.voted_in.value, accidents.voted_in.margin) == (0, 3)
