"""The cells of one result, read into a `FileResult`."""

import re
from collections.abc import Callable, Iterator, Mapping

from league.sheets.cells import EMPTY, LARGEST, Cell, status_key
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import ABSENT, MEANINGS, NO, PIT_LANE, YES, fold
from races.imports.reading.blocks import CellLine
from races.imports.reading.contents import FileResult, FileRound
from races.imports.reading.labels import RaceLabel, label_of
from races.imports.reading.mapping import Layout, MappedColumn, TableMapping
from races.imports.reading.remarks import Findings, Question, Source
from rules.championship.terms import Cause, Status
from rules.messages import Message

_CAUSES = {fold(text): cause for cause in Cause for text in (cause.value, cause.label)}
_TEXTS = (Role.TEAM, Role.PLAYER, Role.NUMBER, Role.STANDS_IN_FOR, Role.OWN_TEAM, Role.PENALTY_REASON, Role.REASON)
_COUNTS = {Role.GRID: "grid", Role.LAPS: "laps", Role.OUT_ORDER: "out_order", Role.PLACE_PENALTY: "places_dropped"}
_FIELDS = {role: role.value for role in (*_TEXTS, Role.CAUSE, Role.TABLE)} | _COUNTS
_DASHES = ("-", "–", "—", "\\N")


def stated_by(slot: Mapping[Role, MappedColumn], *, has_team: bool) -> frozenset[str]:
    return frozenset(name for role, name in _FIELDS.items() if role in slot or (has_team and role is Role.TEAM))


