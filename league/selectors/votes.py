"""Who votes on the optional rules, and how the votes stand."""

from league.models import Driver, Season
from league.names import by_name
from league.selectors.facts import careers_over, season_record
from rules.championship.terms import OptionalRule, Role
from rules.championship.votes import Tally, tally


def electorate(season: Season) -> list[Driver]:
    """The season's drivers, but for guests, leavers and those whose careers are over."""
    entries = season.entries.exclude(role=Role.GUEST).exclude(driver__in=list(careers_over(season)))
    entries = entries.exclude(driver__in=season_record(season).facts.leavers)
    return by_name(entry.driver for entry in entries.select_related("driver"))


def tallies(season: Season) -> dict[OptionalRule, Tally]:
    """How the votes on each rule stand."""
    votes = season_record(season).facts.votes
    return {rule: tally(votes, rule) for rule in OptionalRule}
