"""The starting grid, by each method that a rule set can choose."""

from collections.abc import Mapping, Sequence

from rules.championship.facts import SeasonFacts
from rules.championship.house_rules import BackOfGrid, GridMethod
from rules.championship.roll_off import RolledPlace, Rolls, roll_off
from rules.championship.scoring import score_round
from rules.championship.standings import standings_of
from rules.championship.terms import Status

PODIUM = 3
D6 = 6
# A time trial's result, lowest first: (0, score), or VOID_LAP. Cockpit adds its tie-breaks.
Time = tuple[float, ...]
VOID_LAP: Time = (1,)


def lap_time(score: int) -> Time:
    return (0, score)


def starting_grid(
    season: SeasonFacts,
    round_number: int,
    drivers: Sequence[int],
    times: Mapping[int, Time],
    rolls: Rolls,
    *,
    highest_first: bool = False,
) -> list[RolledPlace]:
    """Pole first. A die takes a tied place, and a driver with no time is level with a void lap."""
    back = sent_to_back(season, round_number)
    if season.rules.grid is GridMethod.STANDINGS_REVERSED:
        table = standings_of(season, season.before(round_number)).drivers
        newcomer = max((line.order for line in table), default=0) + 1
        order = {line.id: line.order if line.starts else newcomer for line in table}
        times = {driver: (-order.get(driver, newcomer),) for driver in drivers}
    elif season.rules.grid is GridMethod.DICE:
        times = {}
    keys = {driver: (back.get(driver, 0), *times.get(driver, VOID_LAP)) for driver in drivers}
    return roll_off(keys, rolls, highest_first=highest_first)


def drawn_slots(rolls: Sequence[tuple[int, int]]) -> dict[int, int]:
    """Cockpit's draw, from each (driver, die) as thrown. Whoever rolls a slot that is taken has none yet."""
    latest: dict[int, int] = {}
    for driver, die in rolls:
        latest.pop(driver, None)
        latest[driver] = die
    holders: dict[int, int] = {}
    for driver, die in latest.items():
        holders.setdefault(die, driver)
    return {driver: slot for slot, driver in holders.items()}


def behind_the_rest(slots: Mapping[int, int], back: Mapping[int, int]) -> dict[int, int]:
    """The same slots by driver, dealt again so that those who are sent back have the last of them."""
    order = sorted(slots, key=lambda driver: (back.get(driver, 0), slots[driver]))
    return dict(zip(order, sorted(slots.values()), strict=True))


def sent_to_back(season: SeasonFacts, round_number: int) -> dict[int, int]:
    """Drivers who start behind the rest because of the last race. The higher the figure, the farther back."""
    played = [round_ for round_ in season.before(round_number) if round_.played]
    if not played or season.rules.back_of_grid is BackOfGrid.NOBODY:
        return {}
    scores = list(score_round(season, played[-1]))
    if season.rules.back_of_grid is BackOfGrid.RETIREES:
        return {score.car.driver: 1 for score in scores if score.status is Status.RETIRED}
    return {score.car.driver: PODIUM + 1 - score.place for score in scores if score.place and score.place <= PODIUM}
