import datetime
import io
import shutil
import subprocess
import zipfile

import pytest
import xlsxwriter

from races.imports.reading.findings import UnreadableError
from races.imports.reading.sheets import MAX_BYTES, MAX_ROWS
from tests.races.imports.files import SAMPLES, ods, problems, questions, read, results, sample, xlsx

CLEAN = sample("clean.csv").decode()
RACE = [["Driver", "Place"], ["Ana", 1], ["Bo", 2]]


def archive(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", ", ", " | "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_encoding_separator_and_line_ends_change_nothing(encoding, separator, line_end):
    text = f"Club results, 2026\n\n{CLEAN.replace(',', separator)}".replace("\n", line_end)
    assert results(text.encode(encoding)) == results(CLEAN)


@pytest.mark.parametrize("wrapping", ["sep=,\n{}", "```csv\n{}```\n", "{},,,,,\n,,,,,\n", "{}Total,,,,,39\n"])
def test_lines_that_other_programs_add_are_passed_over(wrapping):
    assert results(wrapping.format(CLEAN)) == results(CLEAN)


def test_another_encoding_can_be_named():
    assert results("Łukasz\nŠárka".encode("cp1250"), encoding="cp1250") == [{"Łukasz": 1, "Šárka": 2}]


def test_names_that_look_like_gaps_or_numbers_stay_text():
    assert results("driver,place\nNA,1\n007,2\nnull,3") == [{"NA": 1, "007": 2, "null": 3}]


def test_lines_are_numbered_as_an_editor_numbers_them():
    assert problems('Title\n\ndriver,place\n"Ana\nLima",1\n\nBo,-2\n') == [(7, "place", "-2")]


@pytest.mark.parametrize("make", [lambda rows: xlsx(Results=rows), ods])
def test_a_workbook_gives_numbers_and_dates_as_typed(make):
    rows = [["Round", "Date", "Driver", "Place"], [2, datetime.date(2026, 2, 1), "007", 1]]
    (race,) = read(make(rows)).rounds
    assert (race.number, race.date, race.rows[0].driver, race.rows[0].place) == (2, datetime.date(2026, 2, 1), "007", 1)


@pytest.mark.slow
def test_an_old_xls_workbook_is_read(tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}", "--headless", "--convert-to", "xls"]
    subprocess.run([*command, SAMPLES / "wide-places.xlsx"], cwd=tmp_path, check=True, capture_output=True)
    assert results((tmp_path / "wide-places.xls").read_bytes()) == results(CLEAN)


def test_two_sheets_of_results_are_asked_about_unless_one_is_named_as_the_season():
    workbook = xlsx(Spring=RACE, Autumn=[RACE[0], ["Bo", 1]])
    assert "--sheet" in questions(workbook)["sheet"].flag
    assert results(workbook, sheet="autumn") == results(workbook, season="autumn") == [{"Bo": 1}]


def test_a_sheet_for_each_race_can_be_read_at_once():
    reading = read(xlsx(Standings=RACE, Monaco=RACE, Spa=RACE), sheet="*")
    assert [(race.name, len(race.rows)) for race in reading.rounds] == [("Monaco", 2), ("Spa", 2)]


def test_results_are_preferred_to_a_sheet_of_standings():
    workbook = xlsx(Table=[["Pos", "Driver", "Pts"], [1, "Bo", 16]], Data=[["Round", "Driver", "Place"], [1, "Ana", 1]])
    assert results(workbook) == [{"Ana": 1}]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b" \n,,,\n", "empty"),
        (lambda: b"%PDF-1.7\n1 0 obj", "not a spreadsheet"),
        (lambda: b"<!doctype html><table>", "web page"),
        (lambda: b'[{"driver": "Ana"}]', "JSON"),
        (lambda: bytes(range(256)) * 8, "not text"),
        (lambda: b'driver,place\n"Ana,1\nBo,2', "quotation mark near line 2"),
        (lambda: sample("wide-places.xlsx")[:3000], "damaged"),
        (lambda: archive(**{"word/document.xml": "<w/>"}), "not a spreadsheet"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: archive(**{"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "password"),
        (lambda: b"a" * (MAX_BYTES + 1), "10 MB"),
        (lambda: archive(big=bytes(101 * 1024**2)), "100 MB"),
        (lambda: b"driver,place\n" + b"a,1\n" * (MAX_ROWS + 1), "100,000 rows"),
        (lambda: b"driver" + b",x" * 600, "500 columns"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_reason(make, message):
    with pytest.raises(UnreadableError, match=message):
        read(make())


def test_a_stray_cell_in_a_far_corner_does_not_exhaust_memory():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "Driver")
        sheet.write(90_000, 1000, "stray")
    with pytest.raises(UnreadableError, match="too many cells"):
        read(file.getvalue())
