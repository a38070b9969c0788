"""Reading a file: choose the sheet, find its table, and hand it to the reader for its layout."""

import re
from dataclasses import replace

from races.imports.reading.beside import first_alone, stacked
from races.imports.reading.choices import EVERY_SHEET, Choices
from races.imports.reading.findings import Findings, Question, UnreadableError
from races.imports.reading.grids import find_grid, turned
from races.imports.reading.headers import choose_columns, find_table, headerless_table, table_at
from races.imports.reading.long import read_long
from races.imports.reading.order import ask_about_commas, one_name_per_line, order_table, read_order
from races.imports.reading.rows import Layout, Payout, Reading
from races.imports.reading.sheets import HEADER_LINES, MAX_ROWS, TOO_MANY_ROWS, Sheet
from races.imports.reading.tables import RACE_ROLES, Table
from races.imports.reading.values import Outcomes, place, round_label, whole
from races.imports.reading.wide import read_names, read_wide
from races.imports.reading.words import Role, fold, header_role

_STANDINGS = re.compile(
    r"((drivers?|teams?) )?(standings|championship|overall|totals?)|drivers|teams|(classement )?general|championnat|"
    r"gesamt(wertung)?|(classificacao )?geral|(classifica )?generale|clasificacion general|campeonato|campionato"
)
_WINS = ("wins", "victoires", "vitorias", "siege", "vittorie", "victorias")


def read_results(sheets: list[Sheet], choices: Choices, payout: Payout, season: str = "") -> Reading:
    """Typed rows, with every problem and open question. Rows that have only points are not yet placed."""
    findings = Findings()
    chosen = _choose_sheets(sheets, choices, season, findings)
    reading = _read_sheet(chosen[0], choices, payout, season, findings)
    if len(chosen) > 1:
        _add_sheets(reading, chosen, choices, payout)
    reading.sheets = [sheet.name for sheet in sheets if sheet.name]
    count = sum(len(race.rows) for race in reading.rounds)
    if count > MAX_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    if not count and not findings.blocked:
        findings.refuse("The file holds no results.")
    return reading


def _choose_sheets(sheets: list[Sheet], choices: Choices, season: str, findings: Findings) -> list[Sheet]:
    if len(sheets) == 1 and not (choices.sheet and sheets[0].name):
        return sheets
    if choices.sheet and choices.sheet != EVERY_SHEET:
        named = [sheet for sheet in sheets if fold(sheet.name) == fold(choices.sheet)]
        if not named:
            names = ", ".join(sheet.name for sheet in sheets)
            raise UnreadableError(f'No sheet called "{choices.sheet}" holds anything. There are: {names}.', "sheet")
        return named[:1]
    merits = [_merit(sheet, choices) for sheet in sheets]
    best = [sheet for sheet, merit in zip(sheets, merits, strict=True) if merit == max(merits)]
    if choices.sheet == EVERY_SHEET:
        return best
    best = [sheet for sheet in best if season and fold(sheet.name) == fold(season)] or best
    if len(best) > 1:
        options = (*((sheet.name, sheet.name) for sheet in best), (EVERY_SHEET, "All of them, in order"))
        text = f"Which sheet holds the results: {', '.join(sheet.name for sheet in best)}?"
        findings.ask(Question("sheet", text, f"--sheet NAME, or --sheet '{EVERY_SHEET}' for all of them", options))
    return best[:1]


def _merit(sheet: Sheet, choices: Choices) -> tuple[bool, bool, int]:
    """A season's results before a single race, and that before a table of standings."""
    table = _find(sheet, choices, Findings())
    if table is None or table.header is None or not table.body:
        return False, not sheet.hidden, len(sheet.lines) > 1
    is_race = table.has(Role.POSITION, Role.POINTS, Role.STATUS) and not _counts_wins(table)
    is_race &= not _STANDINGS.fullmatch(fold(sheet.name))
    return True, not sheet.hidden, 2 if _is_season(table) else int(is_race)


def _is_season(table: Table) -> bool:
    has_results = table.has(Role.POSITION, Role.POINTS, Role.STATUS)
    return table.has(Role.RESULTS, Role.ACROSS) or (has_results and table.has(*RACE_ROLES))


def _counts_wins(table: Table) -> bool:
    """More than the one that a race has."""
    columns = (column for column in table.columns if fold(column.header) in _WINS and not column.chosen)
    return any(sum(whole(cell) or 0 for cell in table.sample(column)) > 1 for column in columns)


