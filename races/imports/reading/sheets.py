"""Bytes to sheets of text cells, within the limits."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import charset_normalizer

from league.exports.csv_writer import without_formula_guards
from races.imports.reading import workbook_process
from races.imports.reading.choices import SEPARATORS, Choices
from races.imports.reading.findings import UnreadableError
from races.imports.reading.words import header_role

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000
HEADER_LINES = 50  # how far down a header may stand; these lines do not count toward MAX_ROWS

_WORKBOOK_SECONDS = 120
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS_MANIFEST = "META-INF/manifest.xml"
_KINDS = "Use CSV, TSV, xlsx, xls or ods."
_DAMAGED = f"The file is damaged, or is not a spreadsheet. {_KINDS}"
_LOCKED = "The workbook is protected by a password. Save a copy without one."
_TOO_MANY_CELLS = "The file has too many cells. Delete any stray cells far from the table."
TOO_MANY_ROWS = f"The file has more than the limit of {MAX_ROWS:,} rows."
_OTHER_FORMATS = re.compile(rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8|\x1f\x8b|SQLite format|Rar!|7z\xbc")
_MARKUP = re.compile(r'\s*(<[?!]|<(html|table|svg)\b|\{\s*"|\[\s*[{\["]|\{\\rtf)', re.IGNORECASE)
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")
_DECORATION = re.compile(r"^(```\w*|\"?sep=.\"?|[-|: ]*---[-|: ]*)$", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    """A row that is not empty, numbered as the user's editor numbers it."""

    number: int
    cells: tuple[str, ...]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(slots=True)
class Sheet:
    name: str = ""
    lines: list[Line] = field(default_factory=list)
    hidden: bool = False
    encoding: str = ""
    separator: str = ""

    def add(self, number: int, cells: Iterable[str]) -> None:
        line = Line(number, tuple(map(_tidy, cells)))
        if any(line.cells):
            self.lines.append(line)
        if len(self.lines) > MAX_ROWS + HEADER_LINES:
            raise UnreadableError(TOO_MANY_ROWS)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableError(f"The file is larger than the limit of {MAX_BYTES // 1024**2} MB.")


def read_sheets(data: bytes, choices: Choices, usual_encoding: str = "") -> list[Sheet]:
    """The sheets that hold anything. The kind of file is told from its content, never from its name.

    `usual_encoding` is the league's, for text that is not in Unicode.
    """
    check_size(len(data))
    if _OTHER_FORMATS.match(data):
        raise UnreadableError(f"The file is not a spreadsheet. {_KINDS}")
    is_workbook = data.startswith((_ZIP, _COMPOUND_FILE))
    sheets = _read_workbook(data) if is_workbook else [_read_text(data, choices, usual_encoding)]
    sheets = [sheet for sheet in sheets if sheet.lines]
    if not sheets:
        raise UnreadableError("The file is empty.")
    return sheets


@lru_cache(maxsize=8192)
def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _read_workbook(data: bytes) -> list[Sheet]:
    if data.startswith(_ZIP):
        _check_archive(data)
    command = [sys.executable, "-P", workbook_process.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_WORKBOOK_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise UnreadableError(_TOO_MANY_CELLS) from None
    if done.returncode == workbook_process.EXIT_LOCKED or (done.returncode and _looks_encrypted(data)):
        raise UnreadableError(_LOCKED)
    if done.returncode:
        raise UnreadableError(_DAMAGED if done.returncode == workbook_process.EXIT_DAMAGED else _TOO_MANY_CELLS)
    sheets: list[Sheet] = []
    for record in map(json.loads, io.BytesIO(done.stdout)):
        if isinstance(record, dict):
            sheets.append(Sheet(_tidy(record["name"]), hidden=record["hidden"]))
        elif len(record) > MAX_COLUMNS + 1:
            raise UnreadableError(f"Line {record[0]} has more than the limit of {MAX_COLUMNS} columns.")
        else:
            sheets[-1].add(record[0], record[1:])
    return sheets


def _check_archive(data: bytes) -> None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = archive.infolist()
        locked = any(member.flag_bits & 1 for member in members)
        if not locked and _ODS_MANIFEST in archive.namelist():
            locked = b"encryption-data" in archive.open(_ODS_MANIFEST).read(100_000)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, EOFError, OSError, zlib.error):
        raise UnreadableError(_DAMAGED) from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise UnreadableError(f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1024**2} MB.")
    if locked:
        raise UnreadableError(_LOCKED)


