from random import Random

import pytest

from rules.championship.grids import VOID_LAP, lap_time, starting_grid
from rules.championship.seating import seat, table_sizes
from tests.rules.championship.builders import RED, A, B, C, D, E, F, rules, season
from tests.support.messages import refused

DICE = {A: [1], B: [2], C: [3], D: [4], E: [5]}


def grid(facts, times=None, rolls=DICE):
    return [placed.id for placed in starting_grid(facts, 2, [A, B, C, D, E], times or {}, rolls)]


def test_the_lowest_time_takes_pole_a_die_splits_ties_and_a_void_lap_starts_last():
    times = {A: VOID_LAP, B: lap_time(20), C: lap_time(20), D: lap_time(15), E: lap_time(99)}
    assert grid(season("A", ""), times) == [D, B, C, E, A]


def test_by_dice_the_lowest_takes_pole():
    assert grid(season("A", "", rules=rules(grid="dice")), {E: lap_time(1)}) == [A, B, C, D, E]


def test_the_standings_reversed_put_a_newcomer_on_pole():
    assert grid(season("BADC", "", rules=rules(grid="standings reversed"))) == [E, C, D, A, B]


def test_last_races_podium_starts_at_the_back_reversed():
    assert grid(season("BADCE", "", rules=rules(grid="dice", back_of_grid="podium"))) == [C, E, D, A, B]


def test_last_races_retirements_start_at_the_back():
    assert grid(season("BDEca", "", rules=rules(grid="dice", back_of_grid="retirees"))) == [B, D, E, A, C]


@pytest.mark.parametrize(
    ("drivers", "most", "sizes"),
    [(16, 6, [6, 5, 5]), (20, 6, [5] * 4), (30, 6, [6] * 5), (56, 10, [10, 10, 9, 9, 9, 9]), (34, None, [34])],
)
def test_tables_are_even_with_the_larger_on_top(drivers, most, sizes):
    assert table_sizes(drivers, most) == sizes


def test_tables_fill_by_the_standings_after_a_first_draw():
    facts, alone = season("FEDCBA", "", rules=rules(table_size=3)), dict.fromkeys(range(1, 7))
    assert seat(facts, 2, alone, Random(1)) == [[F, E, D], [C, B, A]]
    assert seat(facts, 1, alone, Random(1)) != seat(facts, 1, alone, Random(2))


def test_no_table_gets_a_teams_third_car():
    facts = season("FEDCBA", "", rules=rules(table_size=3))
    assert seat(facts, 2, {A: RED, B: RED, C: RED, D: None, E: None, F: None}, Random(1)) == [[F, E, C], [D, B, A]]
    with refused("seating.impossible"):
        seat(facts, 2, dict.fromkeys(range(1, 7), RED), Random(1))
