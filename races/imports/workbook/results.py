"""A workbook's results, and the edits that someone has made to the wrong sheet."""

from collections.abc import Iterator

from league.exports.record_tables import checksum
from races.imports.reading.choices import Choices
from races.imports.reading.contents import FileSeason
from races.imports.reading.evidence import Evidence
from races.imports.reading.mapping import Layout
from races.imports.reading.own_workbook import OwnWorkbook, WorkbookRow
from races.imports.reading.reader import Reading, read_results
from races.imports.reading.remarks import Findings, Question, Source, UnreadableError
from rules.championship.terms import Status
from rules.messages import Message

GRID_SHEET = "Race by race"
GRID_QUESTION, READ_GRID, IGNORE_GRID = "race-by-race", "read", "ignore"


def read_workbook(workbook: OwnWorkbook, choices: Choices) -> Reading:
    """What a Pitwall workbook holds.

    Its headers and words are our own, so nothing that a league has taught applies to them.
    """
    if "Results" not in workbook.sheets:
        raise UnreadableError(Message("workbook.no_results", "The workbook has lost its Results sheet."), "sheet")
    reading, season = Reading(Findings()), FileSeason()
    for name in ("Cancelled results", "Results"):
        if workbook.rows(name):
            earlier, reading = reading, read_results([workbook.sheets[name]], Choices(), Evidence())
            reading.findings.include(earlier.findings)
            season.rounds += [race for each in reading.seasons for race in each.rounds]
    for result in season.results():
        result.points = None  # they are for reading, and were not meant to be kept up with an edit
    reading.seasons, reading.layout, reading.sheet, reading.sheets = (
        [season],
        Layout.WORKBOOK,
        "Results",
        [*workbook.sheets],
    )
    if choices.answers.get(GRID_QUESTION) != IGNORE_GRID and (cells := tuple(_grid_edits(workbook))):
        reading.findings.ask(_grid_question(cells))
    return reading


def _grid_question(cells: tuple[Source, ...]) -> Question:
    message = Message(
        "workbook.grid_edited",
        "The sheet “Race by race” was edited, but a workbook's results are read from its sheet “Results”. "
        "Make the change there, or choose which to read.",
    )
    options = (
        (READ_GRID, Message("workbook.read_grid", "Read the places from “Race by race”, and nothing else")),
        (IGNORE_GRID, Message("workbook.ignore_grid", "Read the workbook without these edits")),
    )
    return Question(f"answers:{GRID_QUESTION}", message, options, cells)


def _grid_edits(workbook: OwnWorkbook) -> Iterator[Source]:
    """The cells of Race by race that the Results sheet does not bear out."""
    sheet = workbook.sheets.get(GRID_SHEET)
    if sheet is None or not sheet.lines:
        return
    header, *lines = sheet.lines
    if checksum([line.cells for line in lines]) == workbook.about.get("race_by_race"):
        return
    shown: dict[tuple[str, str], set[str]] = {}
    for row in workbook.rows("Results"):
        round_, absentee = f"R{row.text('round')}", row.text("stands_in_for")
        for driver in filter(None, (row.text("driver"), absentee)):
            # A stand-in's result is shown on one line, on the other or on neither.
            shown.setdefault((round_, driver), set()).update(_ways_to_show(row), [""] if absentee else [])
    for line in lines:
        for column, text in list(zip(header.cells, line.cells, strict=False))[3:]:
            driver = line.cells[1]
            if column != "total" and text not in shown.get((column.partition(" ")[0], driver), {""}):
                yield Source(line.number, column, text, GRID_SHEET)


def _ways_to_show(row: WorkbookRow) -> set[str]:
    code = next((status.code for status in Status if status == row.text("status")), "")
    return {row.text("classified"), row.text("position"), code} - {""}
