from rules.championship.pits import pit_order
from rules.messages import Ordinal
from tests.rules.championship.builders import BLUE, GOLD, GREEN, RED, season
from tests.support.messages import says

TEAMS = [BLUE, GOLD, GREEN, RED]


def order(facts, number, last_year=None, rolls=None):
    return pit_order(facts, number, TEAMS, last_year or {}, rolls or {})


def test_pit_one_goes_to_the_leader_before_the_round():
    pits = order(season("EAGC", "CD"), 2)
    assert [(pit.number, pit.team) for pit in pits] == [(1, GREEN), (2, RED), (3, GOLD), (4, BLUE)]
    assert says(pits[0].reason, "pit.standing", rank=Ordinal(1), count=10)


def test_teams_on_no_points_are_split_by_countback():
    assert [pit.team for pit in order(season("A.....GCE", ""), 2)] == [RED, GOLD, BLUE, GREEN]


def test_level_teams_follow_last_season_and_then_the_die():
    pits = order(season("Aceg", ""), 2, {GREEN: 1, RED: 2}, {BLUE: [3], GOLD: [4]})
    assert [pit.team for pit in pits] == [RED, GREEN, GOLD, BLUE]
    assert says(pits[1].reason, "pit.standing", rank=Ordinal(2), count=0)
    assert says(pits[1].reason, "pit.last_season", rank=Ordinal(1))


def test_round_one_follows_last_season_with_new_teams_nearest_the_exit():
    pits = order(season(""), 1, {RED: 1, GOLD: 5})
    assert [(pit.team, pit.settled) for pit in pits] == [(RED, True), (GOLD, True), (BLUE, False), (GREEN, False)]


def test_until_rolled_teams_are_only_listed():
    assert [pit.team for pit in order(season(""), 1) if says(pit.reason, "dice.to_be_rolled")] == TEAMS


def test_the_highest_roll_gets_pit_one_and_ties_roll_again():
    rolls = {RED: [20], BLUE: [7], GREEN: [7], GOLD: [1]}
    assert [pit.team for pit in order(season(""), 1, rolls=rolls) if pit.must_roll] == [BLUE, GREEN]
    pits = order(season(""), 1, rolls=rolls | {BLUE: [7, 2], GREEN: [7, 20]})
    assert [pit.team for pit in pits] == [RED, GREEN, BLUE, GOLD]
    assert says(pits[1].reason, "dice.then", earlier=7, roll=20)
