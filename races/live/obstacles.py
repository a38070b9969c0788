"""What in the league's record would keep an online race's result off it."""

from dataclasses import replace

from league.errors import ConflictError
from league.models import Race, Team
from league.selectors.sheets import Sheet, SheetDriver, sheet_of
from league.services.checks import check_open
from league.services.proposals import fill_in
from league.services.results import check_first_result
from races.live.selectors import seats_of
from races.models import LiveRace, LiveSeat
from rules.championship.terms import Status
from rules.errors import IllegalError, RuleError
from rules.messages import Message


def cars_to_record(live: LiveRace, race: Race) -> list[SheetDriver]:
    """Each seat's line on the sheet, with the team it raced for. Refuses a closed table, or a missing driver."""
    return _cars_on(_sheet_if_open(race), live, race)


def obstacle(live: LiveRace) -> Message | None:
    """The warning for a race that is still open, if its result would be refused."""
    try:
        if live.race:
            _check_as_if_all_finish(live, live.race)
    except RuleError as refusal:
        return Message("live.would_not_count", "As things stand, this race will not count. {why}", why=refusal.message)
    return None


def _check_as_if_all_finish(live: LiveRace, race: Race) -> None:
    sheet = _sheet_if_open(race)
    told = [
        {"driver": car.driver, "team": car.team, "status": Status.FINISHED, "place": place, "grid": None}
        for place, car in enumerate(_cars_on(sheet, live, race), 1)
    ]
    check_first_result(race, fill_in(race, sheet, told), sheet)


def _sheet_if_open(race: Race) -> Sheet:
    check_open(race)
    if race.has_result:
        raise ConflictError(Message("live.has_a_result", "There is already a result for {race}.", race=race.message))
    return sheet_of(race)[0]


def _cars_on(sheet: Sheet, live: LiveRace, race: Race) -> list[SheetDriver]:
    on_the_sheet = {car.driver.pk: car for car in sheet.everyone}
    cars = []
    for seat in seats_of(live):
        if seat.driver_id not in on_the_sheet:
            raise IllegalError(
                Message(
                    "live.left_the_line_up",
                    "{driver} is no longer in the line-up of {race}.",
                    driver=seat.name,
                    race=race.message,
                )
            )
        car = on_the_sheet.pop(seat.driver_id)
        cars.append(replace(car, team=_team_raced_for(live, seat, car)))
    return cars


def _team_raced_for(live: LiveRace, seat: LiveSeat, car: SheetDriver) -> Team | None:
    """The team that the car began with, unless that has been merged away. No transfer moves a stand-in's car."""
    _, began_with = live.cars[seat.car]
    return car.team if car.stands_in_for or (began_with and seat.team is None) else seat.team
