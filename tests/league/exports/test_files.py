import csv
import datetime
import io
import shutil
import subprocess
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from league.exports.files import export, workbook
from league.services import accidents, adjustments, calendar, roster
from rules.championship.terms import Session
from tests.support.club import Club

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "'=1", "http://example.test", "007", "1e3", "TRUE"]
MARKUP = ["<r>a & b</r>", "</table:table>", "_x0041_", '"Zoé" 🏁']


def sheets(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def column(sheet, name):
    return [row[sheet[0].index(name)] for row in sheet[1:]]


@pytest.fixture
def raced(club):
    club.set(multipliers="2:0.5")
    calendar.update_round(club.round(1), name="Monaco", date=datetime.date(2026, 1, 9), actor=None)
    roster.rename(club["Di"], "=1+1", actor=None)
    club.run(1, "Ada Bo Cy =1+1", "Ed")
    club.run(2, "Cy Ada Bo =1+1")
    accidents.record_accident(club.race(2), club["Flo"], Session.QUALIFYING, (1, 9), actor=None)
    adjustments.adjust(club.season, -3, "Late", driver=club["Hal"], actor=None)
    return club


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_a_workbook_holds_the_season_in_real_numbers_and_dates(raced, extension):
    book = sheets(export(raced.season, extension))
    assert list(book)[:6] == ["Drivers", "Teams", "Race by race", "Results", "Balances", "Accidents"]
    assert column(book["Drivers"], "points") == [13, 9, 8, 4.5, 0, 0, 0, -3]
    assert column(book["Teams"], "points")[:2] == [21, 13.5]
    assert column(book["Race by race"], "R1 Monaco")[:5] == [1, 3, 2, 4, "DNF"]
    assert column(book["Results"], "date")[0] == datetime.date(2026, 1, 9)
    assert column(book["Balances"], "to_next")[0] == 17
    assert column(book["Accidents"], "harm") == ["injured"]


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_names_stay_text_in_a_workbook(db, extension):
    club = Club(field={name: [name] for name in FORMULAS + MARKUP})
    assert sorted(column(sheets(export(club.season, extension))["Drivers"], "driver")) == sorted(FORMULAS + MARKUP)


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_a_date_from_before_excels_calendar_is_kept(club, extension):
    calendar.update_round(club.round(1), date=datetime.date(1894, 7, 22), actor=None)
    assert str(column(sheets(export(club.season, extension))["Calendar"], "date")[0]) == "1894-07-22"


def test_a_workbook_reads_the_results_once(raced):
    with CaptureQueriesContext(connection) as queries:
        workbook(raced.season)
    assert sum('"league_result"."place"' in each["sql"] and "cancelled" not in each["sql"] for each in queries) == 1


def test_a_csv_opens_in_excel_with_no_formula(raced):
    content = export(raced.season, "csv")
    assert content.startswith(b"\xef\xbb\xbfround,")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row["driver"], row["position"], row["points"]) for row in rows[3:5]] == [
        ("'=1+1", "4", "3"),
        ("Ed", "DNF", "0"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_libreoffice_shows_the_same_values(raced, extension, tmp_path):
    office = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    source = tmp_path / f"season.{extension}"
    source.write_bytes(export(raced.season, extension))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [office, profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", source]
    subprocess.run(command, check=True, capture_output=True, timeout=300)

    saved = tmp_path / "saved" / "season.xlsx"
    assert sheets(saved.read_bytes()) == sheets(source.read_bytes())


@pytest.mark.parametrize(
    ("extension", "part", "mark"),
    [
        ("xlsx", "xl/worksheets/sheet1.xml", b'state="frozen"'),
        ("ods", "settings.xml", b'"VerticalSplitMode" config:type="short">2<'),
    ],
)
def test_headers_are_frozen(raced, extension, part, mark):
    assert mark in zipfile.ZipFile(io.BytesIO(export(raced.season, extension))).read(part)


def test_a_download_is_named_for_its_season(raced, client):
    response = client.get("/leagues/club/2026/export.xlsx")
    assert response["Content-Disposition"] == 'attachment; filename="club-2026.xlsx"'
    assert client.get("/leagues/club/2026/export.pdf").status_code == 404


def test_a_tables_address_follows_the_results(club, client):
    address = "/leagues/club/2026/tables/teams.csv"
    club.run(1, "Cy")
    assert client.get(address).text.splitlines()[1].startswith("1,Blue,10,")
    club.run(1, "Ada")
    assert client.get(address).text.splitlines()[1].startswith("1,Red,10,")
