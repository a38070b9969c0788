"""Who can still win: exact arithmetic on the rounds left.

It takes the results so far, the rules and the calendar as final, and allows for no future points adjustment.
It allows for everything else: absences, disqualifications, transfers, alternates, and newcomers on no points.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.championship.extremes import Extremes, SeasonEnd, TeamExtremes
from rules.championship.facts import SeasonFacts
from rules.championship.points import Points
from rules.championship.remaining import RoundLeft
from rules.championship.standings import Standing, Standings, standings

NEWCOMER = 0  # the id of a driver or a team that has yet to enter


@dataclass(frozen=True, slots=True)
class Prospect:
    """Where one driver or team stands in the title race."""

    id: int
    clinched: bool  # champion whatever happens, alone or level with another
    may_share: bool  # has clinched, and another is level or can still draw level
    eliminated: bool
    most_points: Points  # the highest total still within reach


@dataclass(frozen=True, slots=True)
class TitleProspects:
    """Who can still win each title, in the order of the standings."""

    drivers: list[Prospect]
    teams: list[Prospect]


def title_race(season: SeasonFacts, left: Sequence[RoundLeft], table: Standings | None = None) -> TitleProspects:
    """The prospects of both titles. Pass the season's `table` if it is at hand."""
    table = table or standings(season)
    return TitleProspects(
        prospects(table.drivers, Extremes(season, left)), prospects(table.teams, TeamExtremes(season, left))
    )


def prospects(table: Sequence[Standing], extremes: Extremes) -> list[Prospect]:
    best = {line.id: extremes.best(line) for line in with_newcomer(table, extremes)}
    worst = {line.id: extremes.worst(line) for line in table}
    threats, floors = _top_two(best), _top_two(worst)
    return [
        Prospect(
            line.id,
            clinched=_beats_all(worst[line.id], line.id, threats),
            may_share=_may_share(worst[line.id], line.id, threats),
            eliminated=not _beats_all(best[line.id], line.id, floors),
            most_points=best[line.id].points,
        )
        for line in table
    ]


def with_newcomer(table: Sequence[Standing], extremes: Extremes) -> list[Standing]:
    return [*table, Standing(NEWCOMER)] if extremes.left else list(table)


def _top_two(finishes: dict[int, SeasonEnd]) -> list[tuple[int, SeasonEnd]]:
    """The two best ends to the season. Whoever asks, their strongest rival is one of these."""
    return sorted(finishes.items(), key=lambda item: item[1].key)[:2]


def _beats_all(finish: SeasonEnd, own_id: int, rivals: list[tuple[int, SeasonEnd]]) -> bool:
    return finish.eligible and all(finish.beats(rival) for id_, rival in rivals if id_ != own_id)


def _may_share(floor: SeasonEnd, own_id: int, threats: list[tuple[int, SeasonEnd]]) -> bool:
    return _beats_all(floor, own_id, threats) and any(rival.beats(floor) for id_, rival in threats if id_ != own_id)
