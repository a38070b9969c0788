"""A bare finishing order: a name on each line, with or without its place, its team and a status word."""

import re
from dataclasses import replace
from itertools import pairwise

from races.imports.reading import preamble, values
from races.imports.reading.choices import Choices
from races.imports.reading.findings import Findings, Question
from races.imports.reading.headers import choose_columns, headerless_table
from races.imports.reading.rows import FileRound, Layout, Reading, Row
from races.imports.reading.sheets import Line, Sheet
from races.imports.reading.tables import Table
from races.imports.reading.values import Outcome, Outcomes
from races.imports.reading.words import Role, fold, header_role
from rules.championship.terms import Status

_LEADING = re.compile(r"(\S+?)(?:\s*[):]\s*|\s+[-–—]\s+|\s+|(?<=\d\.)(?=\D))(.+)")
_BULLET = re.compile(r"^[-*•·]\s+")
_HASH = re.compile(r"#(\d{1,4})[-–—.:) ]+(?=\S)")
_HEADING = re.compile(
    r"\b(results?|resultats?|resultados?|risultat[oi]|ergebnis(se)?|classement|classifica\w*|clasificacion|"
    r"championship|championnat|finishing order|race \d+|round \d+)\b"
)
_MEDALS = {"🥇": "1. ", "🥈": "2. ", "🥉": "3. "}
_SPELT_PLACE = re.compile(
    rf"^(?:(\d+)\S{{0,3}} {values.PLACE_WORD}\b|{values.PLACE_WORD} (\d+)\b|(\d+)[-–—](?= ?[^\W\d]))[-–—.:) ]*",
    re.IGNORECASE,
)
_SCORE = re.compile(r"[-–—:( ]+\d+([.,]\d+)? ?(pts?|points?|pontos?|punkte?|punt[io]|puntos)\.?\)?$", re.IGNORECASE)
_MOST_WORDS = 6


def one_name_per_line(sheet: Sheet, outcomes: Outcomes, findings: Findings) -> Sheet:
    """A sheet that is only `Ana, Bo, Cy`, turned into a list. Any other comes back as it is."""
    line = sheet.lines[0]
    if len(sheet.lines) > 1 or len(line.filled) < 3:
        return sheet
    if any(header_role(cell) or _marker(cell, outcomes) for cell in line.filled):
        return sheet
    findings.warn("This line was read as a finishing order, winner first.", line.number)
    return replace(sheet, lines=[Line(line.number, (cell,)) for cell in line.filled])


def order_table(sheet: Sheet, choices: Choices, outcomes: Outcomes) -> Table | None:
    """The sheet as a list with no header, or None if it is something else."""
    table = headerless_table(sheet, _first_name(sheet.lines, outcomes))
    body = table.body
    for column in table.columns:
        cells = table.sample(column)
        results = 2 * sum(outcomes.peek(cell) is not None for cell in cells) > len(cells)
        numbered = any(map(values.place, cells))
        roles = [Role.POSITION if numbered else Role.STATUS] if results else [Role.DRIVER, Role.TEAM]
        column.role = next((role for role in roles if not table.has(role)), Role.IGNORE)
    understood = not table.has(Role.IGNORE) and not (body and sum(map(bool, map(header_role, body[0].filled))) > 1)
    # Where two columns hold the same names, they are two races and not drivers beside their teams.
    names = [set(table.sample(column)) for column in table.columns if column.role in (Role.DRIVER, Role.TEAM)]
    understood &= len(names) < 2 or len(names[0] & names[1]) < 2
    choose_columns(table, choices)
    chosen = any(column.chosen and column.role is Role.DRIVER for column in table.columns)
    if chosen:
        for column in table.columns:
            if not column.chosen and any(other.chosen and other.role is column.role for other in table.columns):
                column.role = Role.IGNORE
    place = table.indexes().get(Role.POSITION)
    has_header = bool(body) and outcomes.peek(body[0].cell(place)) is None
    return table if table.has(Role.DRIVER) and (understood or chosen) and not has_header else None


def _first_name(lines: list[Line], outcomes: Outcomes) -> int:
    """Where the list starts, under any titles."""
    numbered = [at for at, line in enumerate(lines[:50]) if _split(" ".join(line.filled), outcomes)[1].place]
    if len(numbered) < 2:
        numbered = [at for at, line in enumerate(lines[:50]) if _HASH.match(line.filled[0])]
    if len(numbered) > 1:
        return numbered[0]
    gaps = [at for at, (line, following) in enumerate(pairwise(lines), 1) if following.number > line.number + 1]
    # A line or two set apart from a longer list is a title, unless the whole list is double-spaced.
    start = gaps[0] if gaps and gaps[0] <= 2 and gaps[0] + 1 not in gaps and len(lines) > 2 * gaps[0] else 0
    while start < len(lines) and _is_heading(lines[start], outcomes):
        start += 1
    return start


def _is_heading(line: Line, outcomes: Outcomes) -> bool:
    text = " ".join(line.filled)
    label, colon, _ = text.partition(":")
    if colon:
        return outcomes.peek(label) is None  # "Host: Kim", but not "DNF: Kim"
    return preamble.is_title(text) or header_role(text) is Role.POSITION or bool(_HEADING.search(fold(text)))


