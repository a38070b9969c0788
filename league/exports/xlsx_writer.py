import datetime
import io
from collections.abc import Iterable
from decimal import Decimal

import xlsxwriter

from league.exports.table import HEADER_FILL, HEADER_INK, ExportTable

_FIRST_DATE = datetime.date(1900, 3, 1)  # Excel counts an earlier one wrongly, or not at all


def write_xlsx(tables: Iterable[ExportTable]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        header = book.add_format({"bold": True, "font_color": HEADER_INK, "bg_color": HEADER_FILL})
        date = book.add_format({"num_format": "yyyy-mm-dd"})
        for table in tables:
            sheet = book.add_worksheet(table.title)
            if table.hidden:
                sheet.hide()
            sheet.freeze_panes(1, table.frozen_columns)
            sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
            for column, width in enumerate(table.widths()):
                sheet.set_column(column, column, width)
                sheet.write_string(0, column, table.columns[column], header)
            for row, cells in enumerate(table.rows, 1):
                # Each type by its own method: the general `write` turns some text into formulas and links.
                for column, cell in enumerate(cells):
                    if cell is None or cell == "":
                        continue
                    if isinstance(cell, int | Decimal):
                        sheet.write_number(row, column, cell)
                    elif isinstance(cell, datetime.date) and cell >= _FIRST_DATE:
                        sheet.write_datetime(row, column, cell, date)
                    else:
                        sheet.write_string(row, column, str(cell))
    return file.getvalue()
