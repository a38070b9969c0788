"""odfpy lays out the workbook, and the rows are streamed into it: as its objects, a row would take some 30 kB."""

import datetime
import io
from collections.abc import Iterable, Sequence
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZipFile

from odf import config, number, style
from odf import table as sheet
from odf.namespaces import TEXTNS
from odf.opendocument import OpenDocumentSpreadsheet

from league.exports.table import HEADER_FILL, HEADER_INK, Cell, ExportTable
from league.names import tidy

Element = Any  # odfpy has no types
_MM_PER_CHARACTER = 2.1
_FROZEN = 2  # a view's split mode
_END_OF_SHEET = "</table:table>"


def write_ods(tables: Sequence[ExportTable]) -> bytes:
    file = io.BytesIO()
    with _empty_workbook(tables) as empty, ZipFile(file, "w") as book:
        for part in empty.infolist():
            content = empty.read(part)
            if part.filename != "content.xml":
                book.writestr(part, content)
                continue
            *sheets, end = content.decode().split(_END_OF_SHEET)
            with io.TextIOWrapper(book.open(part, "w"), "utf-8", newline="") as xml:
                for start, table in zip(sheets, tables, strict=True):
                    xml.write(start + _row(table.columns, ' table:style-name="header"'))
                    xml.writelines(map(_row, table.rows))
                    xml.write(_END_OF_SHEET)
                xml.write(end)
    return file.getvalue()


def _row(cells: Iterable[Cell], attributes: str = "") -> str:
    return f"<table:table-row>{''.join(_cell(cell, attributes) for cell in cells)}</table:table-row>"


def _cell(value: Cell, attributes: str) -> str:
    if value is None or value == "":
        return "<table:table-cell/>"
    if isinstance(value, str):
        attributes, value = f'{attributes} office:value-type="string"', escape(tidy(value))
    elif isinstance(value, datetime.date):
        attributes = f' office:value-type="date" office:date-value="{value}" table:style-name="date"'
    else:
        attributes = f' office:value-type="float" office:value="{value}"'
    return f"<table:table-cell{attributes}><text:p>{value}</text:p></table:table-cell>"


def _empty_workbook(tables: Sequence[ExportTable]) -> ZipFile:
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.get_nsprefix(TEXTNS)  # declares the prefix that the rows use
    _add_styles(book, {width for table in tables for width in table.widths()})
    for table in tables:
        columns = (sheet.TableColumn(stylename=f"width{width}") for width in table.widths())
        look = {"stylename": "hidden"} if table.hidden else {}
        _add(book.spreadsheet, sheet.Table(name=table.title, **look), *columns)
    _freeze_headers(book, tables)
    file = io.BytesIO()
    book.write(file)
    return ZipFile(file)


def _add(parent: Element, element: Element, *children: Element) -> Element:
    for child in children:
        element.addElement(child)
    parent.addElement(element)
    return element


def _add_styles(book: Element, widths: Iterable[int]) -> None:
    """The cells' styles are named ones, since odfpy leaves out an automatic style that it sees no use of."""
    year, month, day = (part(style="long") for part in (number.Year, number.Month, number.Day))
    _add(book.styles, number.DateStyle(name="iso"), year, number.Text(text="-"), month, number.Text(text="-"), day)
    _add(book.styles, style.Style(name="date", family="table-cell", datastylename="iso"))
    _add(
        book.styles,
        style.Style(name="header", family="table-cell"),
        style.TableCellProperties(backgroundcolor=HEADER_FILL),
        style.TextProperties(fontweight="bold", color=HEADER_INK),
    )
    _add(book.automaticstyles, style.Style(name="hidden", family="table"), style.TableProperties(display="false"))
    for width in sorted(widths):
        size = style.TableColumnProperties(columnwidth=f"{width * _MM_PER_CHARACTER:.0f}mm")
        _add(book.automaticstyles, style.Style(name=f"width{width}", family="table-column"), size)


def _freeze_headers(book: Element, tables: Iterable[ExportTable]) -> None:
    """The format keeps frozen panes with the window's settings, not with the sheet."""
    # LibreOffice looks the settings up by this prefix, which odfpy would otherwise leave undeclared.
    book.settings.get_nsprefix("http://openoffice.org/2004/office")
    settings = _add(book.settings, config.ConfigItemSet(name="ooo:view-settings"))
    view = _add(_add(settings, config.ConfigItemMapIndexed(name="Views")), config.ConfigItemMapEntry())
    _add(view, config.ConfigItem(name="ViewId", type="string", text="view1"))
    pages = _add(view, config.ConfigItemMapNamed(name="Tables"))
    for table in tables:
        columns = table.frozen_columns
        items = (
            ("HorizontalSplitMode", "short", _FROZEN if columns else 0),
            ("HorizontalSplitPosition", "int", columns),
            ("PositionRight", "int", columns),
            ("VerticalSplitMode", "short", _FROZEN),
            ("VerticalSplitPosition", "int", 1),
            ("PositionBottom", "int", 1),
        )
        children = (config.ConfigItem(name=name, type=kind, text=str(value)) for name, kind, value in items)
        _add(pages, config.ConfigItemMapEntry(name=table.title), *children)
