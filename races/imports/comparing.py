"""The season's tables against what they were, and against the points that the file claims."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from league.selectors.tables import Tables
from races.imports.plan import Plan
from races.imports.reading.rows import Total
from races.imports.reading.words import Role
from races.imports.report import Move
from rules.championship.points import Points
from rules.championship.scoring import score_round
from rules.championship.standings import Standing
from rules.numbers import format_points

_MOST_LINES = 200
_ROUNDING = Fraction(1, 20)  # of an average, in a sheet that shows one decimal

Table = Mapping[str, Standing]


def by_name(tables: Tables) -> tuple[Table, Table]:
    """The drivers' table and the teams'."""
    drivers = {line.driver.name: line.standing for line in tables.drivers}
    return drivers, {line.team.name: line.standing for line in tables.teams}


def moves(before: Table, after: Table) -> list[Move]:
    names = list({**after, **before})[:_MOST_LINES]
    return [Move(name, *_shown(before.get(name)), *_shown(after.get(name))) for name in names]


def _shown(standing: Standing | None) -> tuple[str, str]:
    return (str(standing.rank or "–"), format_points(standing.points)) if standing else ("", "")


def check_points(plan: Plan, tables: Tables) -> None:
    """Ours stand. Each difference is a warning that names its row."""
    _check_race_points(plan, tables)
    reading, rules = plan.reading, tables.record.facts.rules
    drivers, teams = by_name(tables)
    # A driver who changed teams may have a row for each, and two drivers may have been one name in the file.
    named = {row.line: row.driver for row in reading.rows()}
    claims: dict[tuple[bool, str], list[Total]] = {}
    for total in reading.totals:
        name = (
            (named.get(total.line) or plan.drivers.meant(total.driver))
            if total.driver
            else plan.teams.meant(total.team)
        )
        claims.setdefault((bool(total.driver), name or total.driver or total.team), []).append(total)
    numbers = {race.number for race in reading.rounds}
    for (is_driver, name), totals in claims.items():
        standing = (drivers if is_driver else teams).get(name)
        margin = _ROUNDING if (rules.average if is_driver else rules.team_average) else 0
        claimed = [sum(total.points for total in totals), totals[-1].points]
        if not any(-margin <= ours - theirs <= margin for ours in _totals(standing, numbers) for theirs in claimed):
            ours, total = format_points(standing.points if standing else 0), totals[-1]
            message = f"The file gives {name} {total.text}, but the results make {ours}. Ours stands."
            reading.findings.warn(message, total.line, total.column, total.text)


def _totals(standing: Standing | None, rounds: set[int | None]) -> Iterator[Points]:
    """A file may total the season, net or gross, or only the rounds that it holds."""
    if standing is None:
        yield 0
    else:
        yield from (standing.points, standing.gross)
        yield sum(cell.points for number, cell in standing.rounds.items() if number in rounds)


def _check_race_points(plan: Plan, tables: Tables) -> None:
    facts, reading = tables.record.facts, plan.reading
    for race in reading.rounds:
        rows, round_ = [row for row in race.rows if row.points is not None], facts.round(race.number)
        if not rows or round_ is None:
            continue
        paid = {tables.roster.drivers[score.car.driver].name: score.points for score in score_round(facts, round_)}
        for row in rows:
            if row.points is not None and paid.get(row.driver, row.points) != row.points:
                theirs, ours = format_points(row.points), format_points(paid[row.driver])
                column = row.column if row.text == theirs else reading.label(Role.POINTS)
                message = f"The file gives {row.driver} {theirs} in round {race.number}, but the result pays {ours}."
                reading.findings.warn(f"{message} Ours stands.", row.line, column, theirs)