def _find(sheet: Sheet, choices: Choices, findings: Findings) -> Table | None:
    """The table of results, wherever it stands among others."""
    table = find_table(sheet, choices, Findings())
    if table is None:
        return order_table(sheet, choices, Outcomes(choices, findings)) or find_grid(sheet, choices, findings)
    if table.preamble and not _is_season(table):  # standings, perhaps, with the results above them
        top = replace(sheet, lines=table.preamble)
        if (above := find_table(top, choices, Findings())) and _is_season(above):
            return table_at(sheet, len(above.preamble), choices, findings)
        if (grid := find_grid(top, choices, findings)) and len(grid.body) > 1:  # one line is a race's particulars
            return grid
    if not any(column.chosen and column.role is Role.DRIVER and column.header for column in table.columns):
        sheet = stacked(sheet, table) or first_alone(sheet, table, findings) or sheet
    table = find_table(sheet, choices, findings)
    for line in table.preamble if table else []:
        if len(line.filled) > 1 and Role.DRIVER in map(header_role, line.filled):
            findings.warn("The table under this header was passed over for a fuller one below it.", line.number)
    return table


def _add_sheets(reading: Reading, sheets: list[Sheet], choices: Choices, payout: Payout) -> None:
    """A sheet for each race, named after it."""
    parts = [reading, *(_read_sheet(sheet, choices, payout, "", reading.findings) for sheet in sheets[1:])]
    for part in parts:
        for race in part.rounds:
            if len(part.rounds) == 1:
                number, name = round_label(part.sheet)
                race.number, race.name = race.number or number or None, race.name or name
            for row in race.rows:
                row.column = f"{row.column} of sheet {part.sheet}"
    reading.rounds = [race for part in parts for race in part.rounds]
    reading.sheet, reading.layout = EVERY_SHEET, Layout.LONG


def _read_sheet(sheet: Sheet, choices: Choices, payout: Payout, season: str, findings: Findings) -> Reading:
    reading = Reading(findings, sheet=sheet.name, encoding=sheet.encoding, separator=sheet.separator)
    sheet = one_name_per_line(sheet, Outcomes(choices, findings), findings)
    table = _find(sheet, choices, findings) or _table_under_widest_line(sheet, choices, findings)
    reading.columns = table.columns
    reading.header_line = table.header.number if table.header else None
    if len(table.body) > MAX_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    if not table.body or not _has_needed_columns(table, reading):
        return reading
    if table.header is None:
        ask_about_commas(table, sheet, choices, reading)
        for line in table.preamble:
            findings.warn(f'"{" ".join(line.filled)[:80]}" was read as a title, not as a driver.', line.number)
    if table.header and table.has(Role.ACROSS):
        table = turned(table, Outcomes(choices, findings))
    if not table.has(Role.DRIVER):
        read_names(table, reading, choices)
    elif table.has(Role.RESULTS):
        read_wide(table, reading, choices, payout)
    elif len(table.columns) == 1:
        read_order(table, reading, choices)
    else:
        read_long(table, reading, choices, season)
    return reading


def _table_under_widest_line(sheet: Sheet, choices: Choices, findings: Findings) -> Table:
    """For headers that we do not know: the organiser can then say what each column holds."""
    lines = sheet.lines[:HEADER_LINES]
    known = [sum(header_role(cell) is not None for cell in line.filled) for line in lines]
    widest = max(len(line.filled) for line in lines)
    nearly_full = next(at for at, line in enumerate(lines) if len(line.filled) >= widest - 1)
    if max(known) > 1:
        return table_at(sheet, known.index(max(known)), choices, findings)
    numbers = [number for cell in lines[nearly_full].filled if (number := place(cell))]
    if numbers and not (len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))):
        table = headerless_table(sheet, nearly_full)  # numbers other than those of rounds: this line is a result
        choose_columns(table, choices)
        return table
    return table_at(sheet, nearly_full, choices, findings)


def _has_needed_columns(table: Table, reading: Reading) -> bool:
    if table.header and table.has(Role.ACROSS):
        return True
    if _counts_wins(table) and not _is_season(table):
        message = "This counts wins, so it is a table of standings. Import the races that they come from."
        reading.findings.refuse(f"{message} If it is one race, set the column of wins to ignore.", reading.header_line)
        return False
    unknown = [column for column in table.columns if column.role is Role.IGNORE and not column.chosen]
    if not table.has(Role.DRIVER) and not (table.has(Role.RESULTS) and table.has(Role.POSITION)):
        missing, role = "the drivers' names", Role.DRIVER
    elif table.has(Role.POSITION, Role.POINTS, Role.RESULTS):
        return True
    elif table.has(*RACE_ROLES, Role.TOTAL) or any(not header_role(column.header) for column in unknown):
        missing, role = "finishing places", Role.POSITION
    else:
        if table.header:
            reading.findings.warn("No column gives places, so the order of the rows is the finishing order.")
        return True
    headers = ", ".join(column.label[:40] for column in table.columns[:30])
    message = f'No column of {missing} was found among: {headers}. Name it with --column "HEADER={role}".'
    if role is Role.DRIVER and table.has(*RACE_ROLES) and len(table.columns) > 2:
        message += f' If each row is a whole race, name each driver\'s column with --column "HEADER={Role.ACROSS}".'
    reading.findings.refuse(message, reading.header_line)
    return False
