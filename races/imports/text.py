"""A report as the command line prints it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from django.core.management.base import OutputWrapper

from league.exports.table import ExportTable
from league.management.season import print_table
from league.sheets.roles import ColumnRole
from races.imports.flags import flag
from races.imports.merging.three_way import Side
from races.imports.reading.mapping import Layout
from races.imports.reading.remarks import Source
from races.imports.report import Difference, Report, StandingMove, said_once

_LONGEST_VALUE, _MOST_CELLS = 80, 5


def print_preview(report: Report, out: OutputWrapper) -> None:
    how = [Layout(report.layout).label] if report.layout else []
    how += [f"sheet {report.sheet}"] if report.sheet else []
    how += [f"header on line {report.header_line}"] if report.header_line else []
    how += [f"encoding {report.encoding}", f"separator {report.separator}"] if report.encoding else []
    if how:
        out.write(f"Read as: {'; '.join(how)}")
    columns = [(each.letter, each.header, ColumnRole(each.role).label, each.sample[:40]) for each in report.columns]
    _print("Columns", ("", "Header", "Read as", "Example"), columns, out)
    for title, names in (
        ("Settings", report.settings),
        ("New drivers", report.new_drivers),
        ("New teams", report.new_teams),
    ):
        if names:
            out.write(f"{title}: {', '.join(names)}")
    rounds = [
        (f"{each.season} {each.number}".strip(), each.title, each.date, each.cars, each.effect)
        for each in report.rounds
    ]
    _print("Rounds", ("", "Race", "Date", "Cars", ""), rounds, out)
    for title, moves in (("Drivers", report.drivers), ("Teams", report.teams)):
        _print(title, ("", "Name", "Points", "Before"), list(map(_move, moves)), out)


def print_changes(report: Report, out: OutputWrapper) -> None:
    if len(report.seasons) > 1:
        seasons = [(each.slug, each.name, "closed" if each.closed else "open", each.leader) for each in report.seasons]
        _print("Seasons", ("", "Name", "", "Leader"), seasons, out)
    changes = [(each.where, each.who, each.before, each.after) for each in report.changes]
    _print("Changed by the file", ("", "", "Before", "After"), changes, out)
    if report.unlisted:
        out.write(f"And {report.unlisted} more.")


def warnings(report: Report) -> Iterator[str]:
    for message, sources in said_once(report.warnings):
        yield f"Warning: {_at(sources)}{message}"
    for key, differences in groupby(report.behind, lambda each: each.key):
        way_out = f" To take the sheet's instead, give {flag(key, Side.REPLACE)}." if key else ""
        yield f"Warning: the sheet is behind, and what Pitwall has stays.{way_out}"
        yield from _differences(differences)


def objections(report: Report) -> Iterator[str]:
    for message, sources in said_once(report.problems):
        yield f"{_at(sources)}{message}"
    for question in report.questions:
        cells = [] if question.differences else [Source(**each) for each in question.cells[:_MOST_CELLS]]
        yield f"{_at(cells)}{question.text} Settle it with {question.flag}."
        yield from _differences(question.differences)


def _differences(differences: Iterable[Difference]) -> Iterator[str]:
    return (f"  {each.where}, {each.who}: in Pitwall {each.before}; in the file {each.after}" for each in differences)


def _at(sources: Sequence[Source]) -> str:
    return f"{'; '.join(map(_cell, sources))}: " if sources else ""


def _cell(source: Source) -> str:
    where = [f"sheet {source.sheet}"] if source.sheet else []
    where += [f"line {source.line}"] if source.line else []
    where += [f'column {source.column}, value "{source.value[:_LONGEST_VALUE]}"'] if source.column else []
    return ", ".join(where)


def _move(move: StandingMove) -> tuple[str, ...]:
    before = f"{move.points_before} (position {move.rank_before})" if move.points_before else "new"
    return move.rank, move.name, move.points, before if move.changed else "the same"


def _print(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]], out: OutputWrapper) -> None:
    if rows:
        print_table(ExportTable(title, columns, [list(map(str, row)) for row in rows]), out)
        out.write()
