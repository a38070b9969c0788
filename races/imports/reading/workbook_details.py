"""What python-calamine does not tell: error cells, formulas with no value, hidden columns, and merged cells in ods."""

import io
import struct
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse

import xlrd
from xlsxwriter.utility import xl_cell_to_rowcol

UNSAVED_FORMULA = "#FORMULA?"
_WIDEST = 1000  # a hidden or repeated range may run to the sheet's far edge
_ROW, _ERROR_CELLS, _COLUMNS, _SHEET = 0, (3, 11), 60, 156  # kinds of record in xlsb


@dataclass
class Details:
    """Rows and columns count from 0."""

    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    hidden_columns: list[int] = field(default_factory=list)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)


def details_of(data: bytes) -> Callable[[str], Details]:
    """A function from a sheet's name to its details."""
    if xlrd.inspect_format(content=data) == "xls":
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())
        return lambda name: _of_xls(book.sheet_by_name(name))
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "content.xml" in archive.namelist():
        return _of_ods(archive.open("content.xml")).__getitem__
    book_part = "workbook.bin" if "xl/workbook.bin" in archive.namelist() else "workbook.xml"
    targets = {each.get("Id"): each.attrib["Target"] for each in fromstring(archive.read(f"xl/_rels/{book_part}.rels"))}
    if book_part == "workbook.bin":
        ids = dict(_xlsb_sheet(body) for kind, body in _records(archive.read("xl/workbook.bin")) if kind == _SHEET)
        return lambda name: _of_xlsb(archive.read(f"xl/{targets[ids[name]]}"))
    sheets = map(_attributes, fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"))
    paths = {sheet["name"]: targets[sheet["id"]].removeprefix("/xl/") for sheet in sheets}
    return lambda name: _of_xlsx(archive.open(f"xl/{paths[name]}"))


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _of_xls(sheet: xlrd.sheet.Sheet) -> Details:
    cells = ((row, column, cell) for row in range(sheet.nrows) for column, cell in enumerate(sheet.row(row)))
    errors = {(r, c): xlrd.error_text_from_code[cell.value] for r, c, cell in cells if cell.ctype == xlrd.XL_CELL_ERROR}
    return Details(errors, [index for index, column in sheet.colinfo_map.items() if column.hidden])


def _of_xlsx(file: IO[bytes]) -> Details:
    details = Details()
    for _, element in iterparse(file):
        if element.tag.endswith("}col") and element.get("hidden") in ("1", "true"):
            details.hidden_columns += range(int(element.attrib["min"]) - 1, min(int(element.attrib["max"]), _WIDEST))
        elif element.tag.endswith("}c") and (element.get("t") == "e" or (len(element) and element[0].tag[-2:] == "}f")):
            value = element.findtext("{*}v")
            if element.get("t") == "e" or value is None or not (value or element.get("t") == "str"):
                details.errors[xl_cell_to_rowcol(element.attrib["r"])] = value or UNSAVED_FORMULA
        elif element.tag.endswith("}row"):
            element.clear()
    return details


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each is its kind, its size and its body. The two numbers are written seven bits to a byte."""
    file = io.BytesIO(data)

    def number() -> int:
        byte = file.read(1)[0]
        return byte if byte < 128 else byte - 128 + 128 * number()

    while file.tell() < len(data):
        yield number(), file.read(number())


def _xlsb_sheet(body: bytes) -> tuple[str, str]:
    """Its name and the id of its part."""
    end = 12 + 2 * struct.unpack_from("<I", body, 8)[0]
    return body[end + 4 :].decode("utf-16-le"), body[12:end].decode("utf-16-le")


def _of_xlsb(data: bytes) -> Details:
    details, row = Details(), 0
    for kind, body in _records(data):
        if kind == _ROW:
            (row,) = struct.unpack_from("<I", body)
        elif kind in _ERROR_CELLS:
            column, code = struct.unpack_from("<I4xB", body)
            details.errors[row, column] = xlrd.error_text_from_code.get(code, UNSAVED_FORMULA)
        elif kind == _COLUMNS:
            first, last, flags = struct.unpack_from("<II8xH", body)
            details.hidden_columns += range(first, min(last + 1, _WIDEST)) if flags & 1 else []
    return details


def _of_ods(file: IO[bytes]) -> dict[str, Details]:
    sheets: dict[str, Details] = defaultdict(Details)
    details, row, column = Details(), 0, 0
    for _, element in iterparse(file):
        tag, said = element.tag.rpartition("}")[2], _attributes(element)
        if tag == "table-column":
            start, column = column, column + int(said.get("number-columns-repeated", 1))
            details.hidden_columns += range(start, min(column, _WIDEST)) if said.get("visibility") == "collapse" else []
        elif tag == "table-row":
            _add_ods_row(element, row, details)
            row += int(said.get("number-rows-repeated", 1))
            element.clear()
        elif tag == "table":
            sheets[said.get("name", "")], details, row, column = details, Details(), 0, 0
    return sheets


def _add_ods_row(cells: Element, row: int, details: Details) -> None:
    column = 0
    for cell in cells:
        said = _attributes(cell)
        if said.get("value-type") == "error" or ("formula" in said and "value-type" not in said and not len(cell)):
            details.errors[row, column] = "".join(cell.itertext()) or UNSAVED_FORMULA
        down, across = (int(said.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if down > 1:
            details.merged.append(((row, column), (row + down - 1, column + across - 1)))
        column += int(said.get("number-columns-repeated", 1))
