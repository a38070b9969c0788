from fractions import Fraction

from rules.championship.facts import Adjustment, Entry, RoundFacts
from rules.championship.standings import champions, standings
from rules.championship.terms import Status
from rules.messages import Ordinal
from tests.rules.championship.builders import BLUE, RED, A, B, C, D, E, car, line, points, race, ranks, rules, season
from tests.support.messages import says


def test_countback_starts_with_wins():
    facts = season("AB", "..B")
    assert ranks(facts) == [(A, 1), (B, 2)]
    assert says(line(facts, A).tie, "tie.ahead_on_wins", ours=1, theirs=0)
    assert says(line(facts, B).tie, "tie.behind_on_wins", ours=0, theirs=1)


def test_countback_goes_on_through_every_classified_place():
    facts = season("A........B", "B.......A")
    assert says(line(facts, A).tie, "tie.ahead_on_places", place=Ordinal(9), ours=1, theirs=0)


def test_teams_count_back_on_both_cars():
    facts = season("A.....D", "C......B")
    assert [each.id for each in standings(facts).teams] == [BLUE, RED]


def test_a_no_show_is_below_every_starter_on_the_same_points():
    facts = season([car(B), car(A, status=Status.DID_NOT_START, grid=1)], field="ABE", rules=rules(tie_breaks="grid"))
    assert ranks(facts) == [(B, 1), (A, 2), (E, 3)]
    assert says(line(facts, B).tie, "tie.ahead_for_starting")


def test_those_still_level_share_the_rank_and_the_title():
    facts = season("ABC", "BAC")
    assert ranks(facts) == [(A, 1), (B, 1), (C, 3)]
    assert [each.id for each in champions(standings(facts).drivers)] == [A, B]


def test_those_who_share_a_rank_are_told_the_same():
    facts = season("ABcd", "BA", field="ABCDEF")
    assert [each.tie and each.tie.id for each in standings(facts).drivers] == [
        *["tie.level"] * 2,
        *["tie.ahead_for_starting"] * 2,
        *["tie.behind_for_not_starting"] * 2,
    ]


def test_nobody_is_champion_before_a_race():
    assert champions(standings(season(field="AB")).drivers) == []


def test_with_countback_off_shared_places_are_not_split():
    facts = season("AB..D", "AB.D", "C", "....C", rules=rules(tie_breaks="none"))
    assert [points(facts)[driver] for driver in (A, B, C, D)] == [20, 12, 12, 5]
    assert [rank for _, rank in ranks(facts)] == [1, 2, 2, 4]


def test_grid_places_can_follow_countback():
    facts = season([car(A, 1), car(B, 2, grid=1)], "BA", rules=rules(tie_breaks="countback, grid"))
    assert (ranks(facts)[0], line(facts, B).tie.id) == ((B, 1), "tie.ahead_on_poles")


def test_the_best_dropped_score_can_split_a_tie():
    facts = season("A", "B", ".BA", rules=rules(best_results=1, tie_breaks="dropped"))
    assert ranks(facts)[0] == (B, 1)
    assert says(line(facts, B).tie, "tie.ahead_on_dropped", ours=6, theirs=4)


def test_a_penalty_is_counted_once():
    facts = season("A", "BA", adjustments=[Adjustment(-3, A, round=1)])
    assert (line(facts, A).rounds[2].points, line(facts, A).points, points(facts, after=1)[A]) == (6, 13, 7)


def test_an_adjustment_is_unknown_to_earlier_tables():
    facts = season("A", "A", adjustments=[Adjustment(-10, team=RED, round=2)])
    assert (points(facts, after=1), points(facts)) == ({A: 10, RED: 10}, {A: 20, RED: 10})


def test_a_negative_total_is_shown_and_ranked():
    facts = season(".....Ab", adjustments=[Adjustment(-3, A)])
    assert (ranks(facts), points(facts)[A]) == ([(B, 1), (A, 2)], -2)


def test_dropped_scores():
    facts = season("A", "B", ".A", "..A", rules=rules(best_results=2))
    driver = line(facts, A)
    assert (driver.points, driver.gross, [n for n, cell in driver.rounds.items() if cell.dropped]) == (16, 20, [4])
    assert points(facts)[RED] == 30


def test_a_team_drops_whole_rounds():
    assert points(season("AB", "A", rules=rules(team_best_results=1)))[RED] == 16


def test_an_average_ignores_absences():
    facts = season("AB", ".B..A", ".B", rules=rules(average="yes"))
    assert (points(facts)[A], points(facts)[B], line(facts, A).tie.id) == (6, 6, "tie.ahead_on_wins")


def test_an_average_needs_its_minimum_of_starts():
    facts = season("AC", "C", "c", rules=rules(average="yes", min_starts=2))
    assert (ranks(facts), points(facts)[C]) == ([(C, 1), (A, None)], Fraction(16, 3))
    assert says(line(facts, A).unranked, "standings.too_few_starts", starts=1, needed=2)


def test_an_unranked_driver_keeps_the_points_and_so_does_the_team():
    facts = season("AC", entries=[Entry(A, RED, ranked=False)])
    assert (ranks(facts), points(facts)[A], line(facts, RED).rank) == ([(C, 1), (A, None)], 10, 1)


def test_each_table_of_a_round_pays_in_full():
    facts = season(rounds=[RoundFacts(1, [race("AC"), race("BD", table=2)])])
    assert (points(facts)[RED], line(facts, RED).starts, line(facts, RED).wins) == (20, 1, 2)
