"""A table within a sheet: its header, its columns and its lines."""

import re
from dataclasses import dataclass

from races.imports.reading import values
from races.imports.reading.rows import Column, Row
from races.imports.reading.sheets import Line
from races.imports.reading.words import Role, fold

RACE_ROLES = (Role.ROUND, Role.RACE, Role.CIRCUIT, Role.DATE)
SAMPLE_LINES = 200
TEAM_TABLE_TITLE = re.compile(
    r"\b(teams|constructors?|constructeurs|constru[c]?tores|costruttori|konstrukteur\w*|ecuries|equip[aeo]s|scuderie|"
    r"squadre|escuderias|team ?(standings|table|championship|points|wertung))\b|^(team|ecurie|equipe)$"
)
_SUM_WORDS = ("total", "totals", "grand total", "total points", "sum", "totaux", "somme", "gesamt", "summe", "totale")


@dataclass(slots=True)
class Table:
    preamble: list[Line]
    header: Line | None
    columns: list[Column]
    body: list[Line]

    def column(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role is role), None)

    def has(self, *roles: Role) -> bool:
        return any(column.role in roles for column in self.columns)

    def indexes(self) -> dict[Role, int]:
        return {column.role: column.index for column in reversed(self.columns)}

    def sample(self, column: Column) -> list[str]:
        return [cell for line in self.body[:SAMPLE_LINES] if (cell := line.cell(column.index))]

    def where(self, line: Line, column: Column) -> tuple[int, str]:
        """A cell's line and column, as the file has them."""
        return (column.line, line.cell(0)) if column.line else (line.number, column.label)

    def repeats_header(self, line: Line) -> bool:
        return self.header is not None and line.filled == self.header.filled


def named_row(line: Line, at: dict[Role, int]) -> Row:
    """A row with the line's names filled in."""
    driver = line.cell(at.get(Role.DRIVER))
    if first_name := line.cell(at.get(Role.FIRST_NAME)):
        driver = f"{first_name} {driver}".strip()
    team = line.cell(at.get(Role.TEAM))
    team = "" if team in ("-", "–", "—") else team
    return Row(line.number, driver, team, line.cell(at.get(Role.PLAYER)), line.cell(at.get(Role.NUMBER)))


def is_sum(line: Line) -> bool:
    """A row of totals under the table."""
    first, *rest = line.filled
    return fold(first) in _SUM_WORDS and all(values.number(cell) is not None for cell in rest)
