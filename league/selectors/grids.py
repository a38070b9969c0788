"""A race's starting grid, as far as its times and dice have settled it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal

from league.models import Race
from league.selectors.sheets import Sheet, SheetDriver, rolls_by, sheet_of
from rules.championship.accidents import D20
from rules.championship.grids import (
    D6,
    VOID_LAP,
    Time,
    behind_the_rest,
    drawn_slots,
    lap_time,
    sent_to_back,
    starting_grid,
)
from rules.championship.house_rules import GridMethod
from rules.championship.roll_off import rolled
from rules.championship.terms import Game, Session
from rules.cockpit.qualifying import DICE, Lap, better, tie_break
from rules.messages import Listed, Message, Parameter, Plural

VOID: Final = "void"
CRASHED: Final = "crashed"  # void too, and calls for an accident roll
# A Formule Dé score, a void lap, a Cockpit driver's one or two sessions, or nothing yet.
Timed = int | Literal["void", "crashed"] | Sequence[Lap] | None


@dataclass(frozen=True)
class GridLine:
    car: SheetDriver
    slot: int | None  # None while it hangs on a die
    reason: Message | None = None
    must_roll: bool = False
    timed: Timed = None


@dataclass(frozen=True)
class Grid:
    lines: list[GridLine]  # pole first; those who may not start are left out
    sides: int  # of the die that this game rolls for the grid
    draws_slots: bool = False  # the die names the slot, as in Cockpit, so some may stay empty

    @property
    def waiting(self) -> list[GridLine]:
        return [line for line in self.lines if line.must_roll]

    @property
    def slots(self) -> dict[int, int]:
        """By driver. Empty until the whole grid is settled."""
        return {} if self.waiting else {line.car.driver.pk: line.slot for line in self.lines if line.slot}


def grid_of(race: Race, sheet: Sheet | None = None) -> Grid:
    """A grid once kept stays as it is, whatever is later corrected in the standings that it came from."""
    grid = work_out_grid(race, sheet)
    if not all(line.car.grid for line in grid.lines):
        return grid
    kept = [replace(line, slot=line.car.grid, must_roll=False) for line in grid.lines]
    return replace(grid, lines=sorted(kept, key=_front_first))


def work_out_grid(race: Race, sheet: Sheet | None = None) -> Grid:
    sheet = sheet or sheet_of(race)[0]
    season = sheet.record.facts
    cars = {car.driver.pk: car for car in sheet.table(race.table).drivers if car.may_start}
    typed = {driver: data for driver, data in race.seats.values_list("driver", "qualifying") if driver in cars}
    sides = D20 if race.round.season.game == Game.FORMULE_DE else D6
    timed: dict[int, Timed] = {}
    if season.rules.grid is GridMethod.TIME_TRIAL:
        crashed = race.accidents.filter(session=Session.QUALIFYING).values_list("driver", flat=True)
        timed = {driver: _timed(data) for driver, data in typed.items()} | dict.fromkeys(crashed, CRASHED)
    by_dice_alone = season.rules.grid is not GridMethod.STANDINGS_REVERSED and not any(timed.values())
    if slots := {driver: data["slot"] for driver, data in typed.items() if "slot" in data}:
        grid = Grid(_by_hand(cars, slots), sides)
    elif sides == D6 >= len(cars) and by_dice_alone:
        grid = Grid(_drawn(race, cars, sent_to_back(season, sheet.number)), sides, draws_slots=True)
    else:
        grid = Grid(_ranked(race, sheet, cars, timed, highest_first=sides == D6), sides)
    return replace(grid, lines=[replace(line, timed=timed.get(line.car.driver.pk)) for line in grid.lines])


def _timed(data: Mapping[str, Any]) -> Timed:
    if "laps" in data:
        return [Lap(**counts) for counts in data["laps"]]
    if "void" in data:
        return CRASHED if data["void"] == CRASHED else VOID
    return data.get("score")


def _by_hand(cars: Mapping[int, SheetDriver], slots: Mapping[int, int]) -> list[GridLine]:
    placed = [GridLine(cars[driver], slot) for driver, slot in slots.items()]
    latecomers = enumerate((car for driver, car in cars.items() if driver not in slots), max(slots.values()) + 1)
    return [*sorted(placed, key=_front_first), *(GridLine(car, slot) for slot, car in latecomers)]


def _drawn(race: Race, cars: Mapping[int, SheetDriver], back: Mapping[int, int]) -> list[GridLine]:
    thrown = list(race.rolls.filter(driver__in=list(cars)).order_by("pk").values_list("driver", "value"))
    slots, rolls = drawn_slots(thrown), rolls_by("driver", race)
    if len(slots) == len(cars):
        slots = behind_the_rest(slots, back)
    lines = [
        GridLine(
            car, slots.get(driver), _reason([], driver in back, rolls.get(driver, ())), must_roll=driver not in slots
        )
        for driver, car in cars.items()
    ]
    return sorted(lines, key=_front_first)


def _ranked(
    race: Race, sheet: Sheet, cars: Mapping[int, SheetDriver], timed: Mapping[int, Timed], *, highest_first: bool
) -> list[GridLine]:
    season = sheet.record.facts
    times = {driver: _time(each) for driver, each in timed.items()}
    if not any(each not in (None, VOID, CRASHED) for each in timed.values()):
        # With no time trial to go by, a void lap still starts behind those who only roll.
        times = {driver: VOID_LAP if timed.get(driver) else lap_time(0) for driver in cars}
    rolls = rolls_by("driver", race)
    order = starting_grid(season, sheet.number, list(cars), times, rolls, highest_first=highest_first)
    back = sent_to_back(season, sheet.number)
    behind = [*(timed.get(each.id) for each in order[1:]), None]
    lines = []
    for slot, (placed, next_time) in enumerate(zip(order, behind, strict=False), 1):
        reason = _reason(_told(timed.get(placed.id), next_time), placed.id in back, placed.rolls)
        lines.append(GridLine(cars[placed.id], slot if placed.settled else None, reason, placed.must_roll))
    return lines


def _time(timed: Timed) -> Time:
    if timed is None or isinstance(timed, str):
        return VOID_LAP
    return lap_time(timed) if isinstance(timed, int) else (0, *better(timed).merit)


def _told(timed: Timed, behind: Timed) -> Iterator[Parameter]:
    if timed == VOID:
        yield Message("grid.void_lap", "void lap")
    elif timed == CRASHED:
        yield Message("grid.accident", "accident")
    elif isinstance(timed, int):
        yield Message("grid.scored", "scored {score}", score=timed)
    elif isinstance(timed, list):
        lap = better(timed)
        yield Plural("grid.moves", "{count} move", "{count} moves", count=lap.moves)
        if isinstance(behind, list) and (split := tie_break(lap, better(behind))) and split != DICE:
            yield split


def _reason(told: Iterable[Parameter], sent_back: bool, rolls: Sequence[int]) -> Message | None:
    reasons = [*told, *[Message("grid.sent_to_back", "sent to the back")] * sent_back, *rolled(rolls)]
    return Message("grid.reasons", "{reasons}", reasons=Listed(reasons, ",")) if reasons else None


def _front_first(line: GridLine) -> tuple[bool, int]:
    return line.slot is None, line.slot or 0
