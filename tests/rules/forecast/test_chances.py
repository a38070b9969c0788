from dataclasses import replace

import numpy as np
import pytest

from rules.championship.accidents import Harm
from rules.championship.facts import Car, Entry
from rules.championship.terms import Role, Status
from rules.forecast.chances import SeasonSimulator, title_chances
from rules.forecast.field import MAX_FIELD, as_it_stood, expected_drivers, fits
from rules.forecast.pace import estimate
from tests.rules.championship.test_clinching import hurt, left_of, season_of

CLOSE = ["123456", "214365", "341256", "432165"]


def chances(season, rounds, last_season=None, seed=0):
    return title_chances(season, last_season, left_of(season, rounds), 4000, seed)


def field_of(season):
    return expected_drivers(season, [entry.driver for entry in season.entries])


def test_the_same_seed_gives_the_same_chances_and_another_gives_others():
    season = season_of(*CLOSE)
    assert chances(season, 4) == chances(season, 4) != chances(season, 4, seed=-1)


def test_chances_add_up_to_one_title_but_for_those_shared():
    found = chances(season_of(*CLOSE), 6)
    assert sum(found.drivers.values()) == pytest.approx(1, abs=0.03)
    assert sum(found.teams.values()) == pytest.approx(1, abs=0.03)


def test_before_any_race_everyone_has_the_same_chance():
    assert list(chances(season_of(), 8).drivers.values()) == pytest.approx([1 / 6] * 6, abs=0.03)


def test_only_arithmetic_gives_a_certainty():
    runaway = season_of(*["123456"] * 8)
    assert (chances(runaway, 8).drivers[1] < 1, chances(runaway, 8).drivers[6]) == (True, 0.0001)
    assert chances(runaway, 3).drivers == {1: 1, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0}


def test_one_win_does_not_make_a_driver_odds_on():
    assert chances(season_of("123456"), 15).drivers[1] < 0.5


def test_a_shared_title_is_certain_for_both():
    assert chances(season_of("12", "21"), 0).drivers == {1: 1, 2: 1, 3: 0, 4: 0, 5: 0, 6: 0}


def test_a_known_injury_lowers_the_chance():
    fit = chances(season_of(*CLOSE), 2).drivers[1]
    assert chances(hurt(season_of(*CLOSE), 1, Harm.INJURED), 2).drivers[1] < fit - 0.1


def test_last_season_counts_before_this_one_has_begun():
    assert chances(season_of(), 8, last_season=season_of(*["561234"] * 6)).drivers[5] > 0.4


def test_a_new_driver_is_judged_by_the_team_mate():
    season = season_of(*["124"] * 4)
    pace = estimate(season, None, field_of(season)).pace
    assert pace[2] > pace[4] + 0.5


def test_more_races_leave_less_doubt():
    few, many = season_of(*CLOSE), season_of(*CLOSE * 4)
    doubt = [np.linalg.norm(np.diff(estimate(s, None, field_of(s)).doubt, axis=0)) for s in (few, many)]
    assert doubt[1] < doubt[0]


def test_a_driver_who_often_retires_is_expected_to_again():
    season = season_of(*["12345"] * 6)
    for round_ in season.rounds:
        round_.races[0].cars.append(Car(6, 3, Status.RETIRED))
    rates = estimate(season, None, field_of(season)).draw(2000, np.random.default_rng(0))[1].mean(axis=0)
    assert rates[5] > 0.5 > 0.1 > rates[0]


def test_a_driver_who_has_stopped_coming_is_not_expected_unless_it_was_an_injury():
    gone = field_of(season_of("12", *["1"] * 8))[1]
    assert gone.present < gone.absent / 3
    injured = hurt(season_of("12"), 2, Harm.INJURED)
    injured.rounds += season_of("1", "1").rounds[1:]
    assert field_of(injured)[1] == field_of(season_of("12"))[1]


def test_a_team_never_races_more_cars_than_it_may_and_guests_stay_home():
    season = season_of(*CLOSE)
    season.entries = [*season.entries, Entry(7, 1), Entry(8, 1, Role.GUEST)]
    simulation = SeasonSimulator(season, None, left_of(season, 1))
    [(drawn, _)] = simulation.play(500, np.random.default_rng(0))
    assert 8 not in [each.driver for each in simulation.field]
    assert drawn.started[:, [each.team == 1 for each in simulation.field]].sum(axis=1).max() == 2


def test_an_earlier_moment_knows_nothing_of_what_came_later():
    then = as_it_stood(season_of("12", "21", "345"), 2)
    assert [each.played for each in then.rounds] == [True, True, False]
    assert [entry.driver for entry in then.entries] == [1, 2]


def test_a_season_past_the_limit_does_not_fit():
    entries = [Entry(driver, None) for driver in range(1, MAX_FIELD + 2)]
    assert fits(replace(season_of(), entries=entries[:-1]))
    assert not fits(replace(season_of(), entries=entries))
