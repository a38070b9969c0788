"""Sample files, and ways to make more."""

import io
from pathlib import Path

import pandas as pd
import xlsxwriter

from races.imports.reading.choices import Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.loading import read_sheets
from races.imports.reading.places import place_by_points
from races.imports.reading.reader import read_results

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


def read(content, season="", evidence=None, **choices):
    choices, evidence = Choices(**choices), evidence or Evidence()
    data = content.encode() if isinstance(content, str) else content
    reading = read_results(read_sheets(data, choices), choices, evidence, season)
    for each in reading.seasons:
        for turn, race in enumerate(each.rounds, 1):
            place_by_points(race, race.number or turn, evidence, reading.findings)
    return reading


def rounds(reading):
    return [race for season in reading.seasons for race in season.rounds]


def results(content, **options):
    """For each round, each driver's place or status code. The file must raise no problem and no question."""
    reading = read(content, **options)
    assert not reading.findings.blocked, reading.findings
    return [{each.driver: each.place or each.status.code for each in race.results} for race in rounds(reading)]


def problems(content, **options):
    return [(each.message.id, *each.source[:3]) for each in read(content, **options).findings.problems]


def questions(content, **options):
    return read(content, **options).findings.questions
