"""Why a driver may not start, and which facts contradict each other, in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from league.models import League, Season
from league.selectors.facts import Roster, roster, season_records, state_of
from league.selectors.seasons import seasons_in_order
from rules.championship.facts import Spend
from rules.championship.league_state import BanReason, Conflict, StartBan
from rules.championship.terms import PointKind
from rules.messages import Message


@dataclass(frozen=True)
class Contradiction:
    season: Season
    round: int
    text: Message


def ban_reason(ban: StartBan, seen_from: Season, seasons: Mapping[int, Season]) -> Message:
    """Why a driver may not start, as a label."""
    if ban.round is None and ban.reason is BanReason.LEFT:
        return ban.reason.message
    if ban.round is None:
        return Message("ban.injured_last_season", "Injured in the season before: misses this race")
    race = Message("round.named", "round {round}", round=ban.round)
    if ban.season != seen_from.pk:
        race = Message("round.of_season", "round {round} of {season}", round=ban.round, season=seasons[ban.season].name)
    return {
        BanReason.INJURED: Message("ban.injured", "Injured in {race}: misses this race", race=race),
        BanReason.INJURED_IN_QUALIFYING: Message(
            "ban.injured_in_qualifying", "Injured in qualifying for {race}: nobody takes the car", race=race
        ),
        BanReason.CAREER_OVER_IN_QUALIFYING: Message(
            "ban.career_over_in_qualifying", "Career ended in qualifying for {race}: nobody takes the car", race=race
        ),
        BanReason.CAREER_OVER: Message("ban.career_over", "Career ended in {race}", race=race),
        BanReason.LEFT: Message("ban.left", "Left after {race}", race=race),
        BanReason.NOT_YET: Message("ban.not_yet", "A new driver: starts after {race}", race=race),
    }[ban.reason]


def contradiction(conflict: Conflict, names: Roster, seasons: Mapping[int, Season]) -> Contradiction:
    season, driver, cause = seasons[conflict.season], names.drivers[conflict.driver].name, conflict.cause
    if not isinstance(cause, Spend):
        text = Message(
            "conflict.started_while_banned",
            "{driver} started round {round} but was banned ({reason}). The result stands.",
            driver=driver,
            round=conflict.round,
            reason=ban_reason(cause, season, seasons),
        )
    elif cause.kind is PointKind.DRIVER:
        text = Message(
            "conflict.driver_point_unfunded",
            "{driver} spent a Driver Point in round {round} without having one. "
            "The spend stands, and what is won next covers it.",
            driver=driver,
            round=conflict.round,
        )
    else:
        text = Message(
            "conflict.team_point_unfunded",
            "{team} spent a Team Point in round {round} without having one. "
            "The spend stands, and what is won next covers it.",
            team=names.teams[cause.team or 0].name,
            round=conflict.round,
        )
    return Contradiction(season, conflict.round, text)


def conflicts(league: League) -> list[Contradiction]:
    """Of every season, since a correction in one can unfund a spend in the next."""
    seasons = seasons_in_order(league)
    if not seasons:
        return []
    found = state_of(season_records(seasons)).conflicts
    names, by_id = roster(league), {season.pk: season for season in seasons}
    return [contradiction(each, names, by_id) for each in found]
