"""Quick samples of `bench bots` and `bench soak`, and the replay."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.proving import bots
from benchmarks.proving.soak import Marshal, soak
from rules.championship.accidents import AccidentRules, Harm
from rules.championship.terms import OptionalRule, Skill, Status
from rules.engine.race import Roll, run
from rules.engine.sample import sample_field, seeded_race
from rules.engine.saved import save
from rules.formule_de import course
from rules.formule_de.bots import tables
from rules.formule_de.course import course_for
from rules.formule_de.engine import ENGINE
from rules.formule_de.race import FormuleRace
from tests.rules.formule_de.rig import setup
from tests.support.messages import says

pytestmark = pytest.mark.slow

MONZA = ENGINE.tracks()["Monza"]
WEEKEND = setup(
    10, track=MONZA, grid=None, options=OptionalRule, accidents=AccidentRules(), entrants=sample_field(10, points=1)
)


def test_alone_the_best_bot_is_within_two_percent_of_the_solved_lap_which_is_near_the_reference():
    solved = bots.solved_lap(MONZA)
    assert bots.solo_lap(MONZA, 400) == pytest.approx(solved, rel=0.02)
    assert solved == pytest.approx(bots.REFERENCE_MOVES["Monza"], rel=0.1)


def test_the_best_bot_finishes_most_dry_races():
    assert bots.finishing_rate(MONZA, 10) >= 0.8


def test_the_best_bot_beats_bots_that_look_one_move_ahead():
    assert bots.winning_rate(MONZA, 16) >= 0.75


def test_seeded_races_end_keep_the_rules_and_replay_identically():
    report = soak(12, [MONZA])
    assert (report.races, report.faults) == (12, [])


def test_drivers_who_choose_at_random_keep_the_rules_and_roll_for_accidents_at_the_stated_odds():
    rules, harms = AccidentRules(), []
    for seed in range(80):
        rng, marshal = Random(-seed - 1), Marshal()
        race = FormuleRace(setup(10, 1, OptionalRule, accidents=rules, track=MONZA), marshal)

        def anyone(_, race=race, rng=rng):
            step = rng.choice(race.choices())
            assert race.refusal(step) is None
            return step

        outcome = run(race, [anyone] * 10, Random(seed))
        assert marshal.faults == []
        harms += [rules.harm(roll.first_roll, roll.second_roll) for roll in outcome.accidents]
    assert len(harms) > 150
    serious = sum(harm is not Harm.UNHURT for harm in harms) / len(harms)
    assert serious == pytest.approx(0.05, abs=3 * (0.05 * 0.95 / len(harms)) ** 0.5)


def test_bots_use_the_garage_the_pits_and_their_points():
    races = [seeded_race(ENGINE, WEEKEND, seed) for seed in range(6)]
    words = {word for race in races for step in race.history for word in (step if isinstance(step, tuple) else [step])}
    assert {"soft", "high", "pit"} <= words
    cars = [car for race in races for car in race.outcome().cars]
    assert all(car.team_points_spent for car in cars if car.status is not Status.DID_NOT_START)
    assert any(car.driver_points_spent for car in cars)


def test_no_bot_wastes_its_driver_point_on_the_move_off_the_grid():
    race, dice = ENGINE.new_race(WEEKEND), Random(1)
    drivers = ENGINE.bots(race, 1)
    while race.board.turn < 2:
        pending = race.pending
        race.push(dice.randint(1, 20) if isinstance(pending, Roll) else drivers[pending.car](pending))
    assert [car.driver_points for car in race.board.cars] == [1] * 10


def test_one_seed_gives_one_race_whatever_was_raced_before():
    weekend = replace(WEEKEND, entrants=sample_field(10, list(Skill), points=1), overrides={"laps": "2"})

    def afresh(seeds):
        course_for.cache_clear()
        course._in_use.clear()
        return {seed: tuple(seeded_race(ENGINE, weekend, seed).history) for seed in seeds}

    first = afresh(range(12))
    tables._cache.clear()
    assert afresh(reversed(range(12))) == first
    assert len(set(first.values())) == 12


def test_a_replay_shows_the_race_as_it_was_run():
    race = seeded_race(ENGINE, WEEKEND, 1)
    results, replay = race.outcome().cars, ENGINE.replay(save(race))
    assert [view.car for view in replay.frames[0].cars] == list(range(10))
    assert replay.lap_chart[0] == tuple(car.car for car in sorted(results, key=lambda car: car.grid))
    assert replay.lap_chart[3] == tuple(car.car for car in results if car.place)
    assert replay.frames[-1].order == tuple(car.car for car in results)
    lines = [line for frame in replay.frames for line in frame.commentary]
    assert says(lines, "formule_de.event.win", car=f"Car {results[0].car + 1}")
    assert says(replay.build_up, "formule_de.event.pole", car=f"Car {replay.lap_chart[0][0] + 1}")
    for view in (view for frame in replay.frames for view in frame.cars):
        assert all(0 <= view.panel[part] <= limit for part, limit in replay.panel_limits.items())


def test_a_race_under_way_is_shown_as_far_as_it_has_got():
    saved = save(seeded_race(ENGINE, WEEKEND, 1))
    whole, part = ENGINE.replay(saved), ENGINE.replay(replace(saved, steps=saved.steps[:-200]))
    assert 0 < len(part.frames) < len(whole.frames)
    assert part.frames == whole.frames[: len(part.frames)]


def test_packed_tables_drive_the_same_race_without_being_solved_again(monkeypatch):
    weekend = replace(WEEKEND, entrants=sample_field(3, list(Skill)), overrides={"laps": "1"})
    race = seeded_race(ENGINE, weekend, 1)
    size = tables._cache.currsize
    tables.pack_tables(race.board.course)
    assert tables._cache.currsize < size
    monkeypatch.delattr(tables, "_solve")
    assert seeded_race(ENGINE, weekend, 1).history == race.history
