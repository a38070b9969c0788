"""Bytes to sheets of text, by library calls and within the limits."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
import xlrd

from league.exports.csv_writer import without_formula_guards
from league.names import tidy
from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole
from league.sheets.words import HEADERS, fold
from races.imports.reading import workbook_reader
from races.imports.reading.choices import SEPARATORS, Choices
from races.imports.reading.remarks import UnreadableError
from rules.messages import Message

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000
HEADER_LINES = 50  # how far down a header may stand; these lines do not count toward MAX_ROWS

TOO_MANY_ROWS = Message("file.too_many_rows", "The file has more than the limit of 100,000 rows.")
_TOO_MANY_COLUMNS = Message("file.too_many_columns", "The file has more than the limit of 500 columns.")
_TOO_MANY_CELLS = Message("file.too_many_cells", "There are too many cells. Delete any that lie far from the table.")
_LOCKED = Message("file.locked", "The workbook is protected by a password. Save a copy without one.")
_UNREADABLE = Message(
    "file.unreadable",
    "The file is damaged, is not a spreadsheet, or is text in another encoding. Use CSV, TSV, xlsx, xls or ods.",
)
_WORKBOOK_SECONDS, _MOST_FAILED_SHEETS = 120, 3
_DECORATION = re.compile(r"^(```\w*|\"?sep=.\"?|[-+|: ]*---[-+|: ]*)$|\x1b\[[0-9;]*m", re.MULTILINE | re.IGNORECASE)
_tidy = lru_cache(maxsize=8192)(tidy)


class TextLine(NamedTuple):
    """A row that is not empty, numbered as the user's editor numbers it."""

    number: int
    cells: tuple[str, ...]


@dataclass(slots=True)
class Sheet:
    """One tab of a file, as lines of text.

    One that is past a limit has a `refusal` and no lines, and stops an import only if it is needed.
    """

    name: str = ""
    hidden: bool = False
    lines: list[TextLine] = field(default_factory=list)
    hidden_columns: frozenset[int] = frozenset()
    encoding: str = ""
    separator: str = ""
    refusal: Message | None = None

    def add(self, number: int, texts: Iterable[str]) -> None:
        if not self.refusal and any(cells := tuple(map(_tidy, texts))):
            self.lines.append(TextLine(number, cells))
            if len(cells) > MAX_COLUMNS or len(self.lines) > MAX_ROWS + HEADER_LINES:
                self.refuse(_TOO_MANY_COLUMNS if len(cells) > MAX_COLUMNS else TOO_MANY_ROWS)

    def refuse(self, refusal: Message) -> None:
        self.refusal, self.lines = refusal, []


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(Message("file.too_large", "The file is larger than the limit of 10 MB."))


def read_sheets(data: bytes, choices: Choices, usual_encoding: str = "") -> list[Sheet]:
    """The sheets that hold anything. `usual_encoding` is the league's, for text that is not in Unicode."""
    check_size(len(data))
    try:
        kind = xlrd.inspect_format(content=data) if data else None
        members = zipfile.ZipFile(io.BytesIO(data)).infolist() if kind not in (None, "xls") else []
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise UnreadableError(_UNREADABLE) from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise UnreadableError(Message("file.unpacks_too_large", "The workbook unpacks to more than 100 MB."))
    sheets = _workbook_sheets(data) if kind else [_text_sheet(*_decoded(data, choices, usual_encoding), choices)]
    for sheet in sheets:
        if len(sheet.lines) * max((len(line.cells) for line in sheet.lines), default=0) > MAX_CELLS:
            sheet.refuse(_TOO_MANY_CELLS)
    if not any(sheet.lines for sheet in sheets):
        refusals = (sheet.refusal for sheet in sheets if sheet.refusal)
        raise UnreadableError(next(refusals, Message("file.empty", "The file is empty.")))
    return [sheet for sheet in sheets if sheet.lines or sheet.refusal]


def _decoded(data: bytes, choices: Choices, usual: str) -> tuple[str, str]:
    """The text and its encoding."""
    if name := choices.encoding:
        try:
            return data.decode(name), name
        except (LookupError, ValueError):
            message = Message("file.wrong_encoding", "The file cannot be read in the encoding “{name}”.", name=name)
            raise UnreadableError(message, "encoding") from None
    legacy = usual if usual and not usual.lower().startswith("utf") else "cp1252"
    matches = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", legacy], threshold=0.5)
    if not matches:
        raise UnreadableError(_UNREADABLE, "encoding")
    match = min(matches, key=lambda each: each.encoding != "utf_8")  # the library's own best makes NÂ° of N°
    return str(match), match.encoding


