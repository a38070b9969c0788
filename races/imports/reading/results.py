"""The cells of one result, read into a `FileResult`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from league.sheets.cells import EMPTY, Cell, status_key
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import ABSENT, CAUSES, MEANINGS, NO, PIT_LANE, YES, fold
from races.imports.reading.blocks import Block, CellLine
from races.imports.reading.contents import FileResult, FileRound
from races.imports.reading.labels import NO_LABEL, RaceLabel, label_of
from races.imports.reading.mapping import Layout, MappedColumn, TableMapping
from races.imports.reading.remarks import Findings, Question, Source
from rules.championship.terms import Status
from rules.messages import Message

Slot = Mapping[Role, MappedColumn]

_TEXTS = (Role.TEAM, Role.PLAYER, Role.NUMBER, Role.STANDS_IN_FOR, Role.OWN_TEAM, Role.PENALTY_REASON, Role.REASON)
_COUNTS = {Role.GRID: "grid", Role.LAPS: "laps", Role.OUT_ORDER: "out_order", Role.PLACE_PENALTY: "places_dropped"}
_FIELDS = {role: role.value for role in (*_TEXTS, Role.CAUSE, Role.TABLE)} | _COUNTS
_DASHES, _RETIRED = ("", "-", "–", "—", "\\N"), Cell("DNF")

_ERROR = Message("sheet.error_cell", "This cell holds an error, or a formula with no saved value. Mend it there.")
_TWO_NAMES = Message("sheet.two_names", "Line {line} calls this round {name}.")
_TWO_DATES = Message("sheet.two_dates", "Line {line} dates this round {date}.")
_ABSENT = Message("sheet.absent", "{driver} has no result, and counts as absent.")
_UNKNOWN_WORD = Message("sheet.unknown_word", "What does “{word}” mean in place of a result?")


def names_sharing(text: str) -> list[str]:
    """The names in one cell of a grid, as under DNF."""
    return [name.strip() for name in re.findall(r"[^,;/& ][^,;/&]*", text)]


def stated_by(slot: Slot) -> frozenset[str]:
    return frozenset(name for role, name in _FIELDS.items() if role in slot)


class ResultCells:
    def __init__(self, block: Block, mapping: TableMapping, line: CellLine, slot: Slot, findings: Findings) -> None:
        self.block, self.mapping, self.line, self.slot, self.findings = block, mapping, line, slot, findings
        self.cells = {role: line.cells[column.index] for role, column in slot.items()}
        if Role.ACROSS in slot and mapping.layout is Layout.NAMES:  # the header holds the place, or the driver
            self.cells[Role.POSITION] = slot[Role.DRIVER].head
        elif Role.ACROSS in slot:
            self.cells[Role.DRIVER] = (slot.get(Role.POSITION) or slot[Role.POINTS]).head

    def __getitem__(self, role: Role) -> Cell:
        return self.cells.get(role, EMPTY)

    def source(self, role: Role) -> Source:
        return self.block.source(self.line, self.slot.get(role) or self.slot.get(Role.DRIVER))

    def refuse(self, message: Message, role: Role) -> None:
        self.findings.refuse(_ERROR if self[role].is_error else message, self.source(role))

    def race_label(self) -> RaceLabel | None:
        """None for a row that belongs to no race."""
        number, name, circuit, date = map(self.__getitem__, RACE_ROLES)
        label = label_of(number.text or name.text) if number or name else NO_LABEL
        count = label.number or int(max(0, number.figure))
        if date and not any(date.days) and date.meaning != ABSENT:
            self.refuse(Message("sheet.not_a_date", "This is not a date. Write it as 2026-01-31."), Role.DATE)
        if number and not count:
            self.refuse(Message("sheet.not_a_round", "A round is a whole number from 1."), Role.ROUND)
            return None
        if not (number or name or circuit or date or self.mapping.is_one_race):
            role = next((role for role in RACE_ROLES if role in self.slot), Role.DRIVER)
            self.refuse(Message("sheet.no_race", "The row names no race."), role)
            return None
        title = name.text if number and name else label.name
        return RaceLabel(count or None, title, circuit.text, date if any(date.days) else label.date, label.table)

    def check_same_race(self, label: RaceLabel, first: RaceLabel, line: int) -> None:
        if label.name and first.name and fold(label.name) != fold(first.name):
            self.refuse(_TWO_NAMES.given(line=line, name=first.name), Role.RACE)
        # The tables of one round may play on different days.
        if label.date and first.date and label.date.days != first.date.days and Role.TABLE not in self.slot:
            self.refuse(_TWO_DATES.given(line=line, date=first.date.text), Role.DATE)

    def named(self) -> FileResult:
        """The car with its names filled in, and no result."""
        first, name = self[Role.FIRST_NAME].text, self[Role.DRIVER].text
        result = FileResult(
            self.source(Role.DRIVER), f"{first} {name}".strip() if first and f"{first} " not in name else name
        )
        for role in _TEXTS:
            if role in self.cells and self.cells[role].text not in _DASHES:
                setattr(result, role, self.cells[role].text)
        return result

    def results(self, race: FileRound) -> list[FileResult]:
        """None for an absence or an unreadable cell. Several where those who share a status share a cell."""
        result, is_names = self.named(), self.mapping.layout is Layout.NAMES
        by_points = (
            Role.POSITION not in self.cells and Role.POINTS in self.cells and self.mapping.layout is not Layout.ORDER
        )
        role = Role.POINTS if by_points else Role.POSITION
        errors = [
            key
            for key, cell in self.cells.items()
            if cell.is_error and key not in (Role.TOTAL, Role.RESULTS, Role.ACROSS)
        ]
        if errors or not (result.driver or not (self[role] or self[Role.STATUS])):
            self.refuse(Message("sheet.no_driver", "The driver's name is missing."), [*errors, Role.DRIVER][0])
        if errors or not result.driver or (is_names and (self[Role.DRIVER].meaning == ABSENT or result.driver == "?")):
            return []
        result.source = result.source if is_names else self.source(role)
        self._read_details(result, race)
        if not self._read_outcome(result, race, role):
            return []
        names = names_sharing(result.driver) if is_names and not result.place else []
        return [replace(result, driver=name) for name in names] or [result]

    def _read_details(self, result: FileResult, race: FileRound) -> None:
        for role, name in _COUNTS.items():
            cell = self[role]
            if (
                not cell.text
                or cell.meaning == ABSENT
                or (role is Role.GRID and (cell.word in PIT_LANE or cell.meaning))
            ):
                continue
            if cell.place or (cell.whole == 0 and role is not Role.OUT_ORDER):
                setattr(result, name, cell.place or 0)
            else:
                self.refuse(Message("sheet.not_a_count", "A whole number is expected here."), role)
        result.cause = CAUSES.get(self[Role.CAUSE].word)
        result.reason = result.reason or ("" if result.cause else self[Role.CAUSE].text)
        place, points, pole = self[Role.POSITION], self[Role.POINTS], self[Role.POLE]
        result.points = place.points if points.number is None else points.number
        if result.points is not None:
            result.points_source = self.source(Role.POSITION if points.number is None else Role.POINTS)
        if result.grid is None and (place.pole or points.pole or (pole and pole.word in (*YES, fold(result.driver)))):
            race.marks_pole, result.grid, result.stated = True, 1, frozenset({"grid"})

    def _statuses(self, main: Cell) -> list[Cell]:
        """The cells that say why the car did not simply finish, the weightiest first."""
        reason = self[Role.REASON]
        said = [main, self.cells.get(Role.STATUS, reason if reason.meaning == Status.RETIRED else EMPTY)]
        for column in self.mapping.columns.having(Role.FLAG) if Role.FLAG in self.slot else ():
            flag, head = self.line.cells[column.index], column.head
            said += [head] if flag.word in YES or flag.is_status else []
            said += [_RETIRED] if flag.word in NO and head.meaning == Status.FINISHED else []
        return sorted((c for c in said if c.is_status), key=lambda c: (c.only_reason, c.meaning == Status.RETIRED))

    def _read_outcome(self, result: FileResult, race: FileRound, role: Role) -> bool:
        """Set the place and the status. False if there is no result."""
        main, status, said = self[role], self[Role.STATUS], self._statuses(self[role])
        scored = role is Role.POINTS and main.number is not None
        place = (None if scored else main.spelt_place) or status.place
        is_cause = status.is_name and not status.is_result and not status.text[0].isdigit()
        result.reason = result.reason or main.reason or status.reason or (status.text if is_cause else "")
        # A 0 or a code letter in place of a result needs no question if a status stands beside it.
        if main and not (place or main.meaning or scored or ((said or is_cause) and len(main.text) == 1)):
            self._ask_about(main, role)
            return False
        meaning = said[0].meaning if said else ""
        # A numbered place is a finish beside a mere reason, and beside a retirement if the file's own points pay it.
        if meaning == Status.RETIRED and (place or scored) and (result.points or (place and said[0].only_reason)):
            result.reason, meaning = result.reason or Status.RETIRED.code, ""
        if meaning or place:
            result.status = Status.FINISHED if place and meaning in ("", Status.UNPLACED) else Status(meaning)
            result.place = place if result.status in (Status.FINISHED, Status.DISQUALIFIED) else None
        elif is_cause and not result.points:
            result.status = Status.RETIRED
        elif not scored:
            self._read_no_place(result, race, role)
        return scored or result.status is not None

    def _read_no_place(self, result: FileResult, race: FileRound, role: Role) -> None:
        meanings = {self[role].meaning, self[Role.STATUS].meaning}
        if (role not in self.cells or self.mapping.layout is Layout.ORDER) and ABSENT not in meanings:
            result.status = Status.FINISHED
            result.place = 1 + next((other.place for other in reversed(race.results) if other.place), 0)
        elif Status.FINISHED in meanings:
            result.status = Status.UNPLACED
        elif result.points or (ABSENT not in meanings and (result.reason or result.laps is not None or result.grid)):
            self.refuse(Message("sheet.no_place", "The car raced, but has neither a place nor a status."), role)
        elif ABSENT not in meanings and not self.mapping.cells:
            self.findings.warn(_ABSENT.given(driver=result.driver), result.source)

    def _ask_about(self, cell: Cell, role: Role) -> None:
        if cell.number:
            self.refuse(Message("sheet.not_a_place", "A place is a whole number from 1 to 9999."), role)
        else:
            key, message = f"statuses:{status_key(cell.text[:80])}", _UNKNOWN_WORD.given(word=cell.text[:80])
            self.findings.ask(Question(key, message, tuple(MEANINGS.items()), (self.source(role),)))
