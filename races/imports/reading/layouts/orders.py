"""A finishing order: a name on each line, with or without its place, its team and a status word."""

import re
from dataclasses import replace
from typing import NamedTuple

from league.sheets.cells import EMPTY, PLACE_WORD, Cell, Classifier
from league.sheets.roles import RACE_ROLES
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import ABSENT, NOT_A_RACE, RESULTS_TITLE, names_in
from races.imports.reading.blocks import Block, CellLine
from races.imports.reading.choices import Choices
from races.imports.reading.evidence import Evidence
from races.imports.reading.labels import label_of_title
from races.imports.reading.layouts.columns import Proposals
from races.imports.reading.layouts.lines import LineRoles, told_lines
from races.imports.reading.mapping import Columns, Layout, LineRole, MappedColumn, TableMapping
from rules.championship.terms import Status

_ROLES = (Role.DRIVER, Role.POSITION, Role.STATUS, Role.TEAM, Role.POINTS, Role.POLE)
_LEADING = re.compile(r"(\S+?)(?:\s*[):]\s*|\s+[-–—]\s+|\s+|(?<=\d\.)(?=\D))(.+)")
_SPELT = re.compile(rf"^(?:(\d+)\S{{0,3}} {PLACE_WORD}\b|{PLACE_WORD} (\d+)\b|(\d+)[-–—](?= ?[^\W\d]))[-–—.:) ]*", re.I)
_SCORE = re.compile(r"[-–—:( ]+\+?(\d+(?:[.,]\d+)?) ?(?:pts?|points?|pontos?|punkte?|punt[io]|puntos)\.?\)?$", re.I)
_BARE = re.compile(r"(.+?)[-–—:( ]+(\d{1,4}(?:[.,]\d+)?)\)?")
_ORNAMENT = re.compile(
    "^(?:[-*•·] |[*_\u2600-\u27bf\ufe0f\U0001f300-\U0001faff ])+|[*_\u2600-\u27bf\ufe0f\U0001f300-\U0001faff ]+$"
)
_LAST_FIGURE = re.compile(
    r"^(?!(?i:round|race|table|heat|manche|course|etapa|corrida|mesa) )"
    r"(\D+?)[ :–-]+(P?\d\d?(?:st|nd|rd|th|er?|[º°ª])?)$"
)
_HASH = re.compile(r"^#(\d{1,4})[-–—.:) ]+(?=\S)")
_ONLY_IN_A_STATUS = ("Ret", "Abd", "Did", "Not", "Non", "Não", "Nao", "Hors")  # short words that begin no name
_AND = re.compile(r", | & | and | et ")
_WITH_TEAM = re.compile(r"(.+?) (?:\((.+)\)|[-–—/] (.+))")


class _Entry(NamedTuple):
    """A line taken apart. The fields before its number and text are in the order of `_ROLES`."""

    name: str
    place: str
    status: str
    team: str
    points: str
    pole: str
    number: int
    text: str


def propose_order(block: Block, choices: Choices, evidence: Evidence) -> Proposals:
    cells, texts, told = Classifier(choices.statuses), _texts(block), told_lines(choices)
    numbers = [int(match[1]) for _, text in texts if (match := _HASH.match(text))]
    hashes = r"\1. " if numbers == [*range(1, len(numbers) + 1)] else ""  # else they are the cars' numbers
    entries = [_entry(number, _HASH.sub(hashes, text), cells) for number, text in texts]
    entries = _with_ab_as_status(entries, cells, evidence)
    roles, doubts = _line_roles(entries, cells, evidence)
    roles = {number: role for number, role in (roles | told).items() if role is not LineRole.RESULT}
    entries = _with_bare_points(entries, roles, evidence)
    finishers = [each.name for each in entries if each.number not in roles and not each.status]
    all_have_teams = len(finishers) > 1 and all(map(_WITH_TEAM.fullmatch, finishers))
    lines, heading = [], ""
    for entry in entries:
        if entry.number in roles:
            heading = entry.text.rstrip(": ") if roles[entry.number] is LineRole.HEADER else ""
            lines.append(CellLine.of(entry.number, (cells[entry.text], *[EMPTY] * 5)))
            continue
        status = entry.status or ("" if entry.place else heading)
        for name in names_in(entry.name, _AND) if status and not entry.place else [entry.name]:
            each = _with_team(entry._replace(name=name, status=status), evidence, for_sure=all_have_teams)
            lines.append(CellLine.of(entry.number, tuple(cells[part] for part in each[:6])))
    has_race = len(lines) > len(roles) + 1 or any(each.place for each in entries)
    if has_race and 2 * len(doubts) < len(entries):
        used = [(at, role) for at, role in enumerate(_ROLES) if any(line.cells[at] for line in lines)]
        columns = Columns(MappedColumn(at, "A", EMPTY, role, [cells[texts[0][1]]]) for at, role in used)
        open_doubts = tuple(number for number in doubts if number not in told)
        yield replace(block, header=None, body=lines), TableMapping(Layout.ORDER, None, columns, roles, "", open_doubts)


