"""Finishing places worked back from the points that a file gives."""

from collections.abc import Sequence
from fractions import Fraction

from races.imports.reading.findings import Findings
from races.imports.reading.rows import FileRound, Payout, Row
from rules.championship.points import Points, exact
from rules.championship.terms import NON_STARTERS, Status
from rules.numbers import format_points


def place_by_points(race: FileRound, number: int, payout: Payout, findings: Findings) -> None:
    """Give a place to each row that has only points. A car with none raced, in a place that we cannot know."""
    tables: dict[int, list[Row]] = {}
    for row in race.rows:
        tables.setdefault(row.table, []).append(row)
    for rows in tables.values():
        pending = [row for row in rows if row.status is None]
        if pending:
            _place(pending, payout(number, sum(row.status not in NON_STARTERS for row in rows)), number, findings)
    race.rows = [row for row in race.rows if row.status is not None]


def _place(rows: list[Row], pay: Sequence[Points], number: int, findings: Findings) -> None:
    free = dict(enumerate(pay, 1))
    best = max(row.points or Fraction() for row in rows)
    for row in rows:
        place = next((place for place, points in free.items() if points == row.points), None)
        if not row.points:
            row.status = Status.UNPLACED
        elif place is not None:
            row.status, row.place = Status.FINISHED, place
            del free[place]
            if pay.count(row.points) > 1:
                message = f"Several places pay this much. Read as place {place}, by the order of the rows."
                findings.warn(message, row.line, row.column, row.text)
        elif row.points in pay:
            findings.refuse("Another car has the place that pays this much.", row.line, row.column, row.text)
        else:
            findings.refuse(_no_such_place(pay, best, number), row.line, row.column, row.text)


def _no_such_place(pay: Sequence[Points], best: Fraction, number: int) -> str:
    table = "-".join(map(format_points, pay))
    if pay and pay[0] in (best / 2, best * 2):
        fix = f"--set multipliers={number}:{format_points(exact(best / pay[0]))}"
    else:
        fix = "--set points=... for another points table, or --cells places if these are places"
    return f"No place pays this much under {table}. Use {fix}."
