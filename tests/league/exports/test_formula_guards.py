"""No name becomes a formula, whichever separator a spreadsheet takes our CSV to have."""

import csv
import io
import shutil
import subprocess

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from league.exports.csv_writer import csv_text, without_formula_guards
from league.exports.table import ExportTable


@given(st.text("A;,\t\r\n'\" =+-@", max_size=8))
@example("Ana;=1+1;")
@example('Ana; "=1+1";')
def test_no_cell_begins_as_a_formula_and_the_name_can_be_had_back(name):
    text = csv_text(ExportTable("Drivers", ("Pos", "Driver", "Team"), [(1, name, name)]))
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip(" ").startswith(("=", "+", "-", "@"))]
    assert without_formula_guards(list(csv.reader(io.StringIO(text, newline="")))[1][1]) == name


@pytest.mark.slow
def test_libreoffice_splitting_on_semicolons_finds_no_formula(tmp_path):
    office = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    (tmp_path / "ours.csv").write_text(csv_text(ExportTable("Drivers", ("Pos", "Driver"), [(1, "Ana;=1+1;")])))
    (tmp_path / "unguarded.csv").write_text("Pos,Driver\n1,Ana;=1+1;\n")
    command = [office, f"-env:UserInstallation={tmp_path.as_uri()}", "--headless", "--infilter=CSV:59,34,76"]
    subprocess.run([*command, "--convert-to", "fods", "ours.csv", "unguarded.csv"], cwd=tmp_path, check=True)
    assert ["table:formula" in (tmp_path / f"{name}.fods").read_text() for name in ("ours", "unguarded")] == [
        False,
        True,
    ]