def _texts(block: Block) -> list[tuple[int, str]]:
    """Nothing for a table of several columns. A single line may hold the whole order."""
    lines = [block.header, *block.body] if block.header else block.body
    if len(lines) == 1 < len(lines[0].filled) - 1 and not any(c.role or c.is_result for c in lines[0].filled):
        return [(lines[0].number, cell.text) for cell in lines[0].filled]
    if any(len(line.filled) > 1 for line in lines):
        return []
    endings = [match for line in lines if (match := _LAST_FIGURE.fullmatch(line.text[:400]))]
    if len({match[1] for match in endings}) == len(endings) > max(1, len(lines) / 2):  # Ana 1, or Ana 10
        places = sorted(Cell(match[2]).place or 0 for match in endings)
        form = r"\2) \1" if places == [*range(1, len(places) + 1)] else r"\1 \2 pts"
        return [(line.number, _LAST_FIGURE.sub(form, line.text[:400])) for line in lines]
    gap = r"[,;]? (?=\d\d?[.)] )"
    return [
        (ln.number, text[:400])
        for ln in lines
        for text in re.split(gap, ln.text, maxsplit=99 if ln.text[:2] in ("1.", "1)") else -1)
    ]


def _entry(number: int, line: str, cells: Classifier) -> _Entry:
    """The name, and what stands before or after it: `3. Ana`, `DNF Ana`, `Ana (DNF)`, `1st place: Ana 10 pts`."""
    line = re.sub("^[🥇🥈🥉](?! ?\\d)", lambda medal: f"{cells[medal[0]].spelt_place}. ", line)
    line = _ORNAMENT.sub("", line) or line
    text, poles = re.subn(r" ?\((?:[Pp]ole|P)\)", "", _SPELT.sub(lambda m: f"{m[1] or m[2] or m[3]}. ", line))
    place = status = points = ""
    if score := _SCORE.search(text):
        text, points = text[: score.start()], score[1]
    if match := _LEADING.fullmatch(text):
        if count := cells[match[1]].spelt_place if ":" in text else cells[match[1]].place:
            text, place = match[2], str(count)
        elif _is_status(cells[match[1]]):
            text, status = match[2], match[1]
    for gap in re.finditer(r"(?<=\S)(\s*\(|\s+[-–—]\s|[,:;]|\s)", text):
        ending = text[gap.start() :].strip(" (,:;-–—")
        ending = ending if "(" in ending else ending.removesuffix(")")
        if _is_status(cells[ending]) and not (cells[ending].only_reason and gap[0] == " "):
            text, status = text[: gap.start()], ending
            break
    return _Entry(text, place, status, "", points, "P" * poles, number, line)


def _with_ab_as_status(entries: list[_Entry], cells: Classifier, evidence: Evidence) -> list[_Entry]:
    """Portuguese for DNF is also a first name. It is the status where it stands apart, or in place of a number."""
    numbered = any(each.place for each in entries)
    ab = re.compile(r"(?<=\()Ab(?=\.?\)$)|(?<=[-–—,:] )Ab$|^Ab(?=\.? ?[-–—:])" + (r"|^Ab\b" if numbered else ""))
    return [
        _entry(each.number, ab.sub("AB", each.text), cells)._replace(text=each.text)
        if ab.search(each.text) and not evidence.knows_driver(each.name)
        else each
        for each in entries
    ]


