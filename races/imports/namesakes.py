"""Two people with one name. They are told apart by team, car number or player, or else the import asks."""

from collections.abc import Callable, Mapping

from races.imports.names import Names, key_of
from races.imports.reading.findings import Question
from races.imports.reading.rows import Reading, Row
from races.imports.reading.words import Role

_MARKS: tuple[Callable[[Row], str], ...] = (
    lambda row: row.team,
    lambda row: f"#{row.number.lstrip('#')}" if row.number else "",
    lambda row: row.player,
)


def name_drivers(reading: Reading, names: Names, team_of: Mapping[str, str]) -> None:
    """Give every row its driver's one name. `team_of` holds the teams of those already in the season."""
    by_name: dict[str, list[tuple[int, Row]]] = {}
    for index, race in enumerate(reading.rounds):
        for row in race.rows:
            row.driver = names.told(f"line {row.line}") or row.driver
            by_name.setdefault(key_of(row.driver), []).append((index, row))
    for rows in by_name.values():
        if len({index for index, _ in rows}) < len(rows):
            _tell_apart(rows, reading, names, team_of)
    for race in reading.rounds:
        race.rows = [row for row in race.rows if row.driver]
    for row in reading.rows():
        row.driver = names.resolve(_already_told_apart(row, names) or row.driver)
    for row in reading.rows():
        row.stands_in_for = names.resolve(row.stands_in_for)


def _already_told_apart(row: Row, names: Names) -> str | None:
    marked = (f"{row.driver} ({mark(row)})" for mark in _MARKS if mark(row))
    return next((name for name in marked if key_of(name) in names.known), None)


def _tell_apart(rows: list[tuple[int, Row]], reading: Reading, names: Names, team_of: Mapping[str, str]) -> None:
    name = rows[0][1].driver
    for mark in _MARKS:
        if all(mark(row) for _, row in rows) and len({(at, key_of(mark(row))) for at, row in rows}) == len(rows):
            # One who is already in the season, with this team, stays who they are.
            own_team = team_of.get(names.find(name) or "") if mark is _MARKS[0] else None
            for _, row in rows:
                row.driver = name if row.team == own_team else f"{name} ({mark(row)})"
            apart = ", ".join(dict.fromkeys(row.driver for _, row in rows))
            reading.findings.warn(f"{name} is in one race more than once. Read as different drivers: {apart}.")
            return
    seen: set[int] = set()
    for index, row in rows:
        if index in seen:
            text = f"{name} is in one race twice. If line {row.line} is another person, what is their name?"
            reading.findings.ask(Question(f"drivers:line {row.line}", text, f'--driver "line {row.line}=NAME"'))
            reading.findings.refuse(f"{name} is in this race twice.", row.line, reading.label(Role.DRIVER), name)
            row.driver = ""
        seen.add(index)
