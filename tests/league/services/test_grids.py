from random import Random

import pytest

from league.errors import ConflictError
from league.selectors.grids import VOID, grid_of
from league.services import accidents, grids, undo
from rules.championship.terms import Game, Session
from rules.cockpit.qualifying import Lap
from tests.support.club import Club
from tests.support.messages import refused, says

FIELD = {"Red": ["Ada", "Bo"], "Blue": ["Cy", "Di"]}


@pytest.fixture
def club(db):
    return Club(field=FIELD, rounds=2)


@pytest.fixture
def cockpit(db):
    return Club(field=FIELD, rounds=2, game=Game.COCKPIT_F1)


def enter(service, club, number=1, **values):
    service(club.race(number), {club[name]: value for name, value in values.items()}, actor=None)


def kept(club, number=1):
    return dict(club.race(number).seats.exclude(grid=None).values_list("driver__name", "grid"))


def waiting(club):
    return sorted(line.car.driver.name for line in grid_of(club.race(1)).waiting)


def test_the_lowest_score_takes_pole_and_a_void_lap_starts_last(club):
    enter(grids.record_times, club, Ada=VOID, Bo=24, Cy=22, Di=30)
    assert kept(club) == {"Cy": 1, "Bo": 2, "Di": 3, "Ada": 4}


def test_tied_scores_roll_until_they_are_split(club):
    enter(grids.record_times, club, Ada=22, Bo=22, Cy=21, Di=30)
    enter(grids.type_grid_rolls, club, Ada=7, Bo=7)
    assert (kept(club), waiting(club)) == ({}, ["Ada", "Bo"])
    enter(grids.type_grid_rolls, club, Ada=12, Bo=3)
    assert kept(club) == {"Cy": 1, "Bo": 2, "Ada": 3, "Di": 4}
    assert says(grid_of(club.race(1)).lines[1].reason, "dice.then", earlier=7, roll=3)


def test_a_corrected_score_swaps_two_slots_and_can_be_undone(club):
    enter(grids.record_times, club, Ada=21, Bo=22, Cy=23, Di=24)
    enter(grids.record_times, club, Bo=20)
    assert kept(club)["Bo"] == 1
    undo.undo(club.last_change, actor=None)
    assert kept(club) == {"Ada": 1, "Bo": 2, "Cy": 3, "Di": 4}


def test_a_qualifying_accident_voids_the_lap_and_an_injury_takes_the_car_out(club):
    accidents.record_accident(club.race(1), club["Ada"], Session.QUALIFYING, (5, None), actor=None)
    accidents.record_accident(club.race(1), club["Bo"], Session.QUALIFYING, (1, 5), actor=None)
    enter(grids.record_times, club, Cy=23, Di=24)
    assert kept(club) == {"Cy": 1, "Di": 2, "Ada": 3}


def test_without_times_the_lowest_d20_takes_pole(club):
    enter(grids.type_grid_rolls, club, Ada=20, Bo=1, Cy=9, Di=8)
    assert kept(club) == {"Bo": 1, "Di": 2, "Cy": 3, "Ada": 4}
    with refused("grid.no_roll_due", ConflictError):
        enter(grids.type_grid_rolls, club, Ada=2)


def test_a_seed_gives_the_same_grid_again(club):
    club.set(grid="dice")
    grids.roll_grid(club.race(1), actor=None, dice=Random(4))
    first = kept(club)
    grids.clear_grid(club.race(1), actor=None)
    assert kept(club) == {}
    grids.roll_grid(club.race(1), actor=None, dice=Random(4))
    assert kept(club) == first
    assert sorted(first.values()) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("settings", "retired", "back"),
    [
        ({"grid": "standings_reversed"}, "", ["Di", "Cy", "Bo", "Ada"]),
        ({"grid": "dice", "back_of_grid": "podium"}, "", ["Di", "Cy", "Bo", "Ada"]),
        ({"grid": "dice", "back_of_grid": "retirees"}, "Di", ["Di"]),
    ],
)
def test_house_rules_order_the_back_of_the_grid(club, settings, retired, back):
    club.set(**settings)
    club.run(1, "Ada Bo Cy" if retired else "Ada Bo Cy Di", retired)
    grids.roll_grid(club.race(2), actor=None, dice=Random(1))
    slots = kept(club, 2)
    assert sorted(slots, key=slots.get)[-len(back) :] == back


def test_a_grid_can_be_set_by_hand_with_those_left_out_behind(club):
    enter(grids.set_grid, club, Di=1, Cy=2, Bo=3)
    assert kept(club) == {"Di": 1, "Cy": 2, "Bo": 3, "Ada": 4}


@pytest.mark.parametrize(
    ("service", "values", "message", "field"),
    [
        (grids.type_grid_rolls, {"Bo": 21}, "die.out_of_range", "roll"),
        (grids.record_times, {"Bo": 0}, "grid.score_out_of_range", "time"),
        (grids.record_times, {"Bo": [Lap(26)]}, "grid.takes_score", "time"),
        (grids.set_grid, {"Ada": 1, "Bo": 1}, "grid.slot_shared", "slot"),
    ],
)
def test_a_bad_value_names_its_field_and_writes_nothing(club, service, values, message, field):
    with refused(message) as refusal:
        enter(service, club, **values)
    assert refusal.value.field == f"{field}_{club['Bo'].pk}"
    assert not club.race(1).seats.exists()


def test_cockpit_ranks_the_better_session_then_the_tie_breaks_then_the_higher_d6(cockpit):
    laps = {"Ada": [Lap(30), Lap(26, gravel=1)], "Bo": [Lap(26)], "Cy": [Lap(28)], "Di": [Lap(28)]}
    enter(grids.record_times, cockpit, **laps)
    with refused("die.out_of_range"):
        enter(grids.type_grid_rolls, cockpit, Cy=7)
    enter(grids.type_grid_rolls, cockpit, Cy=2, Di=5)
    assert kept(cockpit) == {"Bo": 1, "Ada": 2, "Di": 3, "Cy": 4}
    assert says(grid_of(cockpit.race(1)).lines[0].reason, "grid.moves", count=26)


def test_cockpits_die_names_the_slot_with_re_rolls_and_empty_slots(cockpit):
    enter(grids.type_grid_rolls, cockpit, Di=6, Ada=6, Bo=2, Cy=3)
    enter(grids.type_grid_rolls, cockpit, Ada=2)
    assert waiting(cockpit) == ["Ada"]
    enter(grids.type_grid_rolls, cockpit, Ada=5)
    assert kept(cockpit) == {"Bo": 2, "Cy": 3, "Ada": 5, "Di": 6}


def test_the_server_draws_cockpit_slots_for_more_cars_than_the_die_has_sides(db):
    club = Club(game=Game.COCKPIT_F3)
    grids.roll_grid(club.race(1), actor=None, dice=Random(1))
    assert sorted(kept(club).values()) == list(range(1, 9))


def test_in_cockpits_draw_those_who_are_sent_back_take_the_last_of_the_slots_drawn(db):
    club = Club(field={"Red": ["Ada", "Bo"], "Blue": ["Cy"]}, game=Game.COCKPIT_F1)
    club.set(grid="dice", back_of_grid="retirees")
    race = club.race(2)
    club.run(1, "Bo Cy", "Ada")
    grids.type_grid_rolls(race, {club["Ada"]: 1, club["Bo"]: 6, club["Cy"]: 3}, actor=None)
    assert dict(race.seats.values_list("driver__name", "grid")) == {"Cy": 1, "Bo": 3, "Ada": 6}
