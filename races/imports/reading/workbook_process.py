"""Reads a workbook from standard input and writes its cells as lines of JSON. Run as a process of its own.

The library lays a sheet out as a full rectangle, so a tiny file with one cell in a far corner can ask for
gigabytes, and native code that runs out of memory takes its process with it. Here that costs only this one.
"""

import contextlib
import datetime
import io
import json
import sys
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 450 * 1024 * 1024
TEXT_BYTES = 100 * 1024 * 1024  # a workbook stores a repeated text once, so its size says little about this
EXIT_DAMAGED, EXIT_LOCKED, EXIT_TOO_LARGE = 3, 4, 5


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(value)


def _rows(sheet: CalamineSheet) -> list[list[Any]]:
    """A cell merged down a column, such as a team beside its two drivers, counts in each of its rows."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _write_cells(data: bytes) -> None:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    room = TEXT_BYTES
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        print(json.dumps({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible}))
        for number, row in enumerate(_rows(workbook.get_sheet_by_name(about.name)), 1):
            while row and row[-1] == "":
                row.pop()
            if row:
                room -= sys.stdout.write(json.dumps([number, *map(_text, row)]) + "\n")
            if room < 0:
                raise MemoryError


def _main() -> int:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        _write_cells(sys.stdin.buffer.read())
    except PasswordError:
        return EXIT_LOCKED
    except MemoryError:
        return EXIT_TOO_LARGE
    except BaseException as error:  # a panic in the library is no Exception
        return EXIT_TOO_LARGE if "limit exceeded" in str(error) else EXIT_DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(_main())
