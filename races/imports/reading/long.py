"""A row for each car in each race, or in a single race."""

import re
from dataclasses import replace
from itertools import pairwise

from league.names import MAX_NAME
from races.imports.reading import preamble, values
from races.imports.reading.choices import Choices
from races.imports.reading.dates import lacks_year, read_dates, warn_of_no_year
from races.imports.reading.rows import FileRound, Layout, Reading, Row, Total
from races.imports.reading.sheets import Line
from races.imports.reading.tables import RACE_ROLES, TEAM_TABLE_TITLE, Table, is_sum, named_row
from races.imports.reading.totals import totals_below
from races.imports.reading.values import Outcome, Outcomes
from races.imports.reading.words import ABSENT, Role, fold, header_role
from rules.championship.terms import Cause, Status

_NO_GRID_PLACE = {"pl", "pit", "pit lane", "pitlane", "pits", "stands", "box", "boxes", "-", "–", "—", "0", "n a"}
_DITTO = frozenset(('"', "''", "〃", "”", "“", "„", "idem", "ditto", "dito"))
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-–#]|text|string|int(eger)?|number|(?:[dmyja]{1,4}[-/. ]){2}[dmyja]{1,4}", re.IGNORECASE
)
_CAUSES = {fold(text): cause for cause in Cause for text in (cause.value, cause.label)}
_COUNTS = {Role.LAPS: "laps", Role.OUT_ORDER: "out_order", Role.PLACE_PENALTY: "places_dropped", Role.TABLE: "table"}


def read_long(table: Table, reading: Reading, choices: Choices, season: str) -> None:
    lines, below = _split_off_totals(table)
    if lines and _is_units(lines[0]) and not table.repeats_header(lines[0]):
        reading.findings.warn("This line was read as part of the header.", lines.pop(0).number)
    table = replace(table, body=_without_dittos(lines, table))
    reader = _LongReader(table, reading, choices)
    lines = reader.of_season([line for line in table.body if not is_sum(line) and not reader.is_filler(line)], season)
    if table.has(*RACE_ROLES):
        reader.read_labelled(lines)
    else:
        reader.read_blocks(lines)
    reading.rounds = [race for race in reading.rounds if race.rows]
    reading.totals = [*reader.totals.values(), *totals_below(below, None, reading.label(Role.POINTS))]
    reading.layout = Layout.LONG if len(reading.rounds) > 1 or table.has(Role.ROUND) else Layout.SINGLE_RACE


def _split_off_totals(table: Table) -> tuple[list[Line], list[Line]]:
    """The results, and any tables of teams or drivers at their foot. Nothing is cut if results go on below those."""
    body = table.body
    start = None
    for at, (above, line) in enumerate(pairwise(body), 1):
        if line.number > above.number + 1:
            heading = body[at : at + 2] if len(line.filled) == 1 else [line]  # a title may stand over the header
            if any(_heads_totals(each, table) for each in heading):
                start = at
                break
    lines, below, driver = body[:start], body[start:] if start else [], table.indexes().get(Role.DRIVER)
    drivers, width = {fold(line.cell(driver)) for line in lines} - {""}, 0
    for line in below:
        if _heads_totals(line, table):
            width = len(line.filled) if Role.DRIVER in map(header_role, line.filled) else 0
        elif table.repeats_header(line) or (fold(line.cell(driver)) in drivers and len(line.filled) > width):
            return body[:], []
    return lines, below


def _heads_totals(line: Line, table: Table) -> bool:
    if len(line.filled) == 1:
        return bool(TEAM_TABLE_TITLE.fullmatch(fold(line.filled[0])))
    roles = {header_role(cell) for cell in line.filled}
    has_points = not roles.isdisjoint((Role.POINTS, Role.TOTAL))
    if Role.DRIVER in roles:  # under a single race, this could head another
        return has_points and roles.isdisjoint(RACE_ROLES) and table.has(*RACE_ROLES)
    return Role.TEAM in roles and Role.PLAYER not in roles and (has_points or None not in roles)


