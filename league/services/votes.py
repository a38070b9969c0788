"""Votes on the optional rules."""

from collections.abc import Iterator

from league.models import Accident, Driver, Entry, Race, Round, Season, Vote
from league.selectors.facts import careers_over
from league.selectors.seasons import last_played
from league.selectors.votes import electorate, tallies
from league.services.changes import Actor, ChangeLog, change
from rules.championship.terms import Game, OptionalRule, VoteKind
from rules.championship.votes import majority
from rules.errors import IllegalError
from rules.messages import Message, Plural


def cast_vote(season: Season, rule: OptionalRule, driver: Driver, yes: bool, *, actor: Actor) -> None:
    """A driver's later vote replaces an earlier one, from the next round not yet run. A repeat changes nothing."""
    if yes:
        summary = Message("vote.for", "{driver} voted for {rule}", driver=driver.name, rule=rule.message)
    else:
        summary = Message("vote.against", "{driver} voted against {rule}", driver=driver.name, rule=rule.message)
    with change(season, actor, summary) as log:
        voters = _voters(season)
        if driver not in voters:
            raise IllegalError(
                Message("vote.not_a_voter", "{driver} has no vote in this season.", driver=driver.name), "driver"
            )
        if tallies(season)[rule].votes.get(driver.pk) is not yes:
            log.create(_vote(season, rule, driver, int(yes), len(voters)))


def record_show_of_hands(season: Season, rule: OptionalRule, ayes: int, *, actor: Actor) -> None:
    """A show of hands takes the place of the votes cast before it."""
    summary = Message(
        "vote.show_of_hands", "A show of hands gave {rule} {ayes} in favour", rule=rule.message, ayes=ayes
    )
    with change(season, actor, summary) as log:
        voters = len(_voters(season))
        if not 0 <= ayes <= voters:
            raise IllegalError(
                Plural(
                    "vote.too_many_hands",
                    "The season has {count} driver, so 0 to {count} can be in favour.",
                    "The season has {count} drivers, so 0 to {count} can be in favour.",
                    count=voters,
                ),
                "ayes",
            )
        log.create(_vote(season, rule, None, ayes, voters))


def recount(log: ChangeLog, **signal: object) -> None:
    """Ends any change that can have taken a driver out of a season, however it did so.

    The field keeps no dates, so the record of votes is where a leaving gets its place among the votes and the rounds.
    """
    if log.wrote_to(Entry, Accident, Round, Season, Vote, Race):
        seasons = log.league.seasons.filter(closed=False, votes__isnull=False)
        if not log.wrote_to(Entry, Accident, Round, Season, Vote):
            seasons = seasons.filter(entries__leaves_after__isnull=False)  # a result can be a leaver's last
        for season in seasons.distinct():
            ended = careers_over(season)
            log.delete_all(season.votes.exclude(ended_career=None).exclude(ended_career__in=list(ended)))
            here = {driver: ban.round for driver, ban in ended.items() if ban.season == season.pk and ban.round}
            # A recount that no change of the field explains is owed to the career that ended last.
            latest = None if log.wrote_to(Entry, Race) and not log.wrote_to(Accident) else next(reversed(here), None)
            for vote in _leavings(season):
                if (leaver := vote.driver_id or latest) in here:
                    vote.ended_career_id, vote.after_round = leaver, season.rounds.get(number=here[leaver])
                log.create(vote)


def _leavings(season: Season) -> Iterator[Vote]:
    """The votes of drivers who have left, as lapsed, and a recount for each rule that now has its majority."""
    voters = {driver.pk for driver in electorate(season)}
    for rule, tally in tallies(season).items():
        for gone in season.league.drivers.filter(pk__in=tally.votes.keys() - voters).order_by("pk"):
            yield _vote(season, rule, gone, 0, len(voters), VoteKind.LAPSED)
        ayes = sum(yes for driver, yes in tally.votes.items() if driver in voters)
        if not tally.in_force and ayes >= majority(len(voters)):
            yield _vote(season, rule, None, ayes, len(voters), VoteKind.RECOUNT)


def _voters(season: Season) -> list[Driver]:
    if season.game != Game.FORMULE_DE:
        raise IllegalError(Message("vote.wrong_game", "The optional rules belong to Formule Dé."))
    if season.closed:
        raise IllegalError(Message("vote.season_closed", "{season} is closed.", season=season.name))
    return electorate(season)


def _vote(
    season: Season, rule: OptionalRule, driver: Driver | None, ayes: int, voters: int, kind: VoteKind = VoteKind.CAST
) -> Vote:
    after = last_played(season)
    return Vote(season=season, rule=rule, driver=driver, ayes=ayes, electorate=voters, after_round=after, kind=kind)
