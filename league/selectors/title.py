"""Who can still win, with names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.models import Season
from league.names import alphabetical
from league.selectors.facts import Roster, history_to
from league.selectors.seasons import next_first, rounds_to_add
from league.selectors.tables import shown_team
from rules.championship.clinching import prospects
from rules.championship.clinching_words import TitleSummary, title_summary
from rules.championship.extremes import Extremes, TeamExtremes
from rules.championship.facts import SeasonFacts, year_before
from rules.championship.points import Points
from rules.championship.remaining import RoundLeft, rounds_left
from rules.championship.standings import Standing, standings


@dataclass(frozen=True)
class SeasonOutlook:
    """A league's seasons up to one, and what is left of that one."""

    history: list[SeasonFacts]
    left: list[RoundLeft]
    open_ended: bool = False  # its calendar is not complete, so it is taken to run to max_races

    @property
    def season(self) -> SeasonFacts:
        return self.history[-1]

    @property
    def last_season(self) -> SeasonFacts | None:
        return year_before(self.history)


class _Name(NamedTuple):
    name: str
    team_id: int | None
    team: str | None


@dataclass(frozen=True, slots=True)
class Contender:
    """A driver or a team."""

    id: int
    name: str
    team_id: int | None
    team: str | None
    position: int | None
    points: Points
    most_points: Points
    clinched: bool
    may_share: bool  # has clinched, and another is level or can still draw level
    eliminated: bool


@dataclass(frozen=True)
class Title:
    contenders: list[Contender]  # in the order of the standings
    summary: TitleSummary


@dataclass(frozen=True)
class Titles:
    rounds_left: list[int]
    open_ended: bool
    drivers: Title
    teams: Title


def season_outlook(season: Season) -> SeasonOutlook:
    records = history_to(season)
    history = [record.facts for record in records]
    if season.closed:
        return SeasonOutlook(history, [])
    # From the same reading as the facts: a second one could disagree with them, after a write in between.
    waiting = (each for each in history[-1].rounds if not (each.cancelled or each.complete))
    numbers = [each.number for each in next_first(records[-1].rounds[each.number] for each in waiting)]
    beyond = rounds_to_add(season, history[-1].rounds)
    return SeasonOutlook(history, rounds_left(history, numbers + beyond), open_ended=bool(beyond))


def titles(ahead: SeasonOutlook, names: Roster) -> Titles:
    season, table = ahead.season, standings(ahead.season)
    entered = {entry.driver: entry.team for entry in season.entries}
    drivers = {}
    for line in table.drivers:
        team = names.teams.get(shown_team(line, entered) or 0)
        drivers[line.id] = _Name(names.drivers[line.id].name, team.pk if team else None, team.name if team else None)
    teams = {pk: _Name(team.name, pk, team.name) for pk, team in names.teams.items()}
    return Titles(
        [each.number for each in ahead.left],
        ahead.open_ended,
        _title(table.drivers, Extremes(season, ahead.left), drivers),
        _title(table.teams, TeamExtremes(season, ahead.left), teams),
    )


def _title(table: Sequence[Standing], extremes: Extremes, names: Mapping[int, _Name]) -> Title:
    table = sorted(table, key=lambda line: (line.order, alphabetical(names[line.id].name)))
    found = prospects(table, extremes)
    contenders = [
        Contender(
            line.id,
            *names[line.id],
            line.rank,
            line.points,
            each.most_points,
            each.clinched,
            each.may_share,
            each.eliminated,
        )
        for line, each in zip(table, found, strict=True)
    ]
    return Title(contenders, title_summary(table, found, extremes, lambda id_: names[id_].name))
