"""A file's tables put together as seasons: further races, further tables of one race, and totals to check."""

from collections.abc import Iterator, Sequence

from league.sheets.cells import Cell
from league.sheets.roles import ColumnRole as Role
from league.sheets.words import NOT_A_RACE, TEAMS_TITLE, fold
from races.imports.reading.blocks import SCORE_ROLES, Block
from races.imports.reading.choices import DateOrder
from races.imports.reading.contents import FileRound, FileSeason, FileTotal
from races.imports.reading.extractor import Extraction
from races.imports.reading.labels import label_of
from races.imports.reading.remarks import Findings, Question, Source
from rules.messages import Message


def add_to(season: FileSeason, more: FileSeason) -> None:
    for race in more.rounds:
        _add_race(season.rounds, race)
    season.entrants += more.entrants
    season.totals += more.totals
    season.adjustments += more.adjustments
    season.adjustment_reasons |= more.adjustment_reasons


def race_key(race: FileRound) -> object:
    """Equal for two mentions of one race, and None for a race with no label."""
    named = fold(race.title), race.date, race.month_and_day
    return race.number or (named if any(named) else None)


def _add_race(rounds: list[FileRound], race: FileRound) -> None:
    """Other drivers under the same label are the same round: at another table, if they have their own winner."""
    is_further_table = race_key(race) is None and race.results and race.results[0].table > 1
    same = [each for each in rounds if race_key(race) and race_key(each) == race_key(race)] or (
        rounds[-1:] if is_further_table else []
    )
    if not same or {each.driver for each in same[-1].results} & {each.driver for each in race.results}:
        rounds.append(race)
        return
    known = same[-1].results
    if {each.table for each in known if each.place == 1} & {each.table for each in race.results if each.place == 1}:
        last = max(each.table for each in known)
        for result in race.results:
            result.table, result.stated = result.table + last, result.stated | {"table"}
    known += race.results


def name_by_titles(found: Sequence[Extraction]) -> None:
    """Over one race, a plain title may be the club's. Over each of several, it is the race's name."""
    titled = [(each, race, title) for each in found for race, title in each.plain_titles]
    if len({title for _, _, title in titled}) == len(titled) and sum(len(each.rounds) for each in found) > 1:
        for each, race, title in titled:
            label = label_of(title)
            race.number, race.name = label.number, label.name
            each.dates += [(race, label.date)] if label.date else []


def settle_dates(dates: Sequence[tuple[FileRound, Cell]], order: str, findings: Findings) -> None:
    """Whether the day or the month comes first is the same for the whole file."""
    lead = sum(bool(cell.days[0]) - bool(cell.days[1]) for _, cell in dates)
    month_first = order == DateOrder.MONTH_FIRST if order else lead < 0
    for race, cell in dates:
        day, is_open = cell.days[month_first], not order and not lead and cell.days[0] != cell.days[1]
        if day is None:
            findings.refuse(
                Message("sheet.date_order", "The date {date} does not go with the file's other dates.", date=cell.text),
                race.source,
            )
        elif any(cell.dates):
            race.date = day
        elif not is_open:
            race.month_and_day = day.month, day.day
        if is_open and any(cell.dates):
            message = Message("sheet.day_or_month", "In {date}, does the day or the month come first?", date=cell.text)
            options = tuple((each.value, each.message) for each in DateOrder)
            findings.ask(Question("dates", message, options, (race.source._replace(value=cell.text),)))


def totals_in(block: Block) -> Iterator[FileTotal]:
    """Those of a table of standings, which are the teams' unless it says that they are the drivers'."""
    roles = [cell.role for cell in block.header.cells] if block.header else []
    title = fold(block.above[-1].text) if block.above else ""
    total = next((at for at in reversed(range(len(roles))) if roles[at] in SCORE_ROLES), None)
    of_drivers = Role.DRIVER in roles or not (Role.TEAM in roles or TEAMS_TITLE.search(title))
    if total is None and (block.header or not (TEAMS_TITLE.search(title) or NOT_A_RACE.search(title))):
        return
    for line in block.body:
        name = (
            line.cells[roles.index(Role.DRIVER)]
            if Role.DRIVER in roles
            else next((c for c in line.filled if c.is_name), None)
        )
        cell = line.filled[-1] if total is None else line.cells[total]
        if name and cell.number is not None and name.role is not Role.TOTAL:
            column = block.header.cells[total].text if block.header and total is not None else ""
            names = (name.text, "") if of_drivers else ("", name.text)
            yield FileTotal(Source(line.number, column, cell.text, block.sheet), cell.number, *names)
