"""A workbook's results, and the edits that someone has made to the wrong sheet."""

from collections.abc import Iterator
from dataclasses import replace

from league.exports.labels import BESIDE_THE_RACES, GRID_SHEET
from league.exports.record_tables import checksum
from races.imports.reading.choices import Choices
from races.imports.reading.contents import FileSeason
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of
from races.imports.reading.mapping import Layout
from races.imports.reading.own_workbook import OwnWorkbook, WorkbookRow
from races.imports.reading.reader import Reading, read_results
from races.imports.reading.remarks import Findings, Question, Source, UnreadableError
from races.imports.report import Report, ReportedRemark
from rules.championship.terms import Status
from rules.messages import Message

GRID_QUESTION, READ_GRID, IGNORE_GRID = "race-by-race", "read", "ignore"


def read_workbook(workbook: OwnWorkbook, choices: Choices) -> Reading:
    """What a Pitwall workbook holds.

    Its headers and words are our own, so nothing that a league has taught applies to them.
    """
    if "Results" not in workbook.sheets:
        title = workbook.title("Results")
        raise UnreadableError(
            Message("workbook.no_results", "The workbook has lost its {sheet} sheet.", sheet=title), "sheet"
        )
    reading, season = Reading(Findings()), FileSeason()
    for name in ("Cancelled results", "Results"):
        if rows := workbook.rows(name):
            # Only its status says that a car with a place was disqualified.
            if any(row.text("position").isdigit() and not row.text("classified") for row in rows):
                workbook.require(name, "status")
            earlier, reading = reading, read_results([workbook.sheets[name]], Choices(), Evidence())
            reading.findings.include(earlier.findings)
            season.rounds += [race for each in reading.seasons for race in each.rounds]
    for result in (each for race in season.rounds if not race.number for each in race.results):
        cell = result.source._replace(column="round", value="")
        reading.findings.refuse(Message("workbook.no_round_number", "This result needs its round's number."), cell)
    for result in season.results():
        result.points = None  # they are for reading, and were not meant to be kept up with an edit
    reading.seasons, reading.layout, reading.sheet, reading.sheets = (
        [season],
        Layout.WORKBOOK,
        workbook.title("Results"),
        [*map(workbook.title, workbook.sheets)],
    )
    if choices.answers.get(GRID_QUESTION) != IGNORE_GRID and (cells := tuple(_grid_edits(workbook))):
        reading.findings.ask(_grid_question(workbook, cells))
    return reading


def name_cells_as_written(report: Report, workbook: OwnWorkbook) -> None:
    """The import knows sheets and columns by their keys, but its user must find them in the file."""
    for remarks in (report.problems, report.warnings):
        remarks[:] = [ReportedRemark(each.message, *workbook.as_written(each.source)) for each in remarks]
    for question in (*report.questions, *report.answered):
        question.cells[:] = [workbook.as_written(Source(**cell))._asdict() for cell in question.cells]
    for index, column in enumerate(report.columns):
        cell = workbook.as_written(Source(None, column.header, column.sample, "Results"))
        report.columns[index] = replace(column, header=cell.column, sample=cell.value)


def _grid_question(workbook: OwnWorkbook, cells: tuple[Source, ...]) -> Question:
    grid = workbook.title(GRID_SHEET)
    message = Message(
        "workbook.grid_edited",
        "The sheet “{grid}” was edited, but a workbook's results are read from its sheet “{results}”. "
        "Make the change there, or choose which to read.",
        grid=grid,
        results=workbook.title("Results"),
    )
    options = (
        (READ_GRID, Message("workbook.read_grid", "Read the places from “{grid}”, and nothing else", grid=grid)),
        (IGNORE_GRID, Message("workbook.ignore_grid", "Read the workbook without these edits")),
    )
    return Question(f"answers:{GRID_QUESTION}", message, options, cells)


def _grid_edits(workbook: OwnWorkbook) -> Iterator[Source]:
    """The cells of Race by race that the Results sheet does not bear out."""
    sheet = workbook.sheets.get(GRID_SHEET)
    rows = [row for row in workbook.rows(GRID_SHEET) if "driver" in row.cells] if sheet and sheet.lines else []
    races = {name: label_of(name).number for row in rows[:1] for name in row.cells if name not in BESIDE_THE_RACES}
    for order in (races, sorted(races, key=lambda name: races[name] or 0)):  # in case the columns were moved
        if checksum([*map(row.text, ("driver", *order))] for row in rows) == workbook.about.get("race_by_race"):
            return
    shown: dict[tuple[int | None, str], set[str]] = {}
    for row in workbook.rows("Results"):
        round_, absentee = label_of(row.text("round")).number, row.text("stands_in_for")
        for driver in filter(None, (row.text("driver"), absentee)):
            # A stand-in's result is shown on one line, on the other or on neither.
            shown.setdefault((round_, driver), set()).update(_ways_to_show(row), [""] if absentee else [])
    for row in rows:
        for column, number in races.items():
            if row.text(column) not in shown.get((number, row.text("driver")), {""}):
                yield row.source(column)


def _ways_to_show(row: WorkbookRow) -> set[str]:
    code = next((status.code for status in Status if status == row.text("status")), "")
    return {row.text("classified"), row.text("position"), code} - {""}
