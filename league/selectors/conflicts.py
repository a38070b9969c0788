"""Why a driver may not start, and which facts contradict each other, in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from league.models import League, Season
from league.selectors.facts import Roster, roster, season_records
from league.selectors.seasons import seasons_in_order
from rules.championship.facts import Spend
from rules.championship.league_state import BanReason, Conflict, LeagueState, StartBan
from rules.championship.terms import PointKind

_REASONS = {
    BanReason.INJURED: "Injured in {where}: misses this race",
    BanReason.INJURED_IN_QUALIFYING: "Injured in qualifying for {where}: nobody takes the car",
    BanReason.CAREER_OVER_IN_QUALIFYING: "Career ended in qualifying for {where}: nobody takes the car",
    BanReason.CAREER_OVER: "Career ended in {where}",
    BanReason.NOT_YET: "A new driver: starts after {where}",
}


@dataclass(frozen=True)
class Contradiction:
    season: Season
    round: int
    text: str


def ban_reason(ban: StartBan, seen_from: Season, seasons: Mapping[int, Season]) -> str:
    where = "the season before" if ban.round is None else f"round {ban.round}"
    if ban.round is not None and ban.season != seen_from.pk:
        where += f" of {seasons[ban.season].name}"
    return _REASONS[ban.reason].format(where=where)


def contradiction(conflict: Conflict, names: Roster, seasons: Mapping[int, Season]) -> Contradiction:
    season, driver, cause = seasons[conflict.season], names.drivers[conflict.driver], conflict.cause
    if isinstance(cause, Spend):
        who = driver if cause.kind is PointKind.DRIVER else names.teams[cause.team or 0]
        text = f"{who} spent a {cause.kind.label} in round {conflict.round} without having one. "
        text += "The spend stands, and what is won next covers it."
    else:
        text = f"{driver} started round {conflict.round} but was banned ({ban_reason(cause, season, seasons)}). "
        text += "The result stands."
    return Contradiction(season, conflict.round, text)


def conflicts(league: League) -> list[Contradiction]:
    """Of every season, since a correction in one can unfund a spend in the next."""
    seasons = seasons_in_order(league)
    if not seasons:
        return []
    found = LeagueState([record.facts for record in season_records(seasons)]).conflicts
    names, by_id = roster(league), {season.pk: season for season in seasons}
    return [contradiction(each, names, by_id) for each in found]
