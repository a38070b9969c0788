"""Seats: what turns the drivers who are expected into a line-up that stays put."""

from django.db.models import Exists, OuterRef

from league.errors import ConflictError
from league.models import Accident, Race, Roll, Round, Seat, Spend
from league.selectors.sheets import Sheet, race_sheet
from league.services.aftermath import take_back_accidents
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_open
from rules.errors import IllegalError
from rules.messages import Message

_SAME_CAR = {"race": OuterRef("race"), "driver": OuterRef("driver")}


def fix_line_up(round_: Round, *, actor: Actor, sheet: Sheet | None = None) -> None:
    """Makes the seats of the tables still to finish those of the line-up as it is derived now, or as on `sheet`."""
    summary = Message("history.line_up_fixed", "Fixed the line-up of round {round}", round=round_.number)
    with change(round_.season, actor, summary) as log:
        tables = [each for each in (sheet or race_sheet(round_.season, round_.number)).tables if not each.has_result]
        # A car that crashed in qualifying keeps its seat, so that nobody else takes it.
        wanted = {
            car.driver.pk: Seat(race=table.race, round=round_, driver=car.driver, team=car.team)
            for table in tables
            for car in table.drivers
            if car.ban is None or car.ban.car_withdrawn
        }
        seats = list(round_.seats.annotate(crashed=Exists(Accident.objects.filter(**_SAME_CAR))).select_related("race"))
        for seat in seats:
            if wanted.pop(seat.driver_id, None) is None and not (seat.race.has_result or seat.crashed):
                unseat(log, seat)
        log.create_all(list(wanted.values()))


def check_to_run(race: Race) -> None:
    check_open(race)
    if race.has_result:
        raise ConflictError(
            Message("race.finished", "{race} has its result. Correct the result instead.", race=race.heading)
        )
    if race.round.season.closed:
        raise IllegalError(
            Message(
                "race.season_closed", "{season} is closed. Reopen it to run this race.", season=race.round.season.name
            )
        )


def unseat(log: ChangeLog, seat: Seat) -> None:
    """Takes a car out of its race. A point that was spent on it goes back to its owner."""
    for model in (Spend, Roll):
        log.delete_all(model.objects.filter(race=seat.race_id, driver=seat.driver_id))
    take_back_accidents(log, Accident.objects.filter(race=seat.race_id, driver=seat.driver_id))
    log.delete(seat)


def move_driver(log: ChangeLog, driver: int, race: Race) -> None:
    """Brings a driver to this table, with their spends and accidents. Times and dice belong to the old table's grid."""
    others = Race.objects.filter(round=race.round_id).exclude(pk=race.pk)
    log.delete_all(Roll.objects.filter(race__in=others, driver=driver))
    for model in (Spend, Accident):
        for fact in model.objects.filter(race__in=others, driver=driver):
            log.update(fact, race=race)
    for seat in Seat.objects.filter(race__in=others, driver=driver):
        log.update(seat, race=race, grid=None, qualifying={}, restart_slots=[], out_order=None, cause="")
