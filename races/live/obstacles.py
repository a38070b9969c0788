"""What in the league's record would keep an online race's result off it."""

from league.errors import ConflictError
from league.models import Race
from league.selectors.sheets import SheetDriver, sheet_of
from league.services.checks import check_open
from league.services.result_checks import seated_elsewhere
from races.live.selectors import seats_of
from races.models import LiveRace
from rules.errors import IllegalError, RuleError
from rules.messages import Message


def cars_to_record(live: LiveRace, race: Race) -> list[SheetDriver]:
    """Each seat's line on the race sheet, or a `RuleError` if the table cannot take this race's result."""
    check_open(race)
    if race.has_result:
        raise ConflictError(Message("live.has_a_result", "There is already a result for {race}.", race=race.message))
    sheet, own_table = sheet_of(race)
    on_the_sheet = {car.driver.pk: car for car in sheet.everyone}
    elsewhere = {car.driver.pk: table.table for table in sheet.tables if table != own_table for car in table.starters}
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
        if own_table.drivers and car.driver.pk in elsewhere:
            raise IllegalError(seated_elsewhere(car.driver, elsewhere[car.driver.pk]))
        cars.append(car)
    return cars


def obstacle(live: LiveRace) -> Message | None:
    """The warning for a race that is still open, if its result would be refused."""
    try:
        if live.race:
            cars_to_record(live, live.race)
    except RuleError as refusal:
        return Message("live.would_not_count", "As things stand, this race will not count. {why}", why=refusal.message)
    return None
