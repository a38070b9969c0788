"""A finishing order: a name on each line, with or without its place, its team and a status word."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from league.sheets.cells import EMPTY, PLACE_WORD, Cell, Classifier
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import NOT_A_RACE, RESULTS_TITLE
from races.imports.reading.blocks import Block, CellLine
from races.imports.reading.choices import Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of_title
from races.imports.reading.layouts.columns import Proposal
from races.imports.reading.layouts.lines import told_lines
from races.imports.reading.mapping import Layout, LineRole, MappedColumn, TableMapping
from rules.championship.terms import Status

_ROLES = (Role.DRIVER, Role.POSITION, Role.STATUS, Role.TEAM, Role.POINTS, Role.POLE)
_LEADING = re.compile(r"(\S+?)(?:\s*[):]\s*|\s+[-–—]\s+|\s+|(?<=\d\.)(?=\D))(.+)")
_SPELT_PLACE = re.compile(
    rf"^(?:(\d+)\S{{0,3}} {PLACE_WORD}\b|{PLACE_WORD} (\d+)\b|(\d+)[-–—](?= ?[^\W\d]))[-–—.:) ]*", re.IGNORECASE
)
_SCORE = re.compile(r"[-–—:( ]+\+?(\d+(?:[.,]\d+)?) ?(?:pts?|points?|pontos?|punkte?|punt[io]|puntos)\.?\)?$", re.I)
_EMOJI = re.compile("^[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff ]+|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff ]+$")
_POLE = re.compile(r" ?\((?:pole|P)\)", re.IGNORECASE)
_HASH = re.compile(r"^#(\d{1,4})[-–—.:) ]+(?=\S)")
_WITH_TEAM = re.compile(r"(.+?) (?:\((.+)\)|[-–—/] (.+))")


class _Entry(NamedTuple):
    """A line taken apart, in the order of `_ROLES`."""

    name: str
    place: str = ""
    status: str = ""
    team: str = ""
    points: str = ""
    pole: str = ""


def propose_order(block: Block, choices: Choices, evidence: Evidence) -> Iterator[Proposal]:
    cells, texts = Classifier(choices.statuses), _texts(block)
    numbers = [int(match[1]) for _, text in texts if (match := _HASH.match(text))]
    hashes = r"\1. " if numbers == list(range(1, len(numbers) + 1)) else ""  # else they are the cars' numbers
    texts = [(number, _HASH.sub(hashes, text)) for number, text in texts]
    entries = [(number, text, _entry(text, cells)) for number, text in texts]
    roles, doubts = _line_roles(entries, cells, evidence)
    roles |= (told := told_lines(choices))
    finishers = [entry.name for number, _, entry in entries if number not in roles and not entry.status]
    all_have_teams = len(finishers) > 1 and all(map(_WITH_TEAM.fullmatch, finishers))
    lines, heading = [], ""
    for number, text, entry in entries:
        if roles.get(number, LineRole.RESULT) is not LineRole.RESULT:
            heading = text if roles[number] is LineRole.HEADER else ""
            lines.append(CellLine.of(number, (cells[text], *[EMPTY] * 5)))
            continue
        entry = entry if entry.place or entry.status else entry._replace(status=heading)
        for name in re.split(r", | & | and | et ", entry.name) if entry.status and not entry.place else [entry.name]:
            each = _with_team(entry._replace(name=name), evidence, for_sure=all_have_teams)
            lines.append(CellLine.of(number, tuple(cells[part] for part in each)))
    used = [(at, role) for at, role in enumerate(_ROLES) if not at or any(line.cells[at] for line in lines)]
    columns = tuple(MappedColumn(at, "A", "", role, texts[0][1]) for at, role in used) if texts else ()
    doubts = [number for number in doubts if number not in told]
    if (len(lines) > len(roles) + 1 or any(entry.place for _, _, entry in entries)) and 2 * len(doubts) < len(entries):
        mapping = TableMapping(block.sheet, Layout.ORDER, None, columns, "", roles, tuple(doubts))
        yield Block(block.sheet, block.above, None, lines), mapping


def _texts(block: Block) -> list[tuple[int, str]]:
    """Nothing for a table of several columns. A single line may hold the whole order."""
    if (block.header and len(block.header.filled) > 1) or not block.body:
        return []
    first = block.body[0]
    if (
        len(block.body) == 1
        and len(first.filled) > 2
        and all(c.is_name and not c.role and not c.is_result for c in first.filled)
    ):
        return [(first.number, cell.text) for cell in first.filled]
    if any(len(line.filled) > 1 for line in block.body):
        return []
    texts = [(line.number, re.sub(r"^[-*•·]\s+|^[*_]+|[*_]+$", "", line.text[:400])) for line in block.body]
    return [
        (n, part)
        for n, text in texts
        for part in (re.split(r"[,;]? (?=\d\d?[.)] )", text) if re.match(r"1[.)] ", text) else [text])
    ]


def _entry(text: str, cells: Classifier) -> _Entry:
    """The name, and what stands before or after it: `3. Ana`, `DNF Ana`, `Ana (DNF)`, `1st place: Ana 10 pts`."""
    text = re.sub("^[🥇🥈🥉](?! ?\\d)", lambda medal: f"{cells[medal[0]].spelt_place}. ", text)
    text = _EMOJI.sub("", text) or text
    text = _SPELT_PLACE.sub(lambda match: f"{match[1] or match[2] or match[3]}. ", text)
    (text, poles), place, status, points = _POLE.subn("", text), "", "", ""
    if score := _SCORE.search(text):
        text, points = text[: score.start()], score[1]
    if match := _LEADING.fullmatch(text):
        if number := cells[match[1]].place or (":" in text and cells[match[1]].spelt_place):
            text, place = match[2], str(number)
        elif _is_status(cells[match[1]]):
            text, status = match[2], match[1]
    for start in (gap.start() for gap in re.finditer(r"\s*\(|\s+[-–—]\s|[,:;]|\s", text)):
        ending = text[start:].strip(" (,:;-–—")
        ending = ending if "(" in ending else ending.removesuffix(")")
        if start and _is_status(cells[ending]) and not (cells[ending].only_reason and text[start + 1] not in "(-–— "):
            return _Entry(text[:start], place, ending, "", points, "P" * poles)
    return _Entry(text, place, status, "", points, "P" * poles)


def _is_status(cell: Cell) -> bool:
    """Not for a word that could as well be part of a name: `R.`, `Des`, `Racer X`."""
    word = cell.text.split(" ")[0].rstrip(".")
    name_like = len(word) < 2 or (len(word) <= 4 and word.istitle() and word not in ("Ret", "Abd", "Did", "Not"))
    return cell.meaning not in ("", Status.FINISHED, Status.UNPLACED) and not name_like and not cell.place


def _line_roles(
    entries: list[tuple[int, str, _Entry]], cells: Classifier, evidence: Evidence
) -> tuple[dict[int, LineRole], list[int]]:
    """The lines that name no driver, and those of which that is in doubt."""
    roles, doubts, under_status = {}, [], False
    numbered = [number for number, _, entry in entries if entry.place]
    known = sum(evidence.knows_driver(entry.name) for _, _, entry in entries)
    gaps = [at for at in range(1, len(entries)) if entries[at][0] > entries[at - 1][0] + 1]
    # A line or two set apart from a longer list is a title, unless the whole list is double-spaced.
    titles = gaps[0] if gaps and gaps[0] <= 2 and gaps[0] + 1 not in gaps and len(entries) > 2 * gaps[0] else 0
    for at, (number, text, entry) in enumerate(entries):
        cell, at_top = cells[text.rstrip(": ")], len(roles) == at
        if (
            _is_status(cell)
            and not cell.reason
            and ":" not in cell.text
            and len(cell.text.split()) < 2 + 2 * text.endswith(":")
        ):
            roles[number], under_status = LineRole.HEADER, True
        elif evidence.knows_driver(entry.name) or (
            (entry.place or entry.status)
            and cells[entry.name].is_name
            and not (any(cell.days) and label_of_title([cell]))
        ):
            continue
        elif (
            _is_title(cell, text, at_top=at_top)
            or at < titles
            or (at_top and not cell.is_name)
            or (len(numbered) > 1 and (at_top or at in gaps) and not under_status)
        ):
            roles[number], under_status = LineRole.TITLE, False
        elif (
            not cell.is_name
            or (len(numbered) > 1 and not under_status)
            or (
                at_top
                and ((cell.heading.role in RACE_ROLES and "." not in text) or 3 <= known == len(entries) - at - 1)
            )
        ):
            doubts.append(number)
    return roles, doubts


def _is_title(cell: Cell, text: str, *, at_top: bool) -> bool:
    label = label_of_title([cell])
    if ":" in text or (label and " " in text) or RESULTS_TITLE.search(cell.word) or any(cell.dates):
        return not re.fullmatch(r"R\d \w\w?", text)
    return bool(
        cell.role in (Role.DRIVER, Role.POSITION, Role.GRID, Role.RACE)
        or (at_top and (label or NOT_A_RACE.search(cell.word)))
    ) and (len(text) > 3 or cell.word == "pos")


def _with_team(entry: _Entry, evidence: Evidence, *, for_sure: bool) -> _Entry:
    """`Ana - Red` and `Ana (Red)` name a team. A name that the league already has, such as `Sam (Red)`, stays whole."""
    match = None if evidence.knows_driver(entry.name) else _WITH_TEAM.fullmatch(entry.name)
    team = (match[2] or match[3]) if match else ""
    if match and not team[0].isalpha() and for_sure:  # a time, a score or a car's number
        return entry._replace(name=match[1])
    return entry._replace(name=match[1], team=team) if match and (for_sure or evidence.knows_team(team)) else entry
