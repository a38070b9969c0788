from fractions import Fraction

import pytest

from rules.championship.facts import Entry
from rules.championship.points import parse_points
from rules.championship.scoring import classify
from rules.championship.terms import Role, Status
from rules.errors import MalformedError
from rules.numbers import format_points
from tests.rules.championship.builders import BLUE, GREEN, RED, A, B, C, D, E, F, car, cars, line, points, rules, season


def test_the_first_six_finishers_score_for_driver_and_team():
    assert points(season("ABCDEFGH")) == {A: 10, B: 6, C: 4, D: 3, E: 2, F: 1, RED: 16, BLUE: 7, GREEN: 3}


def test_if_four_finish_fifth_and_sixth_pay_nothing():
    assert points(season("ABCDef")).keys() == {A, B, C, D, RED, BLUE}


def test_a_numbered_place_scores_despite_a_retirement_reason():
    assert points(season([car(A, 1, reason="Engine")]))[A] == 10


def test_a_skipped_place_stays_empty():
    assert points(season("A.C"))[C] == 4


def test_those_behind_a_disqualification_move_up():
    assert points(season([car(A, 1, disqualified=True), car(C, 2)])) == {C: 10, BLUE: 10}


def test_a_late_place_penalty_hands_on_the_win():
    facts = season([car(A, 1, places_dropped=2), car(C, 2), car(E, 3)])
    assert [points(facts)[driver] for driver in (C, E, A)] == [10, 6, 4]
    assert (line(facts, BLUE).wins, line(facts, RED).wins) == (1, 0)


def test_two_penalties_each_cost_their_places():
    assert classify([car(A, 1, places_dropped=1), car(B, 2, places_dropped=1), car(C, 3)]) == {C: 1, A: 2, B: 3}


def test_a_penalty_stops_at_the_last_finisher():
    assert classify([car(A, 1, places_dropped=9), *cars(".Bc")]) == {B: 1, A: 2}


def test_the_old_team_keeps_what_was_won_for_it():
    assert points(season([car(A, 1)], [car(A, 2, team=BLUE)])) == {A: 16, RED: 10, BLUE: 6}


def test_fractions_are_exact():
    facts = season(*["A"] * 3, rules=rules(points="1", multipliers="1:0.1; 2:0.1; 3:0.1"))
    assert (points(facts)[A], format_points(points(facts)[A])) == (Fraction(3, 10), "0.3")


@pytest.mark.parametrize(
    ("text", "value"), [("4,5", Fraction(9, 2)), (" −3 ", -3), ("10.0", 10), (".5", Fraction(1, 2))]
)
def test_points_are_read_as_typed(text, value):
    assert parse_points(text) == value


@pytest.mark.parametrize("text", ["", "nan", "1e9", "1/3", "0.0001", "1234567", "٣"])
def test_anything_else_is_not_points(text):
    with pytest.raises(MalformedError):
        parse_points(text)


@pytest.mark.parametrize(("order", "winner"), [("ABC", 10), ("ABCDe", 10), ("ABCDef", 11), ("ABCDEFGH", 12)])
def test_points_by_number_of_starters(order, winner):
    house = rules(points_by_starters="5: 10-6-3-1, 6: 11-7-4-2, 7: 12-8-5-2-1")
    assert points(season(order, rules=house))[A] == winner


def test_a_non_starter_does_not_swell_the_field():
    field = [*cars("AB"), car(C, status=Status.DID_NOT_START)]
    assert points(season(field, rules=rules(points_by_starters="2:5; 3:9")))[A] == 5


def test_pole_pays_unless_disqualified():
    house = rules(pole_points=1, multipliers="1:2")
    assert points(season([car(A, grid=1)], [car(A, 1, grid=1, disqualified=True)], rules=house)) == {A: 2, RED: 2}


def test_retirements_can_be_placed_without_scoring():
    facts = season("Acd", rules=rules(retirements="by_dropout"))
    assert (line(facts, D).form.places, line(facts, C).form.places, points(facts).keys()) == ([2], [3], {A, RED})


def test_retirements_can_score_by_distance():
    house = rules(retirements="by_distance", retirements_score="yes")
    scored = points(season([car(A, 1), car(C, laps=2, out_order=1), car(E, laps=1, out_order=2)], rules=house))
    assert (scored[C], scored[E]) == (6, 4)


def test_retirements_that_cannot_be_told_apart_share_the_lower_place():
    house = rules(retirements="by_distance", retirements_score="yes")
    scored = points(season([car(A, 1), car(C), car(E)], rules=house))
    assert (scored[C], scored[E]) == (4, 4)


@pytest.mark.parametrize(("setting", "second"), [("lost", 6), ("passed_on", 10)])
def test_a_guest_scores_nothing(setting, second):
    facts = season("AC", entries=[Entry(A, RED, Role.GUEST)], rules=rules(guest_points=setting))
    assert points(facts) == {C: second, BLUE: second}


@pytest.mark.parametrize(
    ("driver", "team", "expected"),
    [("stand_in", "absentee", {C: 10, RED: 10}), ("absentee", "own", {A: 10, BLUE: 10}), ("nobody", "nobody", {})],
)
def test_who_gets_a_stand_ins_points(driver, team, expected):
    stand_in = car(C, 1, team=RED, stands_in_for=A, own_team=BLUE)
    assert points(season([stand_in], rules=rules(stand_in_points=driver, stand_in_team=team))) == expected
