"""The season's tables against what they were."""

from collections.abc import Mapping

from league.selectors.tables import Tables
from races.imports.report import StandingMove
from rules.championship.standings import Standing
from rules.numbers import format_points

_MOST_LINES = 200


def driver_moves(before: Tables, after: Tables) -> list[StandingMove]:
    names = {line.driver.pk: line.driver.name for line in (*before.drivers, *after.drivers)}
    return _moves(names, *({line.driver.pk: line.standing for line in each.drivers} for each in (before, after)))


def team_moves(before: Tables, after: Tables) -> list[StandingMove]:
    names = {line.team.pk: line.team.name for line in (*before.teams, *after.teams)}
    return _moves(names, *({line.team.pk: line.standing for line in each.teams} for each in (before, after)))


def _moves(
    names: Mapping[int, str], before: Mapping[int, Standing], after: Mapping[int, Standing]
) -> list[StandingMove]:
    listed = list({**after, **before})[:_MOST_LINES]
    return [StandingMove(names[pk], *_shown(before.get(pk)), *_shown(after.get(pk))) for pk in listed]


def _shown(standing: Standing | None) -> tuple[str, str]:
    return (str(standing.rank or "–"), format_points(standing.points)) if standing else ("", "")