def ask_about_commas(table: Table, sheet: Sheet, choices: Choices, reading: Reading) -> None:
    """`Ferri, Niccolò` is one name; `Ferri, Volpe` is a driver and a team."""
    team = table.column(Role.TEAM)
    if sheet.separator != "comma" or choices.separator or team is None or team.chosen:
        return
    cells = table.sample(team)
    if len(set(cells)) == len(cells):
        options = (("comma", "A driver, then a team"), ("none", "One name"))
        text = f'Is "{", ".join(table.body[0].filled)}" a driver and a team, or one name?'
        flag = "--separator comma (driver and team) or --separator none (one name)"
        reading.findings.ask(Question("separator", text, flag, options))


def read_order(table: Table, reading: Reading, choices: Choices) -> None:
    """For a list of one column. One with more is read as a single race."""
    reading.layout = Layout.ORDER
    outcomes, column = Outcomes(choices, reading.findings), table.columns[0]
    race = FileRound(table.body[0].number)
    preamble.describe(race, table.preamble, choices, reading.findings)
    place, heading = 0, Outcome()
    texts = _without_hashes([_BULLET.sub("", line.cell(column.index)) for line in table.body], reading)
    numbered = bool(_split(texts[0], outcomes)[1].place)
    set_apart = {line.number for above, line in pairwise(table.body) if line.number > above.number + 1}
    for line, text in zip(table.body, texts, strict=True):
        word = outcomes.peek(text) if text.endswith(":") else _marker(text, outcomes)
        if word and word.meaning and not word.reason and not word.place:
            heading = word  # "DNF:" on a line of its own, over those who did not finish
            continue
        name, outcome = _split(text, outcomes)
        if outcome == Outcome():
            if _starts_a_race(text, set_apart=line.number in set_apart):
                message = "This looks like the title of another race. Import one finishing order at a time."
                reading.findings.refuse(message, line.number, column.label, text)
                break
            if ": " in text or (numbered and line.number in set_apart and heading == Outcome()):
                reading.findings.warn(f'"{text[:80]}" was read as a note, not as a driver.', line.number)
                continue
            outcome = heading
        if len(name.split()) > _MOST_WORDS or not any(map(str.isalnum, name)):
            reading.findings.refuse("This does not look like a name.", line.number, column.label, text)
            continue
        if outcome == Outcome():
            outcome = Outcome(place + 1)
        place = outcome.place or place
        is_list = ":" in text and not outcome.place  # "DNF: Ana, Bo"
        for each in name.split(", ") if is_list else [name]:
            row = Row(line.number, each, column=column.label, text=text)
            race.rows += [row] if row.take(outcome) else []
    reading.rounds = [race] if race.rows else []


def _without_hashes(texts: list[str], reading: Reading) -> list[str]:
    """`#1 Ana` gives a place where the numbers count up from 1. Otherwise they are those of the cars."""
    matches = [_HASH.match(text) for text in texts]
    numbers = [int(match[1]) for match in matches if match]
    are_places = numbers == list(range(1, len(numbers) + 1))
    if not are_places:
        reading.findings.warn("The numbers after # do not count up from 1, so the order of the lines gives the places.")
    return [
        match.expand(r"\1. " if are_places else "") + text[match.end() :] if match else text
        for text, match in zip(texts, matches, strict=True)
    ]


def _starts_a_race(text: str, *, set_apart: bool) -> bool:
    """`Round 2`. A name such as `R2 D2` has the same shape, but does not stand apart."""
    numbered = " " in text and values.round_label(text)[0] is not None
    return numbered and (set_apart or bool(_HEADING.search(fold(text))))


def _split(text: str, outcomes: Outcomes) -> tuple[str, Outcome]:
    """The name, and what stands before or after it: `3. Ana`, `DNF Ana`, `Ana (DNF)`."""
    text, outcome = _plainly(text[:400]), Outcome()
    if (match := _LEADING.fullmatch(text)) and (found := _marker(match[1], outcomes)):
        text, outcome = match[2], found
    for start in (gap.start() for gap in re.finditer(r"\s*\(|\s+[-–—]\s|[,:;]|\s", text)):
        found = _marker(text[start:].strip(" (,:;-–—").removesuffix(")"), outcomes)
        if found and found.meaning and start:
            return text[:start], Outcome(outcome.place, found.meaning, found.reason)
    return text, outcome


def _plainly(text: str) -> str:
    """`1st place: Ana`, `Platz 1: Ana`, `1-Ana` and `1. Ana 10 pts` are all `1. Ana`."""
    text = _MEDALS.get(text[:1], text[:1]) + text[1:]
    return _SCORE.sub("", _SPELT_PLACE.sub(lambda match: f"{match[1] or match[2] or match[3]}. ", text))


def _marker(word: str, outcomes: Outcomes) -> Outcome | None:
    """A place or a status word, but not one that could as well be part of a name: `R.`, `Des`, `Racer X`."""
    found = outcomes.peek(word) if word else None
    if found is None or found.place:
        return found
    name_like = len(word.rstrip(".")) < 2 or (len(word) <= 4 and word.istitle() and word not in ("Ret", "Ret.", "Abd."))
    return None if name_like or found.meaning in (Status.FINISHED, Status.UNPLACED) else found
