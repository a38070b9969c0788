"""What a league's Home shows: the season at hand, the last podium, and what concerns one member."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from league.models import Driver, League, Round, Season, Team
from league.selectors.facts import Roster, SeasonRecord, season_records
from league.selectors.fixtures import is_over, running_season
from league.selectors.seasons import seasons_in_order
from rules.championship.grids import PODIUM
from rules.championship.scoring import score_race
from rules.championship.terms import OptionalRule, Role, Status
from rules.championship.votes import tally


@dataclass(frozen=True, slots=True)
class PodiumPlace:
    place: int
    driver: Driver
    team: Team | None


@dataclass(frozen=True)
class LastRound:
    round: Round
    podiums: dict[int, list[PodiumPlace]]  # by table


def seasons_at_hand(records: Sequence[SeasonRecord]) -> list[SeasonRecord]:
    """Each game's running season. Those with races left come first, and of them the latest."""
    games = {each.facts.game for each in records}
    running = [running_season([each for each in records if each.facts.game is game]) for game in games]
    return sorted((each for each in reversed(records) if each in running), key=is_over)


def current_season(league: League) -> Season | None:
    at_hand = seasons_at_hand(season_records(seasons_in_order(league)))
    return at_hand[0].season if at_hand else None


def last_raced(records: Sequence[SeasonRecord], current: SeasonRecord) -> SeasonRecord | None:
    """The current season or, before its first race, the last of the same game that had one."""
    years = [each for each in records[: records.index(current) + 1] if each.facts.game is current.facts.game]
    return next((each for each in reversed(years) if any(round_.played for round_ in each.facts.rounds)), None)


def last_round(record: SeasonRecord, names: Roster, number: int | None = None) -> LastRound:
    """The latest round with a result, in a season that has one; or the played round of that `number`."""
    facts = record.facts
    round_ = [each for each in facts.rounds if each.played and number in (None, each.number)][-1]
    podiums = {
        race.table: [
            PodiumPlace(score.place, names.drivers[score.car.driver], names.teams.get(score.car.team or 0))
            for score in score_race(race.cars, facts.rules, round_.number, facts.guests)
            if score.status is Status.FINISHED and score.place and score.place <= PODIUM
        ]
        for race in round_.races
        if race.cars
    }
    return LastRound(record.rounds[round_.number], podiums)


def votes_awaiting(record: SeasonRecord, drivers: Collection[int]) -> list[OptionalRule]:
    """The rules not yet in force that others have voted on, and one of these drivers has not."""
    voters = {each.driver for each in record.facts.entries if each.driver in drivers and each.role is not Role.GUEST}
    voters -= record.facts.leavers
    tallies = {} if is_over(record) else {rule: tally(record.facts.votes, rule) for rule in OptionalRule}
    return [rule for rule, each in tallies.items() if each.votes and not each.in_force and voters - set(each.votes)]
