"""Optional Rules: each needs more than half of the season's drivers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.championship.facts import SeasonFacts, Vote
from rules.championship.terms import OptionalRule, VoteKind


@dataclass(slots=True)
class Tally:
    """How the votes on one rule stand."""

    in_force: bool = False
    votes: dict[int, bool] = field(default_factory=dict)  # by driver, since the last show of hands
    show_of_hands: Vote | None = None

    @property
    def ayes(self) -> int:
        return sum(self.votes.values())

    @property
    def noes(self) -> int:
        return len(self.votes) - self.ayes

    def most_in_favour(self, electorate: int) -> int:
        """The most drivers who can be for the rule. A show of hands does not say whose hands they were."""
        hands = self.show_of_hands.ayes if self.show_of_hands else 0
        return min(self.ayes + hands, electorate - self.noes)


def majority(electorate: int) -> int:
    return electorate // 2 + 1


def tally(votes: Iterable[Vote], rule: OptionalRule) -> Tally:
    """The votes on a rule, counted in order. Only a vote against or a show of hands can put it out of force."""
    result = Tally()
    for vote in (each for each in votes if each.rule is rule):
        needed = majority(vote.electorate)
        if vote.kind is VoteKind.RECOUNT:
            result.in_force |= result.ayes >= needed
        elif vote.driver is None:
            result = Tally(vote.ayes >= needed, show_of_hands=vote)
        elif vote.kind is VoteKind.LAPSED:
            result.votes.pop(vote.driver, None)
        else:
            result.votes[vote.driver] = bool(vote.ayes)
            if result.ayes >= needed:
                result.in_force = True
            elif not vote.ayes and result.most_in_favour(vote.electorate) < needed:
                result.in_force = False
    return result


def rules_in_force(season: SeasonFacts, round_number: int) -> frozenset[OptionalRule]:
    """The optional rules of a round. A vote applies from the next round not yet run, never to one that has been."""
    if (round_ := season.round(round_number)) and round_.played:
        earlier = {None, *(each.number for each in season.before(round_number))}
        votes = [vote for vote in season.votes if vote.after_round in earlier]
    else:
        votes = [vote for vote in season.votes if vote.after_round != round_number]
    return frozenset(rule for rule in OptionalRule if tally(votes, rule).in_force)
