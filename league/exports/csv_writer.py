import csv
import io
import re
from decimal import Decimal

from league.exports.table import Cell, ExportTable

# Text that already starts with the guard gets another, so that taking one off always gives the text back.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def csv_text(table: ExportTable, line_end: str = "\r\n") -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator=line_end)
    writer.writerows(map(_text, row) for row in (table.columns, *table.rows))
    return text.getvalue()


def write_csv(table: ExportTable) -> bytes:
    """Excel reads a CSV as UTF-8 only if it starts with the byte order mark."""
    return csv_text(table).encode("utf-8-sig")


def _text(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
