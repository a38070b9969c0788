"""A file's tables put together as seasons: further races, further tables of one race, and totals to check."""

from collections.abc import Iterator, Sequence

from league.sheets.roles import ColumnRole as Role
from league.sheets.words import NOT_A_RACE, TEAMS_TITLE, fold
from races.imports.reading.blocks import SCORE_ROLES, Block
from races.imports.reading.choices import DateOrder
from races.imports.reading.contents import FileRound, FileSeason, FileTotal
from races.imports.reading.labels import label_of
from races.imports.reading.race_finder import FoundRace
from races.imports.reading.remarks import Findings, Question, Source, options_of
from rules.messages import Message

_ODD_DATE = Message("sheet.date_order", "The date {date} does not go with the file's other dates.")
_DAY_OR_MONTH = Message("sheet.day_or_month", "In {date}, does the day or the month come first?")
_PASSED_OVER = Message("sheet.table_passed_over", "The table that starts here was passed over.")
_AMONG_TOTALS = Message("sheet.result_among_totals", "This looks like a result, but stands in a table of teams.")


def name_by_titles(races: Sequence[FoundRace]) -> None:
    """Over one race, a plain title may be the club's. Over each of several, it is the race's name."""
    titled = [race for race in races if race.plain_title]
    for race in (
        titled if len({(race.season, race.plain_title) for race in titled}) == len(titled) and races[1:] else ()
    ):
        race.label = label_of(race.plain_title)
        race.round.number, race.round.name = race.label.number, race.label.name


def settle_dates(races: Sequence[FoundRace], order: str, findings: Findings) -> None:
    """Whether the day or the month comes first is the same for the whole file."""
    dated = [(race.round, race.label.date, race.date_source) for race in races if race.label.date]
    lead = sum(bool(cell.days[0]) - bool(cell.days[1]) for _, cell, _ in dated)
    for race, cell, source in dated:
        day = cell.days[order == DateOrder.MONTH_FIRST if order else lead < 0]
        is_open = not (order or lead) and cell.days[0] != cell.days[1]
        if day is None:
            findings.refuse(_ODD_DATE.given(date=cell.text), source)
        elif not any(cell.dates):
            race.month_and_day = None if is_open else (day.month, day.day)
        elif is_open:
            findings.ask(Question("dates", _DAY_OR_MONTH.given(date=cell.text), options_of(DateOrder), (source,)))
        race.date = day if any(cell.dates) else None


def joined(name: str, parts: Sequence[FileSeason]) -> FileSeason:
    """Other drivers under the same label are the same round: at another table, if they have their own winner."""
    season, by_label = FileSeason(name), dict[object, FileRound]()
    for part in parts:
        for race in part.rounds:
            label = race.number or (fold(race.title), race.date, race.month_and_day)
            same = by_label.get(label)
            is_labelled = label != ("", None, None)
            if not is_labelled:
                same = season.rounds[-1] if season.rounds and race.results and race.results[0].table > 1 else None
            if same and {each.driver for each in same.results}.isdisjoint(each.driver for each in race.results):
                _add_table(same, race)
            else:
                season.rounds.append(race)
                for result in race.results if same and len({each.table for each in race.results}) == 1 else ():
                    result.table = 1  # heats that the same drivers run are rounds
                by_label[label] = race
        season.entrants += part.entrants
        season.totals += part.totals
        season.adjustments += part.adjustments
        season.adjustment_reasons |= part.adjustment_reasons
    return season


def _add_table(race: FileRound, more: FileRound) -> None:
    ours, theirs = ({each.table for each in one.results if each.place == 1} for one in (race, more))
    last = max((each.table for each in race.results), default=0)
    for result in more.results if ours & theirs else ():
        result.table, result.stated = result.table + last, result.stated | {"table"}
    race.results += more.results


def check_beside(season: FileSeason, block: Block, findings: Findings) -> None:
    """Take the totals of a table that holds no further results, or say that it was passed over."""
    totals, first = list(_totals_in(block)), block.header or block.body[0]
    claimed = {(each.driver, "" if each.driver else each.team) for each in season.totals}
    season.totals += [each for each in totals if (each.driver, each.team) not in claimed]
    if not totals:
        findings.warn(_PASSED_OVER, block.source(first))
    drivers = {each.driver for each in season.results()} if totals and not totals[0].driver else ()
    for line in (line for line in block.body if len(line.filled) > len(first.filled)):
        if any(cell.text in drivers for cell in line.filled):
            findings.refuse(_AMONG_TOTALS, block.source(line))


def _totals_in(block: Block) -> Iterator[FileTotal]:
    """The block's totals. They are the drivers', unless the header or the title says that they are the teams'."""
    heads, title = block.header.cells if block.header else (), fold(block.above[-1].text) if block.above else ""
    at = {cell.role: index for index, cell in enumerate(heads)}
    total = max((at[role] for role in SCORE_ROLES if role in at), default=None)
    of_teams = Role.DRIVER not in at and (Role.TEAM in at or TEAMS_TITLE.search(title))
    for line in block.body if total is not None or (not heads and (of_teams or NOT_A_RACE.search(title))) else ():
        name = line.cells[at[Role.DRIVER]] if Role.DRIVER in at else next((c for c in line.filled if c.is_name), None)
        column, cell = ("", line.filled[-1]) if total is None else (heads[total].text, line.cells[total])
        if name and cell.number is not None and name.role is not Role.TOTAL:
            source = Source(line.number, column, cell.text, block.sheet)
            yield FileTotal(source, cell.number, "" if of_teams else name.text, name.text if of_teams else "")
