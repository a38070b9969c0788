"""Votes while the field changes. The club has eight drivers, so five are a majority."""

import pytest

from league.selectors.votes import tallies
from league.services import accidents, entries, merging, roster, votes
from league.services.undo import undo
from rules.championship.terms import OptionalRule, Role, Session

WING = OptionalRule.HIGH_WING


def vote(club, names, yes=True):
    for name in names.split():
        votes.cast_vote(club.season, WING, club[name], yes, actor=None)


def in_force(club):
    return tallies(club.season)[WING].in_force


def join(club, *names):
    for name in names:
        entries.enter(club.season, roster.add_driver(club.league, name, actor=None), None, actor=None)


def withdraw(club, name="Hal"):
    entries.withdraw(club.season, club[name], actor=None)


def end_career(club, rolls=(1, 1), **options):
    return accidents.record_accident(club.race(1), club["Hal"], Session.RACE, rolls, actor=None, **options)


LEAVINGS = {
    "withdrawn": withdraw,
    "made a guest": lambda club: entries.enter(club.season, club["Hal"], None, role=Role.GUEST, actor=None),
    "merged": lambda club: merging.merge(club["Hal"], club["Gus"], actor=None),
    "career over": end_career,
}


@pytest.mark.parametrize("leave", LEAVINGS.values(), ids=LEAVINGS)
def test_a_leaving_can_bring_a_rule_in_and_its_undo_takes_it_back(club, leave):
    vote(club, "Ada Bo Cy Di")
    assert not in_force(club)
    leave(club)
    assert in_force(club)
    undo(club.last_change, actor=None)
    assert not in_force(club)
    assert club.season.votes.count() == 4


def test_the_yes_of_a_driver_who_has_left_does_not_count(club):
    vote(club, "Ada Bo Cy Hal")
    withdraw(club)
    assert (in_force(club), tallies(club.season)[WING].ayes) == (False, 3)
    vote(club, "Di")
    assert in_force(club)


def test_those_in_favour_repeal_nothing_by_leaving(club):
    vote(club, "Ada Bo Cy Gus Hal")
    withdraw(club, "Gus")
    withdraw(club, "Hal")
    vote(club, "Ada")
    assert in_force(club)


def test_newcomers_and_a_repeated_yes_repeal_nothing_but_a_vote_against_can(club):
    vote(club, "Ada Bo Cy Di Ed")
    join(club, "Ivy", "Jo", "Kit", "Lou")
    last = club.last_change
    vote(club, "Ada")
    assert club.last_change == last
    vote(club, "Ivy")
    assert in_force(club)
    vote(club, "Jo", yes=False)
    assert not in_force(club)


def test_a_rule_that_a_leaving_brought_in_outlasts_a_newcomer(club):
    vote(club, "Ada Bo Cy Di")
    withdraw(club)
    join(club, "Ivy")
    assert in_force(club)


def test_a_show_of_hands_outlasts_newcomers_and_the_next_one_can_repeal(club):
    votes.record_show_of_hands(club.season, WING, 5, actor=None)
    join(club, "Ivy", "Jo")
    vote(club, "Ada")
    assert in_force(club)
    votes.record_show_of_hands(club.season, WING, 5, actor=None)
    assert not in_force(club)


def test_a_rule_that_a_leaving_brings_in_applies_from_the_next_round(club):
    vote(club, "Ada Bo Cy Di")
    club.run(1, "Ada")
    withdraw(club)
    club.run(2, "Ada")
    assert [WING in club.sheet(number).rules_in_force for number in (1, 2, 3)] == [False, True, True]


def test_a_career_that_ends_in_a_race_changes_the_rules_of_the_next(club):
    vote(club, "Ada Bo Cy Di")
    end_career(club)
    assert [WING in club.sheet(number).rules_in_force for number in (1, 2)] == [False, True]


def test_a_career_ending_roll_that_is_replaced_leaves_nothing_among_the_votes(club):
    vote(club, "Ada Bo Cy Di")
    vote(club, "Hal", yes=False)
    end_career(club)
    end_career(club, (15, None), replace=True)
    assert (in_force(club), tallies(club.season)[WING].noes, club.season.votes.count()) == (False, 1, 5)
