"""Sample files, and ways to make more."""

import io
from pathlib import Path

import pandas as pd
import xlsxwriter

from races.imports.reading.choices import Choices
from races.imports.reading.files import read_results
from races.imports.reading.points import place_by_points
from races.imports.reading.sheets import read_sheets

SAMPLES = Path(__file__).parent / "samples"
SAMPLE_NAMES = [
    "clean.csv",
    "long-french-excel.csv",
    "long-no-round-status-column.txt",
    "wide-places.xlsx",
    "wide-points-one-wrong-total.csv",
]


def sample(name):
    return (SAMPLES / name).read_bytes()


def xlsx(merge=None, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy", "strings_to_formulas": False}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            if merge:
                sheet.merge_range(merge, "")
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return file.getvalue()


def ods(rows):
    file = io.BytesIO()
    pd.DataFrame(rows).to_excel(file, engine="odf", header=False, index=False)
    return file.getvalue()


def _payout(number, starters):
    return (10, 6, 4, 3, 2, 1)


def read(content, season="", **choices):
    choices = Choices(**choices)
    data = content.encode() if isinstance(content, str) else content
    reading = read_results(read_sheets(data, choices), choices, _payout, season)
    for number, race in enumerate(reading.rounds, 1):
        place_by_points(race, number, _payout, reading.findings)
    return reading


def results(content, **choices):
    """For each round, each driver's place or status code. The file must raise no problem and no question."""
    reading = read(content, **choices)
    assert not reading.findings.blocked, reading.findings
    return [{row.driver: row.place or row.status.code for row in race.rows} for race in reading.rounds]


def problems(content, **choices):
    return [(each.line, each.column, each.value) for each in read(content, **choices).findings.problems]


def questions(content, **choices):
    return read(content, **choices).findings.questions