def _is_units(line: Line) -> bool:
    """Under the header: units, or its words in another language."""
    return len(line.filled) > 1 and all(
        (_UNIT.fullmatch(cell) or header_role(cell)) and not values.points(cell) for cell in line.filled
    )


def _without_dittos(lines: list[Line], table: Table) -> list[Line]:
    repeating = {column.index for column in table.columns if column.role in (*RACE_ROLES, Role.TEAM)}
    for at, line in enumerate(lines):
        if at and not _DITTO.isdisjoint(line.cells):
            above, cells = lines[at - 1], enumerate(line.cells)
            lines[at] = Line(
                line.number, tuple(above.cell(i) if c in _DITTO and i in repeating else c for i, c in cells)
            )
    return lines


class _LongReader:
    def __init__(self, table: Table, reading: Reading, choices: Choices) -> None:
        self.table, self.reading, self.choices = table, reading, choices
        self.findings = reading.findings
        self.at = table.indexes()
        self.labels = {role: reading.label(role) for role in Role}
        self.outcomes = Outcomes(choices, self.findings)
        self.dates = read_dates((self.cell(line, Role.DATE) for line in table.body), choices.dates, self.findings)
        self.yearless: set[str] = set()  # dates already warned of
        self.in_order = not table.has(Role.POSITION, Role.POINTS)
        self.totals: dict[str, Total] = {}

    def cell(self, line: Line, role: Role) -> str:
        return line.cell(self.at.get(role))

    def refuse(self, message: str, line: Line, role: Role) -> None:
        self.findings.refuse(message, line.number, self.labels[role], self.cell(line, role))

    def is_filler(self, line: Line) -> bool:
        """A race's subtotal, or a row kept ready in which a formula already shows 0."""
        if self.cell(line, Role.DRIVER) or self.cell(line, Role.POSITION) or self.cell(line, Role.STATUS):
            return False
        words = (word for cell in line.filled for word in cell.split())
        return self.cell(line, Role.POINTS) in ("0", "#N/A") or Role.TOTAL in map(header_role, words)

    def of_season(self, lines: list[Line], season: str) -> list[Line]:
        """A file of several seasons gives only the one that is being imported."""
        seasons = {self.cell(line, Role.SEASON) for line in lines if not self.table.repeats_header(line)} - {""}
        if len(seasons) < 2:
            return lines
        wanted = [line for line in lines if fold(self.cell(line, Role.SEASON)) == fold(season)]
        listed = ", ".join(sorted(seasons)[:20])
        if wanted:
            self.findings.warn(f"The file holds the seasons {listed}. Only {season} is read.")
        else:
            self.findings.refuse(f"The file holds the seasons {listed}. Import each into a season of that name.")
        return wanted

    def read_blocks(self, lines: list[Line]) -> None:
        """One race, or several that each stand under a title or a repeat of the header."""
        titles, race = self.table.preamble, None
        plain: list[tuple[FileRound, str]] = []
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            if self.table.repeats_header(line):
                race = None
            elif len(line.filled) == 1 and (preamble.is_title(line.filled[0]) or self.opens_race(following, race)):
                titles, race = [*titles, line], None
            else:
                if race is None:
                    race = FileRound(line.number)
                    preamble.describe(race, titles, self.choices, self.findings)
                    self.reading.rounds.append(race)
                    plain += [(race, title.filled[0]) for title in titles[-1:] if len(title.filled) == 1]
                    titles = []
                self.add(line, race)
        # Over one race, a plain title may be the club's. Over each of several, it is the race's name.
        if len({title for _, title in plain}) == len(self.reading.rounds) > 1:
            for race, title in plain:
                race.name = race.name if race.title or race.number or race.date else title[:MAX_NAME]

    def opens_race(self, line: Line | None, race: FileRound | None) -> bool:
        """The header again, or a winner who is not this race's."""
        if line is None or self.table.repeats_header(line):
            return line is not None
        is_winner = values.place(self.cell(line, Role.POSITION)) == 1 and Role.TABLE not in self.at
        return is_winner and (race is None or any(row.place == 1 for row in race.rows))

    def read_labelled(self, lines: list[Line]) -> None:
        """Races told apart by their round, name or date."""
        lines = [line for line in lines if not self.table.repeats_header(line)]
        labels = [tuple(self.cell(line, role) for role in RACE_ROLES) for line in lines]
        written = [label for label in labels if any(label)]
        written_once = len(written) == len(set(written))  # as merged cells leave it
        numbers = self.round_numbers(labels)
        races: dict[object, FileRound] = {}
        drivers: dict[int, set[tuple[str, str]]] = {}
        race = None
        for line, label in zip(lines, labels, strict=True):
            if len(line.filled) == 1 and not self.cell(line, Role.DRIVER) and not (written_once and any(label)):
                self.findings.warn(f'"{line.filled[0][:80]}" is not a result, and was passed over.', line.number)
                continue
            if any(label) or not written_once or race is None:
                key = self.race_key(line, numbers) if written else ()
                who = (fold(self.cell(line, Role.DRIVER)), fold(self.cell(line, Role.TEAM)))
                found = races.get(key)
                # With no round numbers, a circuit that comes back with the same drivers is a second visit.
                if found is None or (found is not race and found.number is None and who in drivers[found.line]):
                    found = races[key] = FileRound(line.number, key if isinstance(key, int) else None)
                    drivers[found.line] = set()
                    self.reading.rounds += [found] if key is not None else []
                race = found
                drivers[race.line].add(who)
                self.describe(race, line, checked=key is not None)
            if len(line.filled) > sum(map(bool, label)):
                self.add(line, race)

    def round_numbers(self, labels: list[tuple[str, ...]]) -> dict[tuple[str, ...], set[int]]:
        """The numbers that go with each race's name and date, for a row that leaves its own out."""
        numbers: dict[tuple[str, ...], set[int]] = {}
        for label in set(labels):
            if number := values.round_label(label[0])[0]:
                numbers.setdefault(label[1:], set()).add(number)
        return numbers

    def race_key(self, line: Line, numbers: dict[tuple[str, ...], set[int]]) -> object:
        """The round's number, else its name and date. None for a row that belongs nowhere."""
        text, *rest = (self.cell(line, role) for role in RACE_ROLES)
        if text or numbers:
            known = numbers.get(tuple(rest), set()) if any(rest) and not text else set()
            number = next(iter(known)) if len(known) == 1 else values.round_label(text)[0]
            if not number:
                self.refuse("A round is a whole number from 1.", line, Role.ROUND)
            return number or None
        if not any(rest):
            self.refuse("The row names no race.", line, next(role for role in RACE_ROLES[::-1] if role in self.at))
            return None
        return fold(rest[0]), fold(rest[1]), self.dates.get(rest[2]) or fold(rest[2])

    def describe(self, race: FileRound, line: Line, *, checked: bool) -> None:
        name = self.cell(line, Role.RACE) or values.round_label(self.cell(line, Role.ROUND))[1]
        text = self.cell(line, Role.DATE)
        day = self.dates.get(text)
        if day is None and lacks_year(text):
            if text not in self.yearless:
                self.yearless.add(text)
                warn_of_no_year(text, line.number, self.findings)
        elif text and day is None:
            self.refuse("Not a date. Write it as 2026-01-31.", line, Role.DATE)
        # The tables of one round may play on different days.
        elif checked and day and race.date and day != race.date and Role.TABLE not in self.at:
            self.refuse(f"Line {race.line} dates this round {race.date}.", line, Role.DATE)
        if checked and name and race.name and fold(name) != fold(race.name):
            self.refuse(f"Line {race.line} calls this round {race.name}.", line, Role.RACE)
        race.name, race.date = race.name or name, race.date or day
        race.circuit = race.circuit or self.cell(line, Role.CIRCUIT)

    def add(self, line: Line, race: FileRound) -> None:
        row = named_row(line, self.at)
        if not row.driver:
            if len(line.filled) == 1 and not values.place(line.filled[0]):
                self.findings.warn(f'"{line.filled[0][:80]}" is not a result, and was passed over.', line.number)
                return
            self.refuse("The driver's name is missing.", line, Role.DRIVER)
        self.read_details(line, row)
        if self.read_result(line, row, race) and row.driver:
            race.rows.append(row)

    def read_result(self, line: Line, row: Row, race: FileRound) -> bool:
        """False for an absence, or a result that cannot be read."""
        role = next((role for role in (Role.POSITION, Role.POINTS, Role.STATUS) if role in self.at), Role.DRIVER)
        row.column, row.text = self.labels[role], self.cell(line, role)
        outcome = self.outcome(line, row)
        if outcome is None:
            return False
        if outcome.meaning in ("", Status.FINISHED) and not outcome.place:
            if role is Role.POINTS and row.points is not None:
                return True
            if self.in_order:
                outcome = Outcome(1 + next((other.place for other in reversed(race.rows) if other.place), 0))
            elif not outcome.meaning and (row.reason or row.laps is not None or row.grid or row.points):
                self.refuse("The car raced, but has neither a place nor a status.", line, role)
            elif not outcome.meaning and row.driver:
                self.findings.warn(f"{row.driver} has no result, and counts as absent.", line.number)
        return row.take(outcome)

    def outcome(self, line: Line, row: Row) -> Outcome | None:
        role = Role.POSITION if Role.POSITION in self.at or row.points is not None else Role.POINTS
        place_text, status_text = self.cell(line, role), self.cell(line, Role.STATUS)
        status = self.outcomes.read(status_text, line.number, self.labels[Role.STATUS])
        if status and status.meaning and values.place(place_text) == 0:
            return status
        place = self.outcomes.read(place_text, line.number, self.labels[role])
        if place is None or status is None:
            return None
        # A dash in either column only says that it has nothing to add.
        meanings = [meaning for meaning in (place.meaning, status.meaning) if meaning and meaning != ABSENT]
        nothing = "" if place.place or status.place else place.meaning or status.meaning
        return Outcome(place.place or status.place, meanings[0] if meanings else nothing, place.reason or status.reason)

    def read_details(self, line: Line, row: Row) -> None:
        if (text := self.cell(line, Role.GRID)) and fold(text) not in _NO_GRID_PLACE:
            row.grid = values.place(text) or None
            if row.grid is None and self.outcomes.peek(text) is None:
                self.refuse("A grid place is a whole number from 1, PL for the pit lane, or empty.", line, Role.GRID)
        for role, name in _COUNTS.items():
            if (text := self.cell(line, role)) not in ("", "-", "–"):
                self.read_count(line, row, role, name)
        cause = self.cell(line, Role.CAUSE)
        row.cause = _CAUSES.get(fold(cause))
        row.reason = self.cell(line, Role.REASON) or ("" if row.cause else cause)
        row.stands_in_for, row.own_team = self.cell(line, Role.STANDS_IN_FOR), self.cell(line, Role.OWN_TEAM)
        row.penalty_reason = self.cell(line, Role.PENALTY_REASON)
        row.points = values.points(text) if (text := self.cell(line, Role.POINTS)) else None
        if (text := self.cell(line, Role.TOTAL)) and (points := values.points(text)) is not None:
            # A running total: each driver's last one stands.
            total = Total(line.number, self.labels[Role.TOTAL], text, points, row.driver, row.team)
            self.totals[fold(row.driver)] = total

    def read_count(self, line: Line, row: Row, role: Role, name: str) -> None:
        text = self.cell(line, role)
        count = values.place(text)
        if role is Role.TABLE:
            word = text.split()[-1] if header_role(text.split()[0]) is Role.TABLE else text
            count = (
                ord(word.upper()) - 64 if len(word) == 1 and word.isascii() and word.isalpha() else values.place(word)
            )
        least = 1 if role in (Role.TABLE, Role.OUT_ORDER) else 0
        if count is None or count < least:
            self.refuse(f"Expected a whole number from {least}.", line, role)
        else:
            setattr(row, name, count)
