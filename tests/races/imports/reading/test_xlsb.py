"""No free program writes xlsb, so the workbook is built here record by record."""

import io
import struct
import zipfile

from races.imports.reading.choices import Choices
from races.imports.reading.loading import read_sheets


def record(kind, body=b""):
    return bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128]) + bytes([len(body)]) + body


def text(words):
    return struct.pack("<I", len(words)) + words.encode("utf-16-le")


def cell(column, value):
    start = struct.pack("<II", column, 0)
    if value == "#REF!":
        return record(3, start + b"\x17")
    return record(6, start + text(value)) if isinstance(value, str) else record(5, start + struct.pack("<d", value))


def xlsb(rows, hidden):
    sheet = record(129) + record(148, struct.pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1))
    sheet += record(390) + record(60, struct.pack("<4IH", hidden, hidden, 2304, 0, 1)) + record(391) + record(145)
    for number, row in enumerate(rows):
        sheet += record(0, struct.pack("<I13x", number)) + b"".join(cell(*each) for each in enumerate(row))
    listed = record(156, struct.pack("<II", 0, 1) + text("rId1") + text("Results"))
    link = '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.bin"/></Relationships>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.bin", record(131) + record(143) + listed + record(144) + record(132))
        archive.writestr("xl/_rels/workbook.bin.rels", link)
        archive.writestr("xl/worksheets/sheet1.bin", sheet + record(146) + record(130))
    return file.getvalue()


def test_a_binary_workbook_gives_its_cells_errors_and_hidden_columns():
    (sheet,) = read_sheets(xlsb([["Driver", "R1", "R2"], ["Ana", 1, "#REF!"], ["Bo", 2, 1]], hidden=1), Choices())
    assert [line.cells for line in sheet.lines] == [("Driver", "R1", "R2"), ("Ana", "1", "#REF!"), ("Bo", "2", "1")]
    assert (sheet.name, sheet.hidden_columns) == ("Results", {1})
