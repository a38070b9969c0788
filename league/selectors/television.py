"""The round that is on the tables now, as the television shows it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.utils import timezone

from league.models import Accident, Draft, Driver, Race, Roll, Round, Season, Seat, Spend, Team
from league.selectors.accidents import new_grid, restarted_seats
from league.selectors.facts import Roster, SeasonRecord
from league.selectors.fixtures import upcoming
from league.selectors.front_page import PodiumPlace, last_round
from league.selectors.grids import grid_of
from league.selectors.sheets import Sheet, SheetPit, TableSheet, race_sheet
from rules.championship.terms import Cause, OptionalRule, PointKind, Session, Status
from rules.messages import Message

# By race and then driver, the cause of each retirement that is tapped in but not saved.
TappedOut = dict[int, dict[int, Cause | None]]


@dataclass(frozen=True)
class CarOnGrid:
    driver: Driver
    team: Team | None
    slot: int | None
    is_out: bool
    note: Message | None  # why it is out, or else how it came by its slot


@dataclass(frozen=True)
class TableInPlay:
    """One table's grid and pits or, once it has a result, its podium."""

    number: int
    cars: list[CarOnGrid]
    pits: list[SheetPit]
    restarted: bool = False
    podium: list[PodiumPlace] | None = None


@dataclass(frozen=True)
class RoundInPlay:
    round: Round
    tables: list[TableInPlay]
    rules_in_force: list[OptionalRule]


def tapped_out(season: Season) -> TappedOut:
    """The retirements in the organisers' drafts. Places and notes stay private until they are saved."""
    found: TappedOut = defaultdict(dict)
    causes = {cause.value: cause for cause in Cause}
    drafts = Draft.objects.filter(race__round__season=season, race__source="").order_by("pk")
    for race, typed in drafts.values_list("race", "data"):
        for name, text in typed.items():
            field, _, driver = name.partition("_")
            if field == "status" and driver.isdecimal() and text == Status.RETIRED:
                cause = causes.get(typed.get(f"cause_{driver}"))
                found[race][int(driver)] = cause or found[race].get(int(driver))
    return dict(found)


def rounds_today(season: Season) -> list[int]:
    """The numbers of the rounds that are set for today, on the league's clock."""
    today = timezone.localdate(timezone=season.league.zone)
    rounds = season.rounds.filter(date=today, state=Round.State.SCHEDULED)
    return list(rounds.order_by("number").values_list("number", flat=True))


def round_in_play(record: SeasonRecord, names: Roster, tapped: TappedOut, today: list[int]) -> RoundInPlay | None:
    """The unfinished round that has been begun, or else today's first. None between races."""
    round_ = None if record.season.closed else _round_at_hand(record, names, tapped, today)
    if round_ is None:
        return None
    sheet = race_sheet(record.season, round_.number)
    tables = [_table(sheet, table, tapped) for table in sheet.tables]
    if not any(table.cars for table in tables):
        return None
    return RoundInPlay(round_, tables, sheet.rules_in_force)


def _round_at_hand(record: SeasonRecord, names: Roster, tapped: TappedOut, today: list[int]) -> Round | None:
    next_ = upcoming(record, names)
    if next_ is None:
        return None
    played = {each.number for each in record.facts.rounds if each.played}
    last_night = max((record.rounds[number].date or date.min for number in played), default=date.min)
    waiting = [record.rounds[each.number] for each in record.facts.rounds if not (each.complete or each.cancelled)]
    # A round that was put off, or left unfinished on an earlier night, must not hold the screen.
    current = [
        each
        for each in waiting
        if (each.state != Round.State.POSTPONED or each == next_.round) and (each.date or date.max) >= last_night
    ]
    begun = played | _rounds_begun(current, tapped)
    if under_way := [each for each in current if each.number in begun]:
        return under_way[-1]
    # Between two races of one night, the first one's podium stays up.
    return None if played.intersection(today) else next((each for each in current if each.number in today), None)


def _rounds_begun(rounds: list[Round], tapped: TappedOut) -> set[int]:
    """The numbers of those with a die, a time, a slot, a Driver Point or a retirement entered."""
    signs = (
        Roll.objects.all(),
        Accident.objects.all(),
        Seat.objects.exclude(grid=None, qualifying={}),
        Spend.objects.filter(kind=PointKind.DRIVER),
    )
    begun = Q(pk__in=list(tapped))
    for rows in signs:
        begun |= Q(pk__in=rows.filter(race__round__in=rounds).values("race"))
    return set(Race.objects.filter(begun, round__in=rounds).values_list("round__number", flat=True))


def _table(sheet: Sheet, table: TableSheet, tapped: TappedOut) -> TableInPlay:
    race = table.race
    assert race is not None
    if race.has_result:
        podiums = last_round(sheet.record, sheet.roster, sheet.number).podiums
        return TableInPlay(table.table, [], [], podium=podiums.get(table.table, []))
    out = _retirements(race, tapped, sheet.record.season.game)
    new_slots = {driver.pk: slot for slot, driver in new_grid(race)}
    cars = []
    for line in grid_of(race, sheet).lines:
        driver = line.car.driver
        slot, reason = (new_slots.get(driver.pk), None) if new_slots else (line.slot, line.reason)
        cars.append(CarOnGrid(driver, line.car.team, slot, driver.pk in out, out.get(driver.pk, reason)))
    if new_slots:
        cars.sort(key=lambda car: (car.slot is None, car.slot or 0))
    return TableInPlay(table.table, cars, table.pits, restarted=bool(new_slots))


def _retirements(race: Race, tapped: TappedOut, game: str) -> dict[int, Message | None]:
    """By driver, why each car is out, where that is known."""
    crashed = race.accidents.filter(session=Session.RACE).values_list("driver", flat=True)
    out: dict[int, Message | None] = dict.fromkeys(crashed, Message("grid.accident", "accident"))
    left_out = {pk: Cause(s.cause) if s.cause else None for pk, s in restarted_seats(race).items() if s.out_order}
    for driver, cause in (*left_out.items(), *tapped.get(race.pk, {}).items()):
        out[driver] = cause.message_in(game) if cause else out.get(driver)
    return out
