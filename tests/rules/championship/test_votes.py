import pytest

from rules.championship.facts import Vote
from rules.championship.terms import OptionalRule
from rules.championship.votes import rules_in_force
from tests.rules.championship.builders import A, B, C, season

WING = OptionalRule.HIGH_WING


def vote(driver, ayes=1, after=None):
    return Vote(WING, driver, ayes, 4, after)


@pytest.mark.parametrize(
    ("votes", "carried"),
    [
        ([vote(A), vote(B)], False),
        ([vote(A), vote(B), vote(C)], True),
        ([vote(A), vote(A), vote(A)], False),
        ([vote(A), vote(B), vote(C), vote(C, 0)], False),
        ([vote(None, 2)], False),
        ([vote(None, 3), vote(A, 0)], True),
        ([vote(None, 3), vote(A, 0), vote(B, 0)], False),
    ],
)
def test_more_than_half_of_the_drivers_must_say_yes(votes, carried):
    assert rules_in_force(season(votes=votes), 1) == ({WING} if carried else set())


def test_a_rule_applies_from_the_next_round_not_yet_run():
    facts = season("A", "A", "", votes=[vote(None, 3, after=1), vote(None, 0, after=2)])
    assert [WING in rules_in_force(facts, number) for number in (1, 2, 3)] == [False, True, False]
