"""The standings as rows of text, for the page, the television and the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, pgettext

from league.local_formats import local_points
from league.models import Team
from league.selectors.tables import Tables
from league.wording import words
from rules.championship.grids import PODIUM
from rules.championship.points import Points, exact
from rules.championship.standings import RoundScore, Standing, champions
from rules.championship.terms import Status
from rules.messages import Message

TV_ROWS, TV_COLUMNS = 15, 4
Kind = Literal["driver", "team"]


class RoundHeading(NamedTuple):
    number: str
    title: str
    label: str
    place: str  # the first letters of its name


class RoundCell(NamedTuple):
    """What a driver or a team did in one round: the points above the places."""

    style: str  # a class of standings.css
    dropped: bool
    figure: str
    places: str


@dataclass(frozen=True, slots=True)
class StandingsRow:
    rank: str
    name: str
    url: str
    team: Team | None
    detail: str  # a driver's team
    points: str
    gross: str  # only where it differs from the points
    gap: str
    adjustment: str
    note: Message | None  # what split a tie, or why there is no rank
    champion: bool
    scores: list[RoundScore | None]  # one for each round

    @property
    def colour(self) -> str:
        return f"team-{self.team.pk}" if self.team else ""

    @property
    def cells(self) -> list[RoundCell]:
        # Translators: a finishing place in a narrow cell, as on a timing screen.
        place = gettext("P%(place)s")
        return [_cell(score, place) if score else RoundCell("", False, "", "") for score in self.scores]


@dataclass(frozen=True, slots=True)
class StandingsTable:
    """The drivers' table or the teams'."""

    kind: Kind
    title: str
    averaged: bool
    adjusted: bool
    rows: list[StandingsRow]

    @property
    def champions(self) -> list[StandingsRow]:
        return [row for row in self.rows if row.champion]

    @property
    def title_is_shared(self) -> bool:
        return len(self.champions) > 1

    @property
    def champion_label(self) -> str:
        return gettext("Joint champion") if self.title_is_shared else pgettext("beside a driver or a team", "Champion")


def drivers_table(tables: Tables) -> StandingsTable:
    rows = _rows(tables, "driver", [(each.driver.name, each.team, each.standing) for each in tables.drivers])
    averaged = tables.record.facts.rules.driver_total.average
    return StandingsTable("driver", gettext("Drivers"), averaged, any(row.adjustment for row in rows), rows)


def teams_table(tables: Tables) -> StandingsTable:
    rows = _rows(tables, "team", [(each.team.name, each.team, each.standing) for each in tables.teams])
    averaged = tables.record.facts.rules.team_total.average
    return StandingsTable("team", gettext("Teams"), averaged, any(row.adjustment for row in rows), rows)


def round_label(number: int) -> str:
    """A round's name at the head of a column."""
    # Translators: short for "Round 3", at the head of a narrow column.
    return gettext("R%(round)s") % {"round": number}


def round_headings(tables: Tables) -> list[RoundHeading]:
    return [
        RoundHeading(str(each.number), each.title, round_label(each.number), (each.name or each.track)[:4])
        for each in tables.rounds
    ]


def television_columns(table: StandingsTable) -> list[list[StandingsRow | None]]:
    """As many rows as a screen can hold, in columns padded to one height."""
    rows: list[StandingsRow | None] = [*table.rows[: TV_ROWS * TV_COLUMNS]]
    count = math.ceil(len(rows) / TV_ROWS)
    height = math.ceil(len(rows) / (count or 1))
    rows += [None] * count
    return [rows[index * height : (index + 1) * height] for index in range(count)]


def is_final(tables: Tables) -> bool:
    return tables.record.season.closed and len(tables.rounds) == sum(each.played for each in tables.record.facts.rounds)


def signed(points: Points) -> str:
    return f"+{local_points(points)}" if points > 0 else f"−{local_points(-points)}"


def _rows(tables: Tables, kind: Kind, lines: Sequence[tuple[str, Team | None, Standing]]) -> list[StandingsRow]:
    league = tables.record.season.league.slug
    crowned = {line.id for line in champions([line for _, _, line in lines])} if is_final(tables) else set()
    lead = lines[0][2].points if lines else 0
    numbers = [round_.number for round_ in tables.rounds]
    return [
        StandingsRow(
            rank=str(line.rank) if line.rank and numbers else "–",
            name=name,
            url=reverse(kind, args=[league, line.id]),
            team=team,
            detail=team.name if team and kind == "driver" else "",
            points=local_points(line.points),
            gross=local_points(line.gross) if line.gross != line.points else "",
            gap=signed(exact(line.points - lead)) if line.rank and line.points < lead else "",
            adjustment=signed(line.adjustment) if line.adjustment else "",
            note=(line.unranked or line.tie) if numbers else None,
            champion=line.id in crowned,
            scores=[line.rounds.get(number) for number in numbers],
        )
        for name, team, line in lines
    ]


def _cell(round_: RoundScore, place: str) -> RoundCell:
    cars, best, places = round_.scores, 0, []
    for car in cars:
        places.append(place % {"place": car.place} if car.place else words(car.status.abbreviation))
        if car.place and car.status is Status.FINISHED and not 0 < best < car.place:
            best = car.place
    if not best and not round_.points:
        style = "out" if cars[0].status in (Status.RETIRED, Status.DISQUALIFIED) else "blank"
        code = words(cars[0].status.abbreviation)
        return RoundCell(style, False, code, " ".join(places) if cars[0].place or len(cars) > 1 else "")
    if round_.dropped and round_.points:
        style = "dropped"
    elif 0 < best <= PODIUM:
        style = f"p{best}"
    else:
        style = "scored" if round_.points else "blank"
    return RoundCell(style, style == "dropped", local_points(round_.points), " ".join(places))
