"""Who sits at which table of a round."""

from dataclasses import replace
from random import Random

from league.errors import ConflictError
from league.models import Accident, Driver, Race, Roll, Round, Seat
from league.selectors.line_ups import cars_at_a_table
from league.selectors.sheets import race_sheet
from league.services.calendar import table_of
from league.services.changes import Actor
from league.services.dice import SERVER_DICE
from league.services.line_ups import (
    car_is_lent,
    cars_of,
    check_not_raced,
    entered_car,
    no_car_left,
    note_answer,
    working_on_line_up,
)
from league.services.seats import check_to_run, fix_line_up, move_driver
from rules.championship import seating
from rules.championship.house_rules import Seating
from rules.championship.terms import Session
from rules.errors import IllegalError
from rules.messages import Message


def seat_round(round_: Round, *, actor: Actor, draw: Random = SERVER_DICE, method: Seating | None = None) -> list[Race]:
    """Seats all who are coming at tables of even size, by the season's method unless given another."""
    season = round_.season
    summary = Message("history.seated", "Seated the tables of round {round}", round=round_.number)
    with working_on_line_up(round_, actor, summary) as log:
        if round_.results.exists():
            raise ConflictError(
                Message(
                    "seating.has_result",
                    "A table of round {round} has its result, so the round cannot be seated anew.",
                    round=round_.number,
                )
            )
        if Accident.objects.filter(race__round=round_, session=Session.RACE).exists():
            raise ConflictError(
                Message(
                    "seating.under_way",
                    "A car has already crashed out of round {round}, so it cannot be seated anew.",
                    round=round_.number,
                )
            )
        fix_line_up(round_, actor=actor)
        sheet = race_sheet(season, round_.number)
        banned = [car.driver for table in sheet.tables for car in table.drivers if not car.may_start]
        seats = {seat.driver_id: seat for seat in round_.seats.exclude(driver__in=banned)}
        if not seats:
            raise IllegalError(Message("seating.nobody", "Nobody is coming, so there is nobody to seat."))
        rules = replace(
            season.rules, seating=method or season.rules.seating, table_size=cars_at_a_table(sheet.record.facts)
        )
        facts = replace(sheet.record.facts, rules=rules)
        tables = seating.seat(facts, round_.number, {pk: seat.team_id for pk, seat in seats.items()}, draw)
        races = [table_of(round_, number, actor=actor) for number in range(1, len(tables) + 1)]
        for race, drivers in zip(races, tables, strict=True):
            if set(drivers) != set(race.seats.values_list("driver", flat=True)):
                log.delete_all(Roll.objects.filter(race=race))
            for pk in drivers:
                move_driver(log, pk, race)
        for seat in round_.seats.filter(race__table__gt=len(races)):
            move_driver(log, seat.driver_id, races[-1])
        log.delete_all(round_.races.filter(table__gt=len(races)))
    return races


def move_to_table(race: Race, driver: Driver, *, actor: Actor) -> None:
    """Seats a latecomer, or moves a driver from another table."""
    round_ = race.round
    summary = Message(
        "history.moved_to_table",
        "Seated {driver} at table {table} of round {round}",
        driver=driver.name,
        table=race.table,
        round=round_.number,
    )
    with working_on_line_up(round_, actor, summary) as log:
        check_to_run(race)
        fix_line_up(round_, actor=actor)
        car = entered_car(cars_of(round_), driver, "driver", to_start=True)
        seat = round_.seats.filter(driver=driver).first()
        if seat and seat.race == race:
            return
        check_not_raced(round_, driver, "driver")
        if reason := car_is_lent(round_, driver):
            raise IllegalError(reason, "driver")
        rules = round_.season.rules
        still_to_seat = rules.table_size and round_.races.count() == 1
        if car.team and not still_to_seat and race.seats.filter(team=car.team).count() >= rules.cars_per_team:
            raise IllegalError(no_car_left(car.team, rules), "driver")
        note_answer(log, round_, driver, coming=True)
        if seat:
            move_driver(log, driver.pk, race)
        else:
            log.create(Seat(race=race, round=round_, driver=driver, team=car.team))
