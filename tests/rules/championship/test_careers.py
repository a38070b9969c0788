from rules.championship.careers import head_to_head, longest_streak, one_twos, outings, totals
from rules.championship.facts import Car, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.house_rules import Retirements
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Status

ADA, BO = 1, 2


def placed(driver, place, **details):
    return Car(driver, 1, Status.FINISHED, place, **details)


def out(driver, status=Status.RETIRED):
    return Car(driver, 1, status)


def run(*races, **rules):
    rounds = [RoundFacts(number, [RaceFacts(cars=cars)]) for number, cars in enumerate(races, 1)]
    return outings(SeasonFacts(RuleSet(**rules), rounds))


def of(driver, season):
    return [each for each in season if each.score.car.driver == driver]


def test_a_disqualified_winner_keeps_the_start_and_the_pole_only():
    season = run([placed(ADA, 1, grid=1, disqualified=True), placed(BO, 2)])
    ada = totals(of(ADA, season))
    assert (ada.starts, ada.poles, ada.wins, ada.podiums, ada.best) == (1, 1, 0, 0, None)
    assert totals(of(BO, season)).wins == 1


def test_a_placed_retirement_is_no_podium():
    season = run([placed(ADA, 1), out(BO)], retirements=Retirements.BY_DROPOUT)
    assert (totals(of(BO, season)).podiums, totals(of(BO, season)).retirements) == (0, 1)


def test_a_teams_two_cars_make_one_start():
    season = run([placed(ADA, 1), placed(BO, 2)], [placed(ADA, 1), placed(BO, 3)])
    assert (totals(season).starts, totals(season).podiums, one_twos(season)) == (2, 4, 1)


def test_a_retirement_breaks_a_streak_and_a_missed_race_does_not():
    win = [placed(ADA, 1)]
    season = run(win, [out(ADA)], win, [out(ADA, Status.DID_NOT_START)], win, win)
    assert longest_streak(season, lambda each: each.score.won) == 3


def test_head_to_head_counts_only_races_that_both_started():
    season = run(
        [placed(ADA, 1, grid=2), placed(BO, 2, grid=1)],
        [out(ADA), placed(BO, 5, grid=3)],
        [out(ADA), out(BO)],
        [placed(ADA, 1), out(BO, Status.DID_NOT_QUALIFY)],
    )
    duel = head_to_head(of(ADA, season), of(BO, season))
    assert (duel.races, duel.finished_ahead, duel.started_ahead, duel.wins) == (3, (1, 1), (0, 1), (1, 0))
