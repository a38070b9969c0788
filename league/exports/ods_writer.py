import datetime
import io
from collections.abc import Iterable, Sequence
from typing import Any

from odf import config, number, style, text
from odf import table as sheet
from odf.opendocument import OpenDocumentSpreadsheet

from league.exports.table import HEADER_FILL, HEADER_INK, Cell, Table

Element = Any  # odfpy has no types
_MM_PER_CHARACTER = 2.1
_FROZEN = 2  # a view's split mode


def write_ods(tables: Sequence[Table]) -> bytes:
    book = OpenDocumentSpreadsheet()
    _add_styles(book, {width for table in tables for width in table.widths()})
    for table in tables:
        page = _add(book.spreadsheet, sheet.Table(name=table.title))
        for width in table.widths():
            _add(page, sheet.TableColumn(stylename=f"width{width}"))
        _add(page, sheet.TableRow(), *(_cell(name, stylename="header") for name in table.columns))
        for row in table.rows:
            _add(page, sheet.TableRow(), *map(_cell, row))
    _freeze_headers(book, tables)
    file = io.BytesIO()
    book.write(file)
    return file.getvalue()


def _add(parent: Element, element: Element, *children: Element) -> Element:
    for child in children:
        element.addElement(child)
    parent.addElement(element)
    return element


def _cell(value: Cell, **attributes: str) -> Element:
    if value is None or value == "":
        return sheet.TableCell(**attributes)
    if isinstance(value, str):
        cell = sheet.TableCell(valuetype="string", **attributes)
    elif isinstance(value, datetime.date):
        cell = sheet.TableCell(valuetype="date", datevalue=value.isoformat(), stylename="date")
    else:
        cell = sheet.TableCell(valuetype="float", value=str(value))
    cell.addElement(text.P(text=str(value)))
    return cell


def _add_styles(book: Element, widths: Iterable[int]) -> None:
    styles = book.automaticstyles
    year, month, day = (part(style="long") for part in (number.Year, number.Month, number.Day))
    _add(book.styles, number.DateStyle(name="iso"), year, number.Text(text="-"), month, number.Text(text="-"), day)
    _add(styles, style.Style(name="date", family="table-cell", datastylename="iso"))
    _add(
        styles,
        style.Style(name="header", family="table-cell"),
        style.TableCellProperties(backgroundcolor=HEADER_FILL),
        style.TextProperties(fontweight="bold", color=HEADER_INK),
    )
    for width in sorted(widths):
        size = style.TableColumnProperties(columnwidth=f"{width * _MM_PER_CHARACTER:.0f}mm")
        _add(styles, style.Style(name=f"width{width}", family="table-column"), size)


def _freeze_headers(book: Element, tables: Iterable[Table]) -> None:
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
