"""An organiser who does anything that a race night allows, in any order, and often thinks better of it."""

from dataclasses import replace
from itertools import count

from league.models import Accident, Driver, Race, Spend
from league.selectors.accidents import lacks_new_grid, without_successor
from league.services import accidents, entries, grids, line_ups, restarts, results, roster, spends
from league.services.changes import change
from league.services.proposals import proposed_result, usual_cars
from league.services.seating import move_to_table, seat_round
from league.services.undo import undo
from rules.championship.terms import Cause, PointKind, Session, Status

ROLLS = [(15, None), (1, 9), (1, 9), (1, 1)]
CAUSES = [None, Cause.BODYWORK, Cause.BODYWORK, Cause.ENGINE]


class NothingToDoError(Exception):
    """The action has nothing to work on."""


class Organiser:
    """Each action aims at what is there, so that most are accepted, but none checks what the services must."""

    def __init__(self, club, chance):
        self.club, self.chance = club, chance
        self.opening_revision = club.last_change.revision
        self.names = (f"New {number}" for number in count(1))

    def one_of(self, things):
        things = list(things.order_by("pk") if hasattr(things, "order_by") else things)
        if not things:
            raise NothingToDoError
        return self.chance.choice(things)

    @property
    def races(self):
        return Race.objects.filter(round__season=self.club.season)

    def a_race(self):
        return self.one_of(self.races)

    def a_race_to_run(self):
        return self.one_of(self.races.filter(source=""))

    def a_driver(self):
        return self.one_of(Driver.objects.filter(entries__season=self.club.season))

    def an_accident(self):
        return self.one_of(Accident.objects.filter(race__in=self.races))

    def cars_of(self, race):
        return proposed_result(race, self.club.sheet(race.round.number))

    def an_order(self, cars):
        """Most cars keep their outcome. Some retire, stay away or turn out to have finished."""
        cars, places, order = self.chance.sample(cars, len(cars)), count(1), []
        for car in cars:
            slip = self.chance.random()
            car = replace(car, place=None, places_dropped=0)
            if slip < 0.07:
                continue
            if slip < 0.1:
                car = replace(car, status=Status.DID_NOT_START, cause=None)
            elif slip < 0.3:
                car = replace(car, status=Status.RETIRED, cause=self.chance.choice(CAUSES))
            elif car.status is Status.FINISHED or slip < 0.33:
                car = replace(car, status=Status.FINISHED, place=next(places), cause=None, laps=None, out_order=None)
            order.append(car)
        return order

    def tick(self):
        answer = {self.a_driver(): self.chance.random() < 0.6}
        service = self.chance.choice([line_ups.set_line_up, line_ups.set_attendance])
        service(self.a_race_to_run().round, answer, actor=None)

    def add_guest(self):
        round_ = self.a_race_to_run().round
        with change(self.club.season, None):
            line_ups.add_guest(round_, roster.add_driver(self.club.league, next(self.names), actor=None), actor=None)

    def stand_in(self):
        line_ups.stand_in(self.a_race_to_run().round, self.a_driver(), self.club["Spare"], actor=None)

    def seat(self):
        seat_round(self.a_race_to_run().round, actor=None, draw=self.chance)

    def move(self):
        move_to_table(self.a_race_to_run(), self.a_driver(), actor=None)

    def roll_grid(self):
        grids.roll_grid(self.a_race_to_run(), actor=None, dice=self.chance)

    def spend(self):
        race = self.a_race()
        spends.spend_point(race, self.one_of(self.cars_of(race)).driver, self.one_of(PointKind), actor=None)

    def take_back_point(self):
        spend = self.one_of(Spend.objects.filter(race__in=self.races))
        spends.take_back_point(spend.race, spend.driver, PointKind(spend.kind), actor=None)

    def crash(self):
        race = self.a_race()
        out = [car for car in self.cars_of(race) if not (race.has_result and car.place)]
        session = Session.QUALIFYING if self.chance.random() < 0.15 else Session.RACE
        rolls, first_lap = self.one_of(ROLLS), self.chance.random() < 0.6
        accidents.record_accident(race, self.one_of(out).driver, session, rolls, first_lap=first_lap, actor=None)

    def replace_roll(self):
        made = self.an_accident()
        accidents.record_accident(
            made.race, made.driver, Session(made.session), self.one_of(ROLLS), replace=True, actor=None
        )

    def correct_lap(self):
        made = self.an_accident()
        accidents.set_first_lap(made, not made.first_lap, actor=None)

    def remove_accident(self):
        accidents.remove_accident(self.an_accident(), actor=None)

    def restart(self):
        race = self.one_of(filter(lacks_new_grid, self.races.order_by("pk")))
        restarts.restart(race, self.an_order(self.cars_of(race)), actor=None)

    def name_successor(self):
        driver = self.one_of(without_successor(self.club.season))
        entries.name_successor(self.club.season, driver, next(self.names), actor=None)

    def save(self):
        """Enters or corrects a result, now and then with a driver from outside its line-up."""
        race = self.a_race()
        cars = {car.driver: car for car in self.cars_of(race)}
        if self.chance.random() < 0.2:
            extra = self.a_driver()
            cars.setdefault(extra, usual_cars(self.club.sheet(race.round.number), [])[extra])
        results.record_result(race, self.an_order(list(cars.values())), actor=None)

    def race_by_machine(self):
        race, source = self.a_race_to_run(), Race.Source.SIMULATED
        cars = self.an_order(self.cars_of(race))
        with change(self.club.season, None):
            results.record_result(race, cars, actor=None, source=source)
            for car in cars:
                if car.place == 1:
                    spends.note_spend(race, car.driver, None, actor=None, source=source)
                if car.cause is Cause.BODYWORK:
                    accidents.record_accident(
                        race, car.driver, Session.RACE, self.one_of(ROLLS), actor=None, source=source
                    )

    def penalise(self):
        result = self.one_of(self.a_race().results.all())
        results.penalise(result.race, result.driver, actor=None, places=self.chance.randrange(3), reason="Blocking")

    def clear(self):
        results.clear_result(self.one_of(self.races.exclude(source="")), actor=None)

    def undo(self):
        """One of the latest changes, which may itself be an undo."""
        latest = self.club.league.changes.filter(revision__gt=self.opening_revision, undone=False)[:6]
        undo(self.one_of(list(latest)), actor=None)


HOW_OFTEN = {
    Organiser.tick: 3,
    Organiser.add_guest: 1,
    Organiser.stand_in: 1,
    Organiser.seat: 2,
    Organiser.move: 2,
    Organiser.roll_grid: 1,
    Organiser.spend: 3,
    Organiser.take_back_point: 1,
    Organiser.crash: 5,
    Organiser.replace_roll: 2,
    Organiser.correct_lap: 1,
    Organiser.remove_accident: 1,
    Organiser.restart: 5,
    Organiser.name_successor: 3,
    Organiser.save: 5,
    Organiser.race_by_machine: 1,
    Organiser.penalise: 1,
    Organiser.clear: 2,
    Organiser.undo: 8,
}