def _looks_encrypted(data: bytes) -> bool:
    """Office wraps a locked xlsx in a container with a stream of this name."""
    return "EncryptedPackage".encode("utf-16-le") in data


def _read_text(data: bytes, choices: Choices, usual_encoding: str) -> Sheet:
    text, encoding = _decode(data, choices.encoding, usual_encoding)
    if _MARKUP.match(text):
        raise UnreadableError(f"The file is a web page, XML or JSON, not a spreadsheet. {_KINDS}")
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", text[:4000])) > 2 + len(text[:4000]) / 50:
        raise UnreadableError(f"The file is not text in {encoding}. {_KINDS} If it is text, give its --encoding.")
    text = _DECORATION.sub("", re.sub(r"\r\n?", "\n", text.replace("\x00", "")))
    sheet = Sheet(encoding=encoding, separator=choices.separator or _separator(text))
    number = 1
    for cells in _split(text.rstrip(), SEPARATORS[sheet.separator]):
        joined = "".join(cells)
        sheet.add(number, (without_formula_guards(cell) for cell in cells) if "'" in joined else cells)
        number += 1 + joined.count("\n")
    return sheet


def _decode(data: bytes, encoding: str, usual: str) -> tuple[str, str]:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except (LookupError, ValueError):
            raise UnreadableError(f'The file cannot be read in the encoding "{encoding}".', "encoding") from None
    legacy = usual if usual and not usual.lower().startswith("utf") else "cp1252"
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", legacy]).best()
    if match is None:
        message = f"The file is not text in UTF-8, UTF-16 or {legacy}. {_KINDS} If it is text, give its --encoding."
        raise UnreadableError(message, "encoding")
    return str(match), match.encoding


def _separator(text: str) -> str:
    """The one that brings out most known headers, else most lines of one width. A title misleads a sniffer."""
    sample = [line[:10_000] for line in text[:200_000].split("\n") if line.strip()][: 2 * HEADER_LINES]

    def merit(name: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=SEPARATORS[name])) for line in sample]
        split = [row for row in rows if len(row) > 1]
        known = max((sum(bool(header_role(cell)) for cell in row) for row in split), default=0)
        return known, max(Counter(map(len, split)).values(), default=0)

    best = max(("tab", "semicolon", "bar", "comma"), key=merit)
    known, lines = merit(best)
    return best if known or 2 * lines > len(sample) else "none"


def _split(text: str, separator: str) -> Iterable[tuple[str, ...]]:
    import pandas as pd  # slow to load, and most processes never import a file

    if not text:
        return []
    height = text.count("\n") + 1
    if height > 1_048_576:  # a spreadsheet's own limit, so empty rows saved by one always pass
        raise UnreadableError(TOO_MANY_ROWS)
    width = 1 + max(line.count(separator) for line in text.split("\n"))
    if width > MAX_COLUMNS:
        raise UnreadableError(f"The file has more than the limit of {MAX_COLUMNS} columns.")
    if width * height > MAX_CELLS:
        raise UnreadableError(TOO_MANY_ROWS if height > MAX_ROWS + HEADER_LINES else _TOO_MANY_CELLS)
    try:
        frame = pd.read_csv(
            io.StringIO(f"{separator * width}\n{text}"),  # a first line of full width lets later ones be ragged
            sep=separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        where = re.search(r"starting at row (\d+)", str(error))
        near = f" near line {where[1]}" if where else ""
        raise UnreadableError(f"A quotation mark{near} is not closed where its cell ends.") from None
    return frame.iloc[1:].itertuples(index=False, name=None)
