"""Seats: what turns the drivers who are expected into a line-up that stays put."""

from league.errors import ConflictError
from league.models import Accident, Race, Roll, Round, Seat, Spend
from league.selectors.sheets import race_sheet
from league.services.changes import Actor, ChangeLog, change
from league.services.checks import check_open
from rules.errors import IllegalError
from rules.messages import Message


def fix_line_up(round_: Round, *, actor: Actor) -> None:
    """Seats those who are expected and may start, unless the round has its seats or a result already."""
    summary = Message("history.line_up_fixed", "Fixed the line-up of round {round}", round=round_.number)
    with change(round_.season, actor, summary) as log:
        if round_.seats.exists() or round_.results.exists():
            return
        table = race_sheet(round_.season, round_.number).table(1)
        # A car that crashed in qualifying keeps its seat, so that nobody else takes it.
        cars = [car for car in table.drivers if car.ban is None or car.ban.car_withdrawn]
        log.create_all([Seat(race=table.race, round=round_, driver=car.driver, team=car.team) for car in cars])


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
    """A point that was spent on a car which does not race goes back to its owner."""
    for model in (Spend, Roll):
        log.delete_all(model.objects.filter(race=seat.race_id, driver=seat.driver_id))
    log.delete(seat)


def move_seat(log: ChangeLog, seat: Seat, race: Race) -> None:
    """Spends and accidents follow the driver. Times and dice belong to the old table's grid."""
    if seat.race_id == race.pk:
        return
    log.delete_all(Roll.objects.filter(race=seat.race_id, driver=seat.driver_id))
    for model in (Spend, Accident):
        for fact in model.objects.filter(race=seat.race_id, driver=seat.driver_id):
            log.update(fact, race=race)
    log.update(seat, race=race, grid=None, qualifying={}, restart_grid=None, out_order=None, cause="")
