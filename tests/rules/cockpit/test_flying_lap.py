import pytest

from rules.championship.terms import Skill
from rules.cockpit.engine import F1_ENGINE
from rules.cockpit.qualifying import Lap
from rules.cockpit.race import CockpitRace
from rules.engine.race import Decision
from rules.errors import IllegalError
from tests.rules.cockpit.exhaustive import fewest_moves
from tests.rules.cockpit.rig import EAST, NORTH_EAST, SOUTH_EAST, play, raced, setup, square
from tests.support.messages import refused

ONE_LAP = {"race.laps": "1"}


def approaching(gear, column=24):
    race = CockpitRace(setup())
    play(race, square(race, column, 6))
    race.session.gear = gear
    return race


def counts(race):
    """Takes the car round to the line and over it, which is one more move in 1st."""
    race.session.square, race.session.gear, race.session.heading = square(race, 24, 6), 1, EAST
    return play(race, (1, EAST, 0)).qualified[0].lap


def test_the_recorder_counts_6th_5th_4th_and_5th_as_four_movements():
    race = play(approaching(6, column=4), (6, EAST, 0), (6, EAST, 0), (5, EAST, 0), (4, EAST, 0), (5, EAST, 0))
    assert counts(race) == Lap(4 + 1, sixth=1, fifth=2)


def test_gravel_costs_a_movement_for_pm_and_one_to_get_back_on_the_track():
    race = play(approaching(4), (4, EAST, 0), (4, SOUTH_EAST, 0), NORTH_EAST)
    assert (race.session.square, race.session.gear) == (square(race, 34, 8), 0)
    assert counts(race) == Lap(2 + 2 + 1, gravel=1)


def test_a_skid_costs_a_movement_for_pm_and_one_to_turn_round():
    race = play(approaching(2), (2, EAST, 0), (1, SOUTH_EAST, 0), (1, EAST, 0), (2, EAST, 0), (3, EAST, 0), EAST)
    assert counts(race) == Lap(5 + 2 + 1, skids=1)


def test_each_use_of_the_brakes_is_a_movement_and_a_fourth_is_forbidden():
    race = play(approaching(3), *[(3, EAST, 1)] * 3)
    with refused("cockpit.session_brakes", IllegalError):
        race.play((3, EAST, 1))
    assert counts(race) == Lap(3 + 3 + 1, brakes=3)


def test_a_session_starts_between_the_qualifying_line_and_the_finish_line():
    race = CockpitRace(setup())
    assert square(race, 2, 4) in race.choices()
    with refused("cockpit.not_on_run_up", IllegalError):
        race.play(square(race, 30, 6))


@pytest.mark.parametrize("sessions", [1, 2])
def test_each_driver_runs_as_many_sessions_as_the_table_says(sessions):
    finished = raced(setup(3, overrides=ONE_LAP | {"qualifying.sessions": str(sessions)}), 1)
    race, placed = CockpitRace(finished.setup), []
    for step in finished.history:
        if isinstance(race.pending, Decision) and race.pending.kind == "place":
            placed.append(race.pending.car)
        race.play(step)
    assert placed == [0, 1, 2] * sessions
    assert [car.index for car in race.grid] == [place.driver for place in race.qualified]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "moves"), [("Lagoa Serena", 20), ("Serra do Vento", 26), ("Porto das Gaivotas", 22)])
def test_an_aces_lap_is_the_optimum_found_by_exhaustive_search(name, moves):
    text = F1_ENGINE.tracks()[name]
    race = raced(setup(track=text, skills=[Skill.ACE], overrides=ONE_LAP), 1)
    assert race.qualified[0].lap.moves == fewest_moves(text) == moves
