import pytest

from rules.championship.calendar import check_length, check_new_round, numbers_to_come
from rules.championship.facts import RoundFacts
from rules.championship.ruleset import RuleSet
from rules.messages import SettingName
from tests.support.messages import refused

FIVE = RuleSet(max_races=5)


def calendar(*numbers):
    """A negative number is a cancelled round."""
    return [RoundFacts(abs(number), cancelled=number < 0) for number in numbers]


@pytest.mark.parametrize(
    ("rounds", "number"), [((), 5), ((1, 2, 4, 5), 3), ((1, 2, 4, 5), 6), ((1, 2, -3, 4, 5), 6), ((1, 2, 4, 6), 7)]
)
def test_while_there_is_room_a_round_fills_a_gap_or_goes_on_the_end(rounds, number):
    check_new_round(calendar(*rounds), number, FIVE)
    check_length(calendar(*rounds, number), FIVE)


@pytest.mark.parametrize(("rounds", "number"), [((1, 2, 3, 4, 5), 6), ((1, 2, 4, 5, 6), 3), ((1, 2), 6)])
def test_one_round_too_many_is_refused_with_the_setting(rounds, number):
    with refused("round.beyond_season", round=number, setting=SettingName("max_races")):
        check_new_round(calendar(*rounds), number, FIVE)


def test_a_calendar_is_too_long_by_its_count():
    with refused("round.beyond_season", round=7):
        check_length(calendar(1, 2, 3, 4, -5, 6, 7), FIVE)


@pytest.mark.parametrize(
    ("rounds", "to_come"), [((), [1, 2, 3, 4, 5]), ((1, -2, 4), [5, 6, 3]), ((1, 2, 4, 5, 6), []), ((1, 4, 5, 6), [2])]
)
def test_the_rounds_to_come_would_just_fill_the_calendar(rounds, to_come):
    assert numbers_to_come(calendar(*rounds), FIVE) == to_come
