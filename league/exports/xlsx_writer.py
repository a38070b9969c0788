import datetime
import io
from collections.abc import Iterable

import xlsxwriter

from league.exports.table import HEADER_FILL, HEADER_INK, Table


def write_xlsx(tables: Iterable[Table]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        header = book.add_format({"bold": True, "font_color": HEADER_INK, "bg_color": HEADER_FILL})
        date = book.add_format({"num_format": "yyyy-mm-dd"})
        for table in tables:
            sheet = book.add_worksheet(table.title)
            sheet.freeze_panes(1, table.frozen_columns)
            sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
            for column, width in enumerate(table.widths()):
                sheet.set_column(column, column, width)
                sheet.write_string(0, column, table.columns[column], header)
            for row, cells in enumerate(table.rows, 1):
                # Each type by its own method: the general `write` turns some text into formulas and links.
                for column, cell in enumerate(cells):
                    if isinstance(cell, datetime.date):
                        sheet.write_datetime(row, column, cell, date)
                    elif isinstance(cell, str) and cell:
                        sheet.write_string(row, column, cell)
                    elif cell not in (None, ""):
                        sheet.write_number(row, column, cell)
    return file.getvalue()