class ResultCells:
    def __init__(
        self,
        line: CellLine,
        slot: Mapping[Role, MappedColumn],
        source: Callable[[CellLine, MappedColumn | None], Source],
        findings: Findings,
    ) -> None:
        self.line, self.slot, self.findings, self._source = line, slot, findings, source
        self.cells = {role: line.cells[column.index] for role, column in slot.items()}

    def __getitem__(self, role: Role) -> Cell:
        return self.cells.get(role, EMPTY)

    def fix(self, role: Role, cell: Cell) -> None:
        """Give a role the cell that a header holds."""
        self.cells[role] = cell

    def source(self, role: Role) -> Source:
        return self._source(self.line, self.slot.get(role) or self.slot.get(Role.DRIVER))

    def refuse(self, message: Message, role: Role) -> None:
        if self[role].is_error:
            message = Message(
                "sheet.error_cell",
                "This cell holds an error, or a formula with no saved value. Mend it in the spreadsheet.",
            )
        self.findings.refuse(message, self.source(role))

    def race_label(self) -> RaceLabel | None:
        """None for a row that belongs to no race."""
        number, name, circuit, date = (self[role] for role in RACE_ROLES)
        label = label_of(number.text) if number else label_of(name.text) if name else RaceLabel()
        if date and not any(date.days) and date.meaning != ABSENT:
            self.refuse(Message("sheet.not_a_date", "This is not a date. Write it as 2026-01-31."), Role.DATE)
        if number and not label.number and not (number.number and number.number > LARGEST):
            self.refuse(Message("sheet.not_a_round", "A round is a whole number from 1."), Role.ROUND)
            return None
        label = label._replace(name=name.text) if number and name else label
        label = RaceLabel(
            label.number or (int(number.number or 0) or None),
            label.name,
            circuit.text,
            date if any(date.days) else label.date,
            label.table,
        )
        missing = next((role for role in RACE_ROLES if role in self.slot), None)
        if not label and missing and not date:
            self.refuse(Message("sheet.no_race", "The row names no race."), missing)
            return None
        return label

    def check_same_race(self, label: RaceLabel, first: RaceLabel, line: int) -> None:
        if label.name and first.name and fold(label.name) != fold(first.name):
            self.refuse(
                Message("sheet.two_names", "Line {line} calls this round {name}.", line=line, name=first.name),
                Role.RACE,
            )
        # The tables of one round may play on different days.
        if label.date and first.date and label.date.days != first.date.days and Role.TABLE not in self.slot:
            self.refuse(
                Message("sheet.two_dates", "Line {line} dates this round {date}.", line=line, date=first.date.text),
                Role.DATE,
            )

    def named(self) -> FileResult:
        """With the names filled in, and no result."""
        first, name = self[Role.FIRST_NAME].text, self[Role.DRIVER].text
        result = FileResult(self.source(Role.DRIVER), name if f"{first} " in name else f"{first} {name}".strip())
        for role in _TEXTS:
            if (text := self[role].text) and text not in _DASHES:
                setattr(result, role, text)
        return result

    def results(self, mapping: TableMapping, race: FileRound, flags: list[tuple[Cell, Cell]]) -> Iterator[FileResult]:
        """None for an absence or an unreadable cell. Several where those who share a status share a cell."""
        result, is_names = self.named(), mapping.layout is Layout.NAMES
        if errors := [
            role for role, cell in self.cells.items() if cell.is_error and role not in ("total", "results", "across")
        ]:
            self.refuse(Message("sheet.no_driver", "The driver's name is missing."), errors[0])
            return
        if is_names and (not self[Role.DRIVER].is_name or self[Role.DRIVER].meaning == ABSENT):
            return
        by_points = Role.POSITION not in self.cells and Role.POINTS in self.cells and mapping.layout is not Layout.ORDER
        role = Role.POINTS if by_points else Role.POSITION
        result.source = result.source if is_names else self.source(role)
        if not result.driver:
            if self[role] or self[Role.STATUS]:
                self.refuse(Message("sheet.no_driver", "The driver's name is missing."), Role.DRIVER)
            return
        self._read_details(result, race)
        in_order = not by_points and (Role.POSITION not in self.cells or mapping.layout is Layout.ORDER)
        if self._read_outcome(result, race, role, flags, in_order=in_order):
            for name in re.findall(r"[^,;/& ][^,;/&]*", result.driver) if is_names and not result.place else [""]:
                yield (
                    FileResult(result.source, name.strip(), status=result.status, grid=result.grid) if name else result
                )

    def _read_details(self, result: FileResult, race: FileRound) -> None:
        for role, name in _COUNTS.items():
            cell = self[role]
            if not cell or (role is Role.GRID and (cell.word in PIT_LANE or cell.meaning)) or cell.meaning == ABSENT:
                continue
            count = cell.place or (None if role is Role.OUT_ORDER else cell.whole)
            if count is None:
                self.refuse(Message("sheet.not_a_count", "A whole number is expected here."), role)
            else:
                setattr(result, name, count)
        result.cause = _CAUSES.get(self[Role.CAUSE].word)
        result.reason = result.reason or ("" if result.cause else self[Role.CAUSE].text)
        place, points, pole = self[Role.POSITION], self[Role.POINTS], self[Role.POLE]
        result.points = place.points if points.number is None else points.number
        if result.points is not None:
            result.points_source = self.source(Role.POSITION if points.number is None else Role.POINTS)
        is_pole = place.pole or points.pole or pole.word in YES or (pole and pole.word == fold(result.driver))
        race.marks_pole |= bool(is_pole)
        if is_pole and result.grid is None:
            result.grid, result.stated = 1, frozenset({"grid"})

    def _read_outcome(
        self, result: FileResult, race: FileRound, role: Role, flags: list[tuple[Cell, Cell]], *, in_order: bool
    ) -> bool:
        """Set the place and the status. False if there is no result."""
        main, status = self[role], self[Role.STATUS]
        place = (main.spelt_place if role is Role.POSITION or main.number is None else None) or status.place
        said = [
            cell
            for cell in (
                main,
                status,
                *(header for header, flag in flags if flag.word in YES or flag.meaning == header.meaning),
            )
            if cell.meaning not in ("", ABSENT, Status.FINISHED)
        ]
        said += [Cell("DNF") for header, flag in flags if header.meaning == Status.FINISHED and flag.word in NO]
        said.sort(key=lambda cell: (cell.only_reason, cell.meaning == Status.RETIRED))
        is_cause = status.is_name and not status.is_result and not status.text[0].isdigit()
        result.reason = result.reason or main.reason or status.reason or (status.text if is_cause else "")
        scored = role is Role.POINTS and main.number is not None
        if main and not (place or main.meaning or scored or ((said or is_cause) and (len(main.text) == 1))):
            self._ask_about(main, role)
            return False
        meaning = said[0].meaning if said and not (said[0].only_reason and (place or result.points)) else ""
        if not meaning and not place and not scored:
            return self._without_place(result, race, in_order=in_order, retired=is_cause)
        if meaning in (Status.RETIRED, Status.UNPLACED) and (
            (result.points and (place or scored)) or (place and meaning == Status.UNPLACED)
        ):
            result.reason, meaning = result.reason or Status.RETIRED.code * (meaning == Status.RETIRED), ""
        if meaning or place:
            result.status = Status(meaning or Status.FINISHED)
            result.place = place if result.status in (Status.FINISHED, Status.DISQUALIFIED) else None
        return True

    def _without_place(self, result: FileResult, race: FileRound, *, in_order: bool, retired: bool) -> bool:
        meanings = {self[role].meaning for role in (Role.POSITION, Role.POINTS, Role.STATUS)}
        if retired:
            result.status = Status.RETIRED
        elif in_order and ABSENT not in meanings:
            result.status = Status.FINISHED
            result.place = 1 + next((other.place for other in reversed(race.results) if other.place), 0)
        elif Status.FINISHED in meanings:
            result.status = Status.UNPLACED
        elif result.points or (ABSENT not in meanings and (result.reason or result.laps is not None or result.grid)):
            self.refuse(
                Message("sheet.no_place", "The car raced, but has neither a place nor a status."), Role.POSITION
            )
        elif ABSENT not in meanings:
            message = Message("sheet.absent", "{driver} has no result, and counts as absent.", driver=result.driver)
            self.findings.warn(message, result.source)
        return result.status is not None

    def _ask_about(self, cell: Cell, role: Role) -> None:
        if cell.number:
            self.refuse(Message("sheet.not_a_place", "A place is a whole number from 1 to 9999."), role)
            return
        message = Message("sheet.unknown_word", "What does “{word}” mean in place of a result?", word=cell.text[:80])
        self.findings.ask(
            Question(f"statuses:{status_key(cell.text[:80])}", message, tuple(MEANINGS.items()), (self.source(role),))
        )
