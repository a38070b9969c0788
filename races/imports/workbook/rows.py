"""A workbook's rows, with the drivers, teams and races that they name."""

from collections.abc import Callable
from typing import TypeVar

from league.errors import ConflictError
from league.exports.labels import GRID_SHEET
from league.models import Driver, Race, Round, Team
from league.services.calendar import table_of
from league.services.changes import change
from races.imports.naming import Naming
from races.imports.reading.own_workbook import CellError, OwnWorkbook, WorkbookRow
from races.imports.recording import Recorder
from rules.errors import RuleError
from rules.messages import Message

T = TypeVar("T")
_SHEETS_WITH_NAMES = ("Field", "Colours", "Adjustments", "Spends", "Accidents", "Dice", "Votes")
_LIST_OF = {"driver": "Field", "team": "Colours"}  # the sheet that has one row for each


def name_everyone(workbook: OwnWorkbook, naming: Naming) -> None:
    """Those without a result must be among the import's names too, and any of them may be a slip."""
    grid = workbook.rows(GRID_SHEET) if GRID_SHEET in workbook.sheets and workbook.sheets[GRID_SHEET].lines else []
    for names in (naming.drivers, naming.teams):
        kind = names.kind
        names.sheets.update({getattr(car, kind) for car in naming.contents.results()})
        for sheet in _SHEETS_WITH_NAMES:
            cells = {names.resolve(row.text(kind)): row.source(kind) for row in workbook.rows(sheet)}
            names.sheets.update(cells.keys())
            names.cells = cells | names.cells
            if sheet == _LIST_OF[kind]:
                names.listed = set(cells)
        names.sheets.update({names.meant(row.text(kind)) for row in grid})
    for row in workbook.rows("Field"):
        if row.text("player"):
            naming.players[naming.drivers.resolve(row.text("driver"))] = row.text("player")


class RowReader:
    def __init__(self, workbook: OwnWorkbook, recorder: Recorder) -> None:
        self.workbook, self.recorder = workbook, recorder
        self.log, self.season, self.naming = recorder.log, recorder.season, recorder.naming

    def each(self, sheet: str, read: Callable[[WorkbookRow], T]) -> list[T]:
        done = []
        for row in self.workbook.rows(sheet):
            try:
                with change(self.season, self.log.actor):  # so that one bad row leaves the others to be checked
                    done.append(read(row))
            except RuleError as refusal:
                source = refusal.source if isinstance(refusal, CellError) else row.source()
                self.naming.findings.refuse(reason_for(refusal), source)
        return done

    def driver(self, row: WorkbookRow, column: str = "driver") -> Driver:
        expected = Message("workbook.driver", "Expected a driver.")
        return row.read(column, lambda text: self.recorder.drivers.get(self.naming.drivers.meant(text)), expected)

    def team(self, row: WorkbookRow, column: str = "team") -> Team:
        expected = Message("workbook.team", "Expected a team.")
        return row.read(column, lambda text: self.recorder.teams.get(self.naming.teams.meant(text)), expected)

    def subjects(self, row: WorkbookRow) -> dict[str, Driver | Team | None]:
        driver = self.driver(row) if row.text("driver") else None
        return {"driver": driver, "team": self.team(row) if row.text("team") else None}

    def round(self, row: WorkbookRow, column: str) -> Round:
        round_ = self.season.rounds.filter(number=row.whole(column)).first()
        if round_ is None:
            raise CellError(Message("workbook.no_round", "There is no such round on the calendar."), row.source(column))
        return round_

    def after_round(self, row: WorkbookRow) -> Round | None:
        return self.round(row, "after_round") if row.text("after_round") else None

    def race(self, row: WorkbookRow) -> Race:
        return table_of(self.round(row, "round"), row.whole("table"), actor=self.log.actor)


def reason_for(refusal: RuleError) -> Message:
    if isinstance(refusal, ConflictError):
        return Message("workbook.out_of_range", "A value here is out of range, or repeats another row.")
    return refusal.message
