import datetime
import io
import re
import shutil
import subprocess
import zipfile

import pytest
import xlsxwriter

from races.imports.reading.loading import MAX_BYTES, MAX_ROWS
from races.imports.reading.remarks import UnreadableError
from tests.races.imports.files import ods, problems, questions, read, results, rounds, sample, xlsx
from tests.support.messages import refused, says

CLEAN = sample("clean.csv").decode()
GRID = [["Driver", "Team", "R1", "R2"], ["Ana", "Red", 1, 2], ["Bo", None, 2, 1]]
GRID_RESULTS = [{"Ana": 1, "Bo": 2}, {"Ana": 2, "Bo": 1}]


def archive(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()


def workbook(change, first=None):
    """`GRID` after a change to its sheet, and behind a sheet that `first` fills."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        if first:
            first(book.add_worksheet("Layout"))
        sheet = book.add_worksheet("Results")
        change(sheet)
        for index, row in enumerate(GRID):
            sheet.write_row(index, 0, row)
    return file.getvalue()


@pytest.mark.parametrize("name", ["long-french-excel.csv", "long-no-round-status-column.txt", "wide-places.xlsx"])
def test_each_sample_reads_as_the_clean_one(name):
    assert results(sample(name)) == results(CLEAN)


def test_points_give_places_and_blank_is_not_zero():
    spa = results(sample("wide-points-one-wrong-total.csv"))[2]
    assert (spa["Nan Null"], spa["Pat O'Neill"], spa["Sören Möller"]) == (1, 6, "Ran")
    assert "Iñaki Muñoz" not in spa


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", ", ", " | "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_encoding_separator_and_line_ends_change_nothing(encoding, separator, line_end):
    text = f"Club results, 2026\n\n{CLEAN.replace(',', separator)}".replace("\n", line_end)
    assert results(text.encode(encoding)) == results(CLEAN)


@pytest.mark.parametrize("wrapping", ["sep=,\n{}", "```csv\n{}```\n", "{},,,,,\n,,,,,\n", "{}Total,,,,,39\n"])
def test_lines_that_other_programs_add_are_passed_over(wrapping):
    assert results(wrapping.format(CLEAN)) == results(CLEAN)


def test_an_encoding_other_than_utf_8_is_named():
    warnings = [each.message for each in read(CLEAN.encode("cp1252")).findings.warnings]
    assert says(warnings, "file.encoding", name="cp1252")
    assert not read(CLEAN).findings.warnings


def test_a_lone_sign_in_a_long_file_does_not_turn_utf_8_into_another_encoding():
    lines = (f"{round_};{place};Driver {place};{place}" for round_ in range(1, 9) for place in range(1, 9))
    assert read("\n".join(["Round;Pos;Driver;N°", *lines])).columns[-1].header == "N°"


def test_another_encoding_can_be_named():
    assert results("Łukasz\nŠárka".encode("cp1250"), encoding="cp1250") == [{"Łukasz": 1, "Šárka": 2}]


def test_names_that_look_like_gaps_or_numbers_stay_text():
    assert results("driver,place\nNA,1\n007,2\nnull,3") == [{"NA": 1, "007": 2, "null": 3}]


def test_lines_are_numbered_as_an_editor_numbers_them():
    assert problems('Title\n\ndriver,place\n"Ana\nLima",1\n\nBo,-2\n') == [("sheet.not_a_place", 7, "place", "-2")]


@pytest.mark.parametrize("make", [lambda rows: xlsx(Results=rows), ods])
def test_a_workbook_gives_numbers_and_dates_as_typed(make):
    (race,) = rounds(read(make([["Round", "Date", "Driver", "Place"], [2, datetime.date(2026, 2, 1), "007", 1]])))
    (car,) = race.results
    assert (race.number, race.date, car.driver, car.place) == (2, datetime.date(2026, 2, 1), "007", 1)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_errors_hidden_races_and_merged_teams_are_seen_in_every_kind_of_workbook(tmp_path, kind):
    def change(sheet):
        sheet.merge_range("B2:B3", "")
        sheet.set_column("C:C", options={"hidden": True})
        sheet.write_row("A4", ["Cy", "Blue", 3])
        sheet.write_formula("D4", "=1/0", None, "#DIV/0!")

    (tmp_path / "season.xlsx").write_bytes(workbook(change))
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}", "--headless", "--convert-to", kind]
    subprocess.run([*command, "--outdir", "saved", "season.xlsx"], cwd=tmp_path, check=True, capture_output=True)
    data = (tmp_path / "saved" / f"season.{kind}").read_bytes()
    assert list(questions(data)) == ["columns:R1"]
    assert problems(data, columns={"R1": "results"}) == [("sheet.error_cell", 4, "R2", "#DIV/0!")]
    assert [each.team for each in rounds(read(data))[0].results] == ["Red", "Red", "Blue"]


def test_a_hidden_race_counts_or_not_as_the_organiser_says():
    data = workbook(lambda sheet: sheet.set_column("C:C", options={"hidden": True}))
    assert questions(data)["columns:R1"].message.id == "sheet.hidden_column"
    assert results(data, columns={"R1": "results"}) == GRID_RESULTS
    assert results(data, columns={"R1": "ignore"}) == GRID_RESULTS[1:]


def test_a_formula_with_no_saved_value_is_no_absence():
    def change(sheet):
        sheet.write_row("A4", ["Cy", "Blue", 3, "=C4"])

    source = zipfile.ZipFile(io.BytesIO(workbook(change)))
    data = archive(**{name: re.sub(rb"</f><v>0</v>", b"</f><v></v>", source.read(name)) for name in source.namelist()})
    assert problems(data) == [("sheet.error_cell", 4, "R2", "#FORMULA?")]


@pytest.mark.parametrize(
    "fill",
    [lambda sheet: sheet.write_row(0, 0, ["x"] * 600), lambda sheet: (sheet.write("A1", 1), sheet.write("ZZZ9", 1))],
)
def test_a_sheet_past_a_limit_blocks_nothing_unless_it_is_asked_for(fill):
    data = workbook(lambda sheet: None, first=lambda sheet: (sheet.write_row(0, 0, ["x"] * 600), fill(sheet)))
    assert results(data) == GRID_RESULTS
    with refused("file.too_many_columns", UnreadableError):
        read(data, sheet="Layout")


def test_a_stray_cell_in_a_far_corner_does_not_exhaust_memory():
    def stray(sheet):
        sheet.write(0, 0, "Driver")
        sheet.write(90_000, 1000, "stray")

    assert results(workbook(lambda sheet: None, first=stray)) == GRID_RESULTS
    with refused("file.too_many_cells", UnreadableError):
        read(workbook(stray))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "file.empty"),
        (lambda: b" \n,,,\n", "file.empty"),
        (lambda: bytes(range(256)) * 8, "file.unreadable"),
        (lambda: b'driver,place\n"Ana,1\nBo,2', "file.open_quote"),
        (lambda: sample("wide-places.xlsx")[:3000], "file.unreadable"),
        (lambda: archive(**{"word/document.xml": "<w/>"}), "file.unreadable"),
        (lambda: b"a" * (MAX_BYTES + 1), "file.too_large"),
        (lambda: archive(big=bytes(101 * 1024**2)), "file.unpacks_too_large"),
        (lambda: b"driver,place\n" + b"a,1\n" * (MAX_ROWS + 100), "file.too_many_rows"),
        (lambda: b"driver" + b",x" * 600, "file.too_many_columns"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_reason(make, message):
    with refused(message, UnreadableError):
        read(make())


def test_a_locked_workbook_is_refused_as_such():
    manifest = "<manifest:manifest><manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    with refused("file.locked", UnreadableError):
        read(archive(mimetype=kind, **{"META-INF/manifest.xml": manifest, "content.xml": ""}))


@pytest.mark.parametrize(
    "text",
    [
        "%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\nendobj",
        "<!doctype html>\n<table>\n<tr><td>1</td><td>Ana</td></tr>\n</table>",
        '[\n{"driver": "Ana", "place": 1},\n{"driver": "Bo", "place": 2}\n]',
    ],
)
def test_text_of_another_kind_is_not_taken_for_a_finishing_order(text):
    assert read(text).findings.blocked
