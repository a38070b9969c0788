"""Optional Rules: each needs more than half of the season's drivers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.championship.facts import SeasonFacts, Vote
from rules.championship.terms import OptionalRule


@dataclass(slots=True)
class Tally:
    in_force: bool = False
    votes: dict[int, bool] = field(default_factory=dict)  # by driver, since the last show of hands
    show_of_hands: Vote | None = None


def majority(electorate: int) -> int:
    return electorate // 2 + 1


def tally(votes: Iterable[Vote], rule: OptionalRule) -> Tally:
    """A show of hands stands until the votes cast after it settle the matter either way."""
    result = Tally()
    for vote in votes:
        if vote.rule is not rule:
            continue
        needed = majority(vote.electorate)
        if vote.driver is None:
            result = Tally(vote.ayes >= needed, show_of_hands=vote)
            continue
        result.votes[vote.driver] = bool(vote.ayes)
        ayes = sum(result.votes.values())
        cannot_pass = vote.electorate - (len(result.votes) - ayes) < needed
        if ayes >= needed or cannot_pass or result.show_of_hands is None:
            result.in_force = ayes >= needed
    return result


def rules_in_force(season: SeasonFacts, round_number: int | None = None) -> frozenset[OptionalRule]:
    """A vote applies from the next round not yet run, so it never changes a race that has been."""
    votes = season.votes
    if (round_ := season.round(round_number)) and round_.played:
        earlier = {None, *(each.number for each in season.before(round_number))}
        votes = [vote for vote in votes if vote.after_round in earlier]
    return frozenset(rule for rule in OptionalRule if tally(votes, rule).in_force)
