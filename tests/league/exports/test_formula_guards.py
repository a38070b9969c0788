"""No name becomes a formula, whichever separator a spreadsheet takes our CSV to have."""

import csv
import io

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