def _with_bare_points(entries: list[_Entry], roles: LineRoles, evidence: Evidence) -> list[_Entry]:
    """Figures that end every finisher's line, and fall from one to the next, are points and no part of the names."""
    cars = [each for each in entries if each.number not in roles]
    split = {each: m for each in cars if not evidence.knows_driver(each.name) and (m := _BARE.fullmatch(each.name))}
    figures = [Cell(match[2]).figure for each, match in split.items() if not each.status]
    falls = len({*figures}) > 1 and figures == sorted(figures, reverse=True)
    are_all = len(figures) == sum(not each.status for each in cars) > 2 and not any(each.points for each in cars)
    if not (falls and are_all and len({match[1] for match in split.values()}) == len(split)):
        return entries
    return [each._replace(name=m[1], points=m[2]) if (m := split.get(each)) else each for each in entries]


def _is_status(cell: Cell) -> bool:
    """Not for a word that could as well be part of a name: `R.`, `Des`, `Racer X`."""
    word = cell.text.split(" ")[0].rstrip(".")
    name_like = len(word) < 2 or (len(word) <= 4 and word.istitle() and word not in _ONLY_IN_A_STATUS)
    return (
        (cell.is_status or cell.meaning == ABSENT) and cell.meaning != Status.UNPLACED and not (name_like or cell.place)
    )


def _line_roles(entries: list[_Entry], cells: Classifier, evidence: Evidence) -> tuple[LineRoles, list[int]]:
    """The lines that name no driver, and those of which that is in doubt."""
    roles: LineRoles = {}
    doubts, under_status = [], False
    numbered = sum(bool(each.place) for each in entries) > 1
    known = sum(evidence.knows_driver(each.name) for each in entries)
    gaps = {at for at in range(1, len(entries)) if entries[at].number > entries[at - 1].number + 1}
    # A line or two set apart from a longer list is a title, unless the whole list is double-spaced.
    titles = min(gaps) if gaps and min(gaps) <= 2 and min(gaps) + 1 not in gaps and len(entries) > 2 * min(gaps) else 0
    for at, entry in enumerate(entries):
        cell, at_top, stray = cells[entry.text.rstrip(": ")], len(roles) == at, numbered and not under_status
        is_result = (entry.place or entry.status) and cells[entry.name].is_name and not any(cell.dates)
        is_odd = at_top and (
            (cell.heading.role in RACE_ROLES and "." not in cell.text) or 3 <= known == len(entries) - at - 1
        )
        if (
            _is_status(cell)
            and not cell.reason
            and ":" not in cell.text
            and (" " not in cell.text or entry.text[-1] == ":")
        ):
            roles[entry.number], under_status = LineRole.HEADER, True
        elif is_result or evidence.knows_driver(entry.name):
            continue
        elif (
            _is_title(cell, entry.text, at_top=at_top)
            or at < titles
            or (stray and (at_top or at in gaps))
            or (under_status and at in gaps and numbered)
        ):
            roles[entry.number], under_status = LineRole.TITLE, False
        elif stray or is_odd or not cell.is_name:
            doubts.append(entry.number)
    return roles, doubts


def _is_title(cell: Cell, text: str, *, at_top: bool) -> bool:
    label = label_of_title([cell]) if cell else None
    if ":" in text or (label and " " in text) or RESULTS_TITLE.search(cell.word) or any(cell.dates):
        return not re.fullmatch(r"R\d \w\w?", text)  # a name such as R2 D2
    is_header = cell.role in (Role.DRIVER, Role.POSITION, Role.GRID, Role.RACE) and (
        len(text) > 3 or cell.word == "pos"
    )
    return is_header or (at_top and bool(label or NOT_A_RACE.search(cell.word) or not cell.is_name))


def _with_team(entry: _Entry, evidence: Evidence, *, for_sure: bool) -> _Entry:
    """The entry, with any team split from its name.

    `Ana - Red` and `Ana (Red)` name a team. A name that the league already has, such as `Sam (Red)`, stays whole.
    """
    match = None if evidence.knows_driver(entry.name) else _WITH_TEAM.fullmatch(entry.name)
    if not match or not (for_sure or evidence.knows_team(match[2] or match[3])):
        return entry
    team = match[2] or match[3]
    return entry._replace(name=match[1], team=team if team[0].isalpha() else "")  # a time or a number is no team
