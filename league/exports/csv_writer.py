import csv
import io
import re
from decimal import Decimal

from league.exports.table import Cell, ExportTable

# A spreadsheet that splits on semicolons or tabs ignores our quotes, so a cell may begin after either, or a line break.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
# Text that already has the guard gets another, so that taking one off always gives the text back.
_FORMULA = r"""(?=['" ]*[=+\-@＝＋－＠]|'*[\t\r])"""
_UNGUARDED, _GUARDED = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")


def csv_text(table: ExportTable, line_end: str = "\r\n") -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator=line_end)
    writer.writerows(map(_text, row) for row in (table.columns, *table.rows))
    return text.getvalue()


def write_csv(table: ExportTable) -> bytes:
    """Excel reads a CSV as UTF-8 only if it starts with the byte order mark."""
    return csv_text(table).encode("utf-8-sig")


def without_formula_guards(cell: str) -> str:
    """The text as it was before `csv_text` put in the apostrophes that keep it from being run as a formula."""
    return _GUARDED.sub("", cell)


def _text(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return _UNGUARDED.sub("'", cell) if isinstance(cell, str) else cell