def _workbook_sheets(data: bytes) -> list[Sheet]:
    sheets: list[Sheet] = []
    for _ in range(_MOST_FAILED_SHEETS):
        before = len(sheets)
        if not (code := _run_workbook_reader(data, sheets)):
            return sheets
        refusals = {workbook_reader.EXIT_LOCKED: _LOCKED, workbook_reader.EXIT_DAMAGED: _UNREADABLE}
        if len(sheets) == before:
            raise UnreadableError(refusals.get(code, _TOO_MANY_CELLS))
        sheets[-1].refuse(refusals.get(code, _TOO_MANY_CELLS))
    raise UnreadableError(_TOO_MANY_CELLS)


def _run_workbook_reader(data: bytes, sheets: list[Sheet]) -> int:
    """Add the sheets that follow those given, and return the process's exit code."""
    command, root = [sys.executable, "-m", workbook_reader.__name__, str(len(sheets))], Path(__file__).parents[3]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_WORKBOOK_SECONDS, cwd=root)
    except subprocess.TimeoutExpired:
        raise UnreadableError(_TOO_MANY_CELLS) from None
    for record in (json.loads(line) for line in io.BytesIO(done.stdout) if line.endswith(b"\n")):
        if isinstance(record, list):
            sheets[-1].add(record[0], record[1:])
        elif "name" in record:
            sheets.append(Sheet(tidy(record["name"]), record["hidden"]))
        else:
            sheets[-1].hidden_columns = frozenset(record["hidden_columns"])
    return done.returncode


def _text_sheet(text: str, encoding: str, choices: Choices) -> Sheet:
    text = _DECORATION.sub("", re.sub(r"\r\n?", "\n", text.replace("\x00", "").removeprefix("\ufeff")))
    text = re.sub(r"\*\*(\w[^*|,;\t\n]{0,100})\*\*", r"\1", text)  # bold, in Markdown
    sheet = Sheet(encoding=encoding, separator=choices.separator or _separator(text))
    text = text.rstrip()  # only now: the last line's empty cells are tabs, and tell its width
    if sheet.separator == "spaces":
        text = "\n".join(map(_with_tabs, text.split("\n")))
    number = 1
    for cells in _split(text, "\t" if sheet.separator == "spaces" else SEPARATORS[sheet.separator]):
        joined = "".join(cells)
        sheet.add(number, map(without_formula_guards, cells) if "'" in joined else cells)
        number += 1 + joined.count("\n")
    return sheet


def _separator(text: str) -> str:
    """The one that brings out most known headers, else most lines of one width. A title misleads a sniffer."""
    sample = [line[:10_000] for line in text[:200_000].split("\n") if line.strip()][: 2 * HEADER_LINES]

    def merit(name: str) -> tuple[int, int]:
        rows = [row for line in sample if len(row := next(csv.reader([line], delimiter=SEPARATORS[name]))) > 1]
        known = max((sum(fold(cell) in HEADERS for cell in row[:12]) for row in rows[:12]), default=0)
        return known, max(Counter(map(len, rows)).values(), default=0)

    (known, lines), best = max((merit(name), name) for name in ("tab", "semicolon", "bar", "comma"))
    if 2 * lines > len(sample) or (known and lines > 1):
        return best
    headers = [line for line in sample[:10] if _names_drivers(line)]
    is_table = any("  " in line or sum(bool(Cell(word).role) for word in line.split()[:12]) > 1 for line in headers)
    return "spaces" if is_table or (headers and any(re.search(r" \d+ \d+\s*$", line) for line in sample)) else "none"


def _names_drivers(line: str) -> bool:
    return any(Cell(word).role is ColumnRole.DRIVER for word in line.split()[:3])


def _with_tabs(line: str) -> str:
    """Cells parted by runs of spaces or, failing those, by any space that is not inside a name."""
    if "  " in line.strip():
        return re.sub(r" {2,}", "\t", line.strip())
    words = [(word, Cell(word).is_result) for word in line.split()[:MAX_COLUMNS]]
    is_header = _names_drivers(line)
    gaps = ("\t" if is_header or one[1] or other[1] else " " for one, other in pairwise(words))
    return "".join(word + next(gaps, "") for word, _ in words)


def _split(text: str, separator: str) -> Iterable[tuple[str, ...]]:
    import pandas as pd  # slow to load, and most processes never import a file

    height = text.count("\n") + 1
    width = 1 + max(line.count(separator) for line in text.split("\n"))
    if width > MAX_COLUMNS:
        raise UnreadableError(_TOO_MANY_COLUMNS)
    if width * height > MAX_CELLS or height > 1_048_576:  # a spreadsheet's own limit, so its empty rows pass
        raise UnreadableError(TOO_MANY_ROWS if height > MAX_ROWS + HEADER_LINES else _TOO_MANY_CELLS)
    file = io.StringIO(f"{separator * width}\n{text}")  # a first line of full width lets later ones be ragged
    try:
        frame = pd.read_csv(
            file,
            sep=separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError:
        raise UnreadableError(
            Message("file.open_quote", "A quotation mark is not closed where its cell ends.")
        ) from None
    return frame.iloc[1:].itertuples(index=False, name=None)
