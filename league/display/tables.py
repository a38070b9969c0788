"""The standings as rows ready to print. Rows are joined here, since a template would take several times as long."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from operator import attrgetter

from django.utils.safestring import SafeString

from league.display.links import address
from league.models import Team
from league.selectors.tables import Tables
from rules.championship.grids import PODIUM
from rules.championship.points import Points, exact
from rules.championship.ruleset import Total
from rules.championship.standings import RoundScore, Standing, champions
from rules.championship.terms import Status
from rules.numbers import format_points

_NO_CELL = "<td></td>"
_FINISH = attrgetter("place", "status")
TV_ROWS, TV_COLUMNS = 15, 4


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
    note: str  # what split a tie, or why there is no rank
    champion: bool
    cells: str  # HTML

    @property
    def colour(self) -> str:
        return f"team-{self.team.pk}" if self.team else ""


@dataclass(frozen=True, slots=True)
class StandingsTable:
    """One table."""

    title: str
    noun: str
    unit: str
    rows: list[StandingsRow]

    @property
    def body(self) -> SafeString:
        adjusted = self.adjusted
        return SafeString("".join(_row_html(row, adjusted) for row in self.rows))

    @property
    def adjusted(self) -> bool:
        return any(row.adjustment for row in self.rows)

    @property
    def champions(self) -> list[StandingsRow]:
        return [row for row in self.rows if row.champion]


def drivers_board(tables: Tables) -> StandingsTable:
    lines = [(line.driver.name, line.team, line.standing) for line in tables.drivers]
    return _board(tables, "Driver", lines, tables.record.facts.rules.driver_total)


def teams_board(tables: Tables) -> StandingsTable:
    lines = [(line.team.name, line.team, line.standing) for line in tables.teams]
    return _board(tables, "Team", lines, tables.record.facts.rules.team_total)


def round_headings(tables: Tables, season_url: str) -> SafeString:
    link = '<th scope="col"><a href="{0}rounds/{1}/" title="{2}">R{1}<small>{3}</small></a></th>'
    return SafeString(
        "".join(
            link.format(season_url, each.number, escape(each.title), escape((each.name or each.circuit)[:4]))
            for each in tables.rounds
        )
    )


def round_links(tables: Tables) -> SafeString:
    """To the tables as of each round that has been run."""
    played = [each.number for each in tables.record.facts.rounds if each.played]
    current = {round_.number: ' aria-current="true"' for round_ in tables.rounds[-1:]}
    return SafeString("".join(f'<a href="?after={each}"{current.get(each, "")}>{each}</a>' for each in played))


def television_columns(board: StandingsTable) -> list[list[StandingsRow | None]]:
    """As many rows as a screen can hold, in columns padded to one height."""
    rows: list[StandingsRow | None] = [*board.rows[: TV_ROWS * TV_COLUMNS]]
    count = math.ceil(len(rows) / TV_ROWS)
    height = math.ceil(len(rows) / (count or 1))
    rows += [None] * count
    return [rows[index * height : (index + 1) * height] for index in range(count)]


def is_final(tables: Tables) -> bool:
    return tables.record.season.closed and len(tables.rounds) == sum(each.played for each in tables.record.facts.rounds)


def signed(points: Points) -> str:
    return f"+{format_points(points)}" if points > 0 else f"−{format_points(-points)}"


def _board(
    tables: Tables, noun: str, lines: Sequence[tuple[str, Team | None, Standing]], total: Total
) -> StandingsTable:
    season = tables.record.season
    careers = address(f"{noun.lower()}s", season.league.slug)
    crowned = {line.id for line in champions([line for _, _, line in lines])} if is_final(tables) else set()
    lead = lines[0][2].points if lines else 0
    numbers = [round_.number for round_ in tables.rounds]
    rows = [
        StandingsRow(
            rank=str(line.rank) if line.rank and numbers else "–",
            name=name,
            url=f"{careers}{line.id}/",
            team=team,
            detail=team.name if team and noun == "Driver" else "",
            points=format_points(line.points),
            gross=format_points(line.gross) if line.gross != line.points else "",
            gap=signed(exact(line.points - lead)) if line.rank and line.points < lead else "",
            adjustment=signed(line.adjustment) if line.adjustment else "",
            note=(line.unranked or line.tie) if numbers else "",
            champion=line.id in crowned,
            cells=_cells(line.rounds, numbers),
        )
        for name, team, line in lines
    ]
    return StandingsTable(f"{noun}s", noun, "Avg" if total.average else "Pts", rows)


def _row_html(row: StandingsRow, adjusted: bool) -> str:
    """Only the name and the detail were typed by a user."""
    badge = ' <span class="badge gold">Champion</span>' if row.champion else ""
    detail = f"<small>{escape(row.detail)}{badge}</small>" if row.detail or badge else ""
    note = f'<small class="note">{row.note}</small>' if row.note else ""
    aside = f"{row.gross} gross" if row.gross else row.gap
    adjustment = f"<td><b>{row.adjustment}</b></td>" if adjusted else ""
    return (
        f'<tr class="{row.colour}{" leader" if row.rank == "1" else ""}"><td class="pos">{row.rank}</td>'
        f'<th scope="row" class="who"><a class="slash" href="{row.url}">{escape(row.name)}</a>{detail}{note}</th>'
        f'<td class="pts"><span>{row.points}</span> <small>{aside}</small></td>'
        f"{adjustment}{row.cells}</tr>\n"
    )


def _cells(rounds: Mapping[int, RoundScore], numbers: list[int]) -> str:
    cells = map(rounds.get, numbers)
    return "".join(
        [_cell_html(cell.points, cell.dropped, *map(_FINISH, cell.scores)) if cell else _NO_CELL for cell in cells]
    )


@lru_cache(maxsize=4096)
def _cell_html(points: Points, dropped: bool, *cars: tuple[int | None, Status]) -> str:
    """The points above the places. Nothing in it was typed by a user."""
    finishes = [place for place, status in cars if place and status is Status.FINISHED]
    places = [f"P{place}" if place else status.code for place, status in cars]
    figure = format_points(points)
    if not finishes and not points:
        figure, places = cars[0][1].code, places if cars[0][0] or len(cars) > 1 else []
        kind = "out" if cars[0][1] in (Status.RETIRED, Status.DISQUALIFIED) else "blank"
    elif finishes and min(finishes) <= PODIUM:
        kind = f"p{min(finishes)}"
    else:
        kind = "scored" if points else "blank"
    if dropped and points:
        kind, figure = "dropped", f'<s>{figure}</s><span class="visually-hidden"> dropped</span>'
    return f'<td class="{kind}"><b>{figure}</b> <small>{" ".join(places)}</small></td>'
