from rules.championship.facts import Adjustment, Opening, Spend
from rules.championship.league_state import LeagueState
from rules.championship.terms import PointKind
from tests.rules.championship.builders import BLUE, RED, A, car, race, rules, season

SPEND = Spend(PointKind.DRIVER, A)
TEAM_SPEND = Spend(PointKind.TEAM, A, RED)


def scoring(total, *races):
    return season(*races, adjustments=[Adjustment(total, A)])


def account(*seasons, before=None):
    held = LeagueState(seasons, before).driver_account(A)
    return held.unused_by_season, held.balance


def test_the_worked_example():
    earlier = scoring(50), scoring(20)
    spent = scoring(25, race(spends=[SPEND, SPEND]))
    assert account(*earlier, scoring(25)) == ([50, 20, 25], 3)
    assert account(*earlier, spent) == ([0, 10, 25], 1)
    assert account(*earlier, spent, season()) == ([10, 25, 0], 1)
    assert account(*earlier, scoring(25), season()) == ([20, 25, 0], 1)


def test_what_a_race_earns_can_be_spent_from_the_next():
    facts = season("A", "A", "A", "")
    assert (account(facts, before=3)[1], account(facts, before=4)[1]) == (0, 1)
    assert LeagueState([season("A", "A", race("A", spends=[SPEND]))]).conflicts


def test_dropped_scores_and_adjustments_count():
    assert account(season("A", "A", ".A", rules=rules(best_results=1), adjustments=[Adjustment(4, A)])) == ([30], 1)


def test_driver_points_follow_the_driver_and_team_points_stay():
    state = LeagueState([season("A", "A", "A"), season([car(A, 1, team=BLUE)])])
    assert [each.balance for each in (state.driver_account(A), state.team_account(RED), state.team_account(BLUE))] == [
        1,
        1,
        0,
    ]


def test_a_team_point_uses_up_three_wins():
    state = LeagueState([season("A", "B"), season("A", "B", race(spends=[TEAM_SPEND]))])
    assert (state.team_account(RED).unused_by_season, state.conflicts) == ([0, 1], [])


def test_an_unfunded_spend_stands_until_later_points_cover_it():
    unfunded = scoring(24, race(spends=[SPEND]))
    assert [conflict.cause for conflict in LeagueState([unfunded]).conflicts] == [SPEND]
    assert account(unfunded) == ([0], 0)
    assert account(unfunded, season(), season(), scoring(35)) == ([0, 0, 29], 0)


def test_points_docked_after_they_were_spent_are_owed():
    docked = season(race(spends=[SPEND]), adjustments=[Adjustment(30, A), Adjustment(-5, A, round=1)])
    assert account(docked, season(), season(), scoring(30)) == ([0, 0, 25], 0)


def test_opening_figures_stand_for_the_two_years_before():
    opened = season(driver_openings={A: Opening(50, 45, spent=1)})
    assert (account(opened), account(opened, season())) == (([20, 45, 0], 2), ([45, 0, 0], 1))


def test_thresholds_and_the_window_are_settings():
    house = rules(driver_point_cost=5, window_seasons=1)
    assert account(season("A", rules=house), season(".A", rules=house)) == ([6], 1)
