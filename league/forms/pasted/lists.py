"""From pasted text to the drivers that it names. The organiser sees the reading, and can overrule it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from league.forms.pasted.columns import PastedColumn, guess, header_of
from league.forms.pasted.lines import PastedLine, PastedRow, lines_of, listed, row_of, separator_of, under_headings
from league.services.field import ListedDriver
from rules.championship.terms import Role
from rules.errors import MalformedError
from rules.messages import Message

MAX_ROWS = 500
MAX_COLUMNS = 20
_HEADER_WITHIN = 5  # lines of the top
_OPEN_QUOTE = Message("pasted.open_quote", "Line {line} has an unclosed quotation mark. Keep a name on one line.")
_TOO_LARGE = Message("pasted.too_large", "Paste at most {rows} rows of {columns} columns at a time.")


@dataclass(frozen=True)
class PastedList:
    rows: list[PastedRow]
    columns: list[PastedColumn]
    titles: list[str]  # the lines above the first name

    def sample(self, column: int) -> list[str]:
        return list(dict.fromkeys(row.cells[column] for row in self.rows if row.cells[column]))[:3]

    def entrants(self, columns: Sequence[PastedColumn]) -> list[ListedDriver]:
        found, team = [], ""
        for row in self.rows:
            held: dict[PastedColumn, list[str]] = {kind: [] for kind in PastedColumn}
            for cell, kind in zip(row.cells, columns, strict=True):
                held[kind] += [cell] if cell else []
            # A spreadsheet names a team once, in the first column, for the rows under it.
            above = team if columns[0] is PastedColumn.TEAM and row.role is not Role.GUEST else ""
            team, colour = next(iter(held[PastedColumn.TEAM]), above), next(iter(held[PastedColumn.COLOUR]), row.colour)
            players = held[PastedColumn.PLAYER] or [""]
            for index, driver in enumerate(held[PastedColumn.DRIVER] or [""] * bool(team)):
                found.append(
                    ListedDriver(driver, team, players[min(index, len(players) - 1)], row.role, colour, row.line)
                )
        return found


def read_list(text: str, known_teams: Collection[str] = ()) -> PastedList:
    """The pasted text, as a list of the field. `known_teams` holds name keys."""
    lines = lines_of(text)
    _check_size(len(lines), 0)
    if broken := next((line for line in lines if line.text.count('"') % 2), None):
        raise MalformedError(_OPEN_QUOTE.given(line=broken.number), "text")
    separator = separator_of(lines)
    header, body = _header_and_body(lines, separator)
    headed = [] if len(header) > 1 else list(under_headings(body, separator))
    rows = _without_title(headed) if headed else _table(body, separator, header)
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise MalformedError(Message("pasted.no_name", "There is no name in this list."), "text")
    width = max(len(row.cells) for row in rows)
    _check_size(len(rows), width)
    padded = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    used = [index for index in range(width) if any(cells[index] for cells in padded)]
    rows = [replace(row, cells=[cells[index] for index in used]) for row, cells in zip(rows, padded, strict=True)]
    if len(header) > 1 or (header and width == 1):
        columns = [header[index] if index < len(header) else PastedColumn.IGNORED for index in used]
    else:
        columns = guess(rows, known_teams, under_headings=bool(headed))
    return PastedList(rows, columns, [line.text for line in lines if line.number < rows[0].line])


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise MalformedError(_TOO_LARGE.given(rows=MAX_ROWS, columns=MAX_COLUMNS), "text")


def _header_and_body(lines: list[PastedLine], separator: str) -> tuple[list[PastedColumn], list[PastedLine]]:
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        if header := header_of(row_of(line, separator).cells):
            return header, lines[index + 1 :]
    return [], lines


def _without_title(rows: list[PastedRow]) -> list[PastedRow]:
    """A lone line above the first heading is a title, and a heading such as “Drivers:” names no team."""
    if len(rows) > 1 and not rows[0].cells[0] and rows[1].cells[0]:
        rows = rows[1:]
    return [replace(row, cells=["", *row.cells[1:]]) if header_of(row.cells[:1]) else row for row in rows]


def _table(lines: list[PastedLine], separator: str, header: list[PastedColumn]) -> list[PastedRow]:
    rows = [row_of(line, separator) for line in lines]
    if len(header) > 1:
        return rows
    if len(lines) == 1 and len(names := listed(lines[0])) > 3:
        return names
    titled = len(rows) > 1 and len(rows[0].cells) == 1 < len(rows[1].cells) and rows[1].line > rows[0].line + 1
    return rows[1:] if titled else rows
