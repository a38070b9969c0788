from dataclasses import fields
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.championship.limits import check_spend, race_faults
from rules.championship.presets import PRESETS
from rules.championship.ruleset import RuleSet
from rules.championship.sentences import Topic, describe
from rules.championship.settings import SETTINGS
from rules.championship.terms import Game, PointKind, Status
from rules.errors import IllegalError, MalformedError
from tests.rules.championship.builders import RED, A, B, C, car, cars, rules
from tests.support.messages import refused, says


def test_every_field_is_a_setting():
    assert [field.name for field in fields(RuleSet)] == list(SETTINGS)


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_fits_each_game_and_survives_being_stored(preset, game):
    chosen = preset.rules(game)
    chosen.check_game(game)
    assert RuleSet().with_settings(chosen.settings()) == chosen


@pytest.mark.parametrize("text", ["9,6,4.5", "9, 6, 4.5", "9-6-4,5", "9 6 4,5", "9;6;4,5", "9 – 6 – 4.5", "9/6/4.5"])
def test_a_points_table_is_read_as_people_type_it(text):
    assert rules(points=text).points == (9, 6, Fraction(9, 2))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_race": 17}, "setting.misspelt"),
        ({"max_races": 0}, "notation.not_whole"),
        ({"points": "6,10"}, "rules.points_rise"),
        ({"points": "10,-1"}, "notation.negative_place"),
        ({"multipliers": "0.5"}, "notation.not_in_form"),
        ({"best_results": 4, "average": "yes"}, "rules.best_and_average"),
        ({"team_min_starts": 3}, "rules.starts_without_average"),
        ({"best_results": 17}, "rules.more_than_season"),
        ({"retirements_score": "yes"}, "rules.retirements_unplaced"),
        ({"tie_breaks": "dropped"}, "rules.nothing_dropped"),
        ({"tie_breaks": "grid,grid"}, "notation.listed_twice"),
    ],
)
def test_a_bad_or_contradictory_setting_is_refused_with_the_reason(settings, message):
    with refused(message, MalformedError):
        rules(**settings)


@pytest.mark.slow
@given(st.sampled_from(list(SETTINGS)), st.text("0123456789 ,.;:-yesno") | st.text())
def test_any_text_is_a_refusal_or_a_setting_that_survives_being_stored(key, text):
    try:
        chosen = rules(**{key: text})
    except MalformedError:
        return
    assert RuleSet().with_settings(chosen.settings()) == chosen
    assert describe(chosen)


def test_cockpit_has_none_of_the_extras():
    with refused("rules.not_in_game", MalformedError, game=Game.COCKPIT_F1.message):
        RuleSet().check_game(Game.COCKPIT_F1)
    assert Topic.ACCIDENTS not in {each.topic for each in describe(RuleSet.for_game(Game.COCKPIT_F1), Game.COCKPIT_F1)}


def test_the_rules_are_said_back():
    said = [each.message for each in describe(rules(points="9,6", best_results=11, multipliers="16:0.5"))]
    assert says(said, "rule.driver_best", count=11)
    assert says(said, "rule.multiplier", round=16, by=Fraction(1, 2))


@pytest.mark.parametrize(("kind", "most"), [(PointKind.DRIVER, 2), (PointKind.TEAM, 1)])
def test_the_limits_on_spending_in_a_race(kind, most):
    check_spend(kind, most - 1, RuleSet())
    with pytest.raises(IllegalError, match=f"at most {most}"):
        check_spend(kind, most, RuleSet())


@pytest.mark.parametrize(
    ("field", "faults"),
    [
        ([car(A, 1)], []),
        ([car(driver, driver) for driver in range(1, 41)], []),
        ([*cars("AB"), car(C, team=RED, status=Status.DID_NOT_QUALIFY)], []),
        ([*cars("AB"), car(C, team=RED)], [(C, "team")]),
        ([car(A, 1), car(B, 1)], [(B, "place")]),
        ([car(A, 1), car(A, 2)], [(A, "driver")]),
        ([car(A, 1), car(C, 2, stands_in_for=A)], [(C, "stands_in_for")]),
        ([car(A, 1, status=Status.RETIRED)], [(A, "place")]),
    ],
)
def test_what_a_race_may_hold(field, faults):
    assert [(each.driver, each.field) for each in race_faults(field, RuleSet(), str, str)] == faults


@pytest.mark.parametrize("game", Game)
def test_the_rulings_on_seasons_are_among_the_sentences(game):
    rulings = {each.message.id for each in describe(RuleSet.for_game(game), game) if each.ruling}
    assert {"ruling.year", "ruling.order_of_seasons", "ruling.end_of_season", "ruling.places"} <= rulings
    assert ({"ruling.vote_passes", "ruling.vote_repeals"} <= rulings) is (game is Game.FORMULE_DE)
