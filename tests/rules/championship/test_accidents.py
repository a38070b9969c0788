from collections import Counter

import pytest

from rules.championship.accidents import AccidentRules, Harm, RaceEffect, calls_for_roll, race_effect
from rules.championship.facts import Accident, Entry, Opening, RoundFacts
from rules.championship.league_state import BanReason, LeagueState
from rules.championship.standings import champions, standings
from rules.championship.terms import Cause, Session
from rules.errors import IllegalError
from tests.rules.championship.builders import RED, A, C, H, car, race, rules, season

RULES = AccidentRules()


def hurt(order, harm=Harm.INJURED, session=Session.RACE):
    return race(order, accidents=[Accident(A, session, harm)])


def bans(*seasons, before):
    state = LeagueState(seasons, before)
    return {driver: ban.reason for driver, ban in state.bans(seasons[-1].round(before)).items()}


def test_only_bodywork_and_a_heavy_overshoot_roll():
    assert [cause for cause in Cause if calls_for_roll(cause)] == [Cause.BODYWORK, Cause.HEAVY_OVERSHOOT]


def test_an_overshoot_is_heavy_from_four_tire_points_short():
    assert [RULES.overshoot_cause(owed, 2) for owed in (5, 6)] == [Cause.OVERSHOOT, Cause.HEAVY_OVERSHOOT]


@pytest.mark.parametrize(("spaces", "stops", "rolls"), [(5, 1, False), (6, 1, True), (1, 2, True)])
def test_who_rolls_in_qualifying(spaces, stops, rolls):
    assert RULES.qualifying_calls_for_roll(spaces, stops) is rolls


def test_the_odds_are_five_and_a_half_of_one_per_cent():
    dice = range(1, 21)
    harms = Counter(RULES.harm(one, two if RULES.is_serious(one) else None) for one in dice for two in dice)
    assert harms == {Harm.UNHURT: 380, Harm.INJURED: 18, Harm.CAREER_OVER: 2}


@pytest.mark.parametrize("rolls", [(21, None), (0, None), (1, None), (1, 21), (2, 1)])
def test_impossible_rolls_are_refused(rolls):
    with pytest.raises(IllegalError):
        RULES.harm(*rolls)


def test_a_serious_accident_restarts_on_lap_one_and_stops_the_race_after():
    assert race_effect(Harm.UNHURT, first_lap=True) is RaceEffect.CONTINUES
    assert race_effect(Harm.INJURED, first_lap=True) is RaceEffect.RESTARTED
    assert race_effect(Harm.CAREER_OVER, first_lap=False) is RaceEffect.STOPPED


def test_an_injured_driver_misses_one_race():
    facts = season(hurt("Ca"), "C", "")
    assert [bans(facts, before=number) for number in (1, 2, 3)] == [{}, {A: BanReason.INJURED}, {}]


def test_the_race_missed_is_the_next_one_really_run_even_next_season():
    first = season(hurt("Ca"), "")
    second = season(rounds=[RoundFacts(1, cancelled=True), RoundFacts(2, [race()])])
    assert bans(first, second, before=2) == {A: BanReason.INJURED}


def test_an_injury_can_be_brought_forward():
    facts = season("C", "", driver_openings={A: Opening(injured=True)})
    assert (bans(facts, before=1), bans(facts, before=2)) == ({A: BanReason.INJURED}, {})


def test_an_injury_in_qualifying_costs_that_race_only_and_nobody_takes_the_car():
    facts = season(hurt([car(H, 1, team=RED, stands_in_for=A)], session=Session.QUALIFYING), "")
    assert (bans(facts, before=1), bans(facts, before=2)) == ({A: BanReason.INJURED_IN_QUALIFYING}, {})
    assert [conflict.driver for conflict in LeagueState([facts]).conflicts] == [H]


def test_a_new_driver_starts_from_the_race_after_the_career_ends():
    facts = season(hurt("C", Harm.CAREER_OVER, Session.QUALIFYING), "", entries=[Entry(H, RED, replaces=A)])
    assert bans(facts, before=1) == {A: BanReason.CAREER_OVER_IN_QUALIFYING, H: BanReason.NOT_YET}
    assert bans(facts, before=2) == bans(facts, season(""), before=1) == {A: BanReason.CAREER_OVER}


def test_the_old_driver_can_be_champion_but_holds_no_driver_points():
    facts = season("A", "A", "A", hurt("Ca", Harm.CAREER_OVER))
    assert [each.id for each in champions(standings(facts).drivers)] == [A]
    assert LeagueState([facts]).driver_account(A).balance == 0


def test_a_banned_driver_who_raced_is_a_conflict():
    conflicts = LeagueState([season(hurt("Ca"), "AC")]).conflicts
    assert [(each.round, each.driver, each.cause.reason) for each in conflicts] == [(2, A, BanReason.INJURED)]


def test_a_retirement_reason_bans_nobody():
    assert bans(season([car(A, reason="Fatal accident"), car(C, 1)], ""), before=2) == {}


def test_accidents_can_be_switched_off_or_made_likelier():
    assert bans(season(hurt("Ca"), "", rules=rules(accidents="off")), before=2) == {}
    assert rules(serious_on=3, career_over_on=0).accident_rules.harm(3, 1) is Harm.INJURED
