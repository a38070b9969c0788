"""Votes on the optional rules."""

from league.models import Driver, Season, Vote
from league.selectors.seasons import last_played
from league.selectors.votes import electorate, tallies
from league.services.changes import Actor, change
from rules.championship.terms import Game, OptionalRule
from rules.errors import IllegalError


def cast_vote(season: Season, rule: OptionalRule, driver: Driver, yes: bool, *, actor: Actor) -> None:
    """A driver's later vote replaces an earlier one, from the next round not yet run."""
    with change(season, actor, f"{driver} voted {'for' if yes else 'against'} {rule.label}") as log:
        voters = _voters(season)
        if driver not in voters:
            raise IllegalError(f"{driver} has no vote in this season.", "driver")
        # The yes of a driver who has since left must not count toward a majority of those who remain.
        ayes = [pk for pk, said_yes in tallies(season)[rule].votes.items() if said_yes]
        for gone in season.league.drivers.filter(pk__in=ayes):
            if gone not in voters:
                log.create(_vote(season, rule, gone, 0, len(voters)))
        votes = season.votes.filter(rule=rule)
        standing = (votes.filter(driver=driver) | votes.filter(driver=None)).order_by("pk").last()
        if standing is None or (standing.driver_id, standing.ayes, standing.electorate) != (
            driver.pk,
            yes,
            len(voters),
        ):
            log.create(_vote(season, rule, driver, int(yes), len(voters)))


def record_show_of_hands(season: Season, rule: OptionalRule, ayes: int, *, actor: Actor) -> None:
    """It takes the place of the votes cast before it."""
    with change(season, actor, f"A show of hands gave {rule.label} {ayes} in favour") as log:
        voters = len(_voters(season))
        if not 0 <= ayes <= voters:
            raise IllegalError(f"The season has {voters} drivers, so 0 to {voters} can be in favour.", "ayes")
        log.create(_vote(season, rule, None, ayes, voters))


def _voters(season: Season) -> list[Driver]:
    if season.game != Game.FORMULE_DE:
        raise IllegalError("The optional rules belong to Formule Dé.")
    if season.closed:
        raise IllegalError(f"{season} is closed.")
    return electorate(season)


def _vote(season: Season, rule: OptionalRule, driver: Driver | None, ayes: int, voters: int) -> Vote:
    return Vote(season=season, rule=rule, driver=driver, ayes=ayes, electorate=voters, after_round=last_played(season))
