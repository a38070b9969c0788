"""Reads a workbook from standard input and writes its sheets as lines of JSON. Run as a process of its own.

The library lays a sheet out as a full rectangle, so a tiny file with one cell in a far corner can ask for
gigabytes, and native code that runs out of memory takes its process with it. Here that costs only this one.
The argument is how many sheets to skip, so that those after such a sheet can still be read.
"""

import contextlib
import io
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from races.imports.reading.workbook_details import Details, details_of

MEMORY_BYTES = 450 * 1024 * 1024
TEXT_BYTES = 100 * 1024 * 1024  # a workbook stores a repeated text once, so its size says little about this
EXIT_DAMAGED, EXIT_LOCKED, EXIT_TOO_LARGE = 3, 4, 5


def _rows(sheet: Any, details: Details) -> list[list[Any]]:
    """A cell merged down a column, such as a team beside its two drivers, counts in each of its rows."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), text in details.errors.items():
        rows += [[] for _ in range(top + 1 - len(rows))]
        rows[top] += [""] * (left + 1 - len(rows[top]))
        rows[top][left] = text
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or details.merged:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left : left + 1] = [rows[top][left]] if left < len(row) else []
    return rows


def _write_sheets(data: bytes, skipped: int) -> None:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    room, details_for = TEXT_BYTES, details_of(data)
    for about in [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet][skipped:]:
        print(json.dumps({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible}), flush=True)
        sheet, details = workbook.get_sheet_by_name(about.name), details_for(about.name)
        print(json.dumps({"hidden_columns": details.hidden_columns}))
        for number, row in enumerate(_rows(sheet, details), 1):
            while row and row[-1] == "":
                row.pop()
            if row:
                texts = (f"{value:.15g}" if isinstance(value, float) else str(value) for value in row)
                room -= sys.stdout.write(json.dumps([number, *texts]) + "\n")
            if room < 0:
                raise MemoryError


def _is_locked(data: bytes, kind: str) -> bool:
    """The library tells of a password only if a file's name gives its kind."""
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(CalamineError):
        (path := Path(folder, f"book.{kind}")).write_bytes(data)
        try:
            CalamineWorkbook.from_path(path).close()
        except PasswordError:
            return True
    return False


def _main() -> int:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    data = sys.stdin.buffer.read()
    try:
        _write_sheets(data, int(sys.argv[1]))
    except MemoryError:
        return EXIT_TOO_LARGE
    except BaseException:  # a panic in the library is no Exception
        return EXIT_LOCKED if any(_is_locked(data, kind) for kind in ("xlsx", "xls", "ods")) else EXIT_DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(_main())
