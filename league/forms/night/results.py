"""A race's order, as tapped or typed: a row of fields for each car."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from django import forms

from league.forms.night.fields import NamedField, NumberField
from league.models import Driver, Race, Season
from league.models.base import MAX_REASON
from league.models.races import MAX_PLACE
from league.selectors.accidents import ROLLING_CAUSES
from league.selectors.grids import grid_of
from league.selectors.sheets import Sheet
from league.services.results import Finish, finishes_of
from league.wording import words
from rules.championship.limits import Fault
from rules.championship.terms import Cause, Game, Session, Status
from rules.numbers import ordinal

ABSENT = "absent"
_RACE_FIELDS = ("place", "status", "cause", "laps", "out_order", "reason")
_ENTRY_FIELDS = ("grid", "team", "stands_in_for")
_CAUSES = {
    Game.FORMULE_DE: (Cause.BODYWORK, Cause.OVERSHOOT, Cause.BLOCKED, Cause.ENGINE, Cause.SUSPENSION, Cause.TIRES),
    Game.COCKPIT_F1: (Cause.SUSPENSION, Cause.TIRES, Cause.SPOILER, Cause.BRAKES, Cause.COLLISION),
    Game.COCKPIT_F3: (),
}


@dataclass(frozen=True)
class Row:
    car: Finish
    fields: dict[str, forms.BoundField]
    has_rolled: bool

    @property
    def errors(self) -> bool:
        return any(field.errors for field in self.fields.values())


class ResultForm(forms.Form):
    """Starts from the result, or else the line-up, with whatever has been `typed` laid over it."""

    def __init__(self, race: Race, sheet: Sheet, typed: Mapping[str, str], *, bound: bool) -> None:
        self.race, self.sheet = race, sheet
        self.rolled = set(race.accidents.filter(session=Session.RACE).values_list("driver", flat=True))
        listed = sorted(finishes_of(race), key=track_order) if race.has_result else self._line_up()
        self.listed = {car.driver.pk for car in listed}
        self.cars = [*listed, *self._additions(typed)]
        values = {f"{name}_{car.driver.pk}": text for car in self.cars for name, text in _texts(car).items()}
        values |= {name: text for name, text in self._touched(typed).items() if name in values}
        super().__init__(values if bound else None, initial=values)
        for car in self.cars:
            self._add_row(car)
        others = {each.driver for each in sheet.everyone} - {car.driver for car in self.cars}
        self.fields["add"] = NamedField("Add a driver", others, required=False)

    def rows(self) -> list[Row]:
        return [Row(car, self._fields_of(car), car.driver.pk in self.rolled) for car in self.cars]

    def finishes(self) -> list[Finish]:
        """Penalties, and all else that has no field here, stay as they were."""
        finishes = []
        for car in self.cars:
            values = {name: self.cleaned_data[field.name] for name, field in self._fields_of(car).items()}
            if not self._is_left_out(car):
                status, cause = Status(values["status"]), Cause(values["cause"]) if values["cause"] else None
                dropped = car.places_dropped if status is Status.FINISHED else 0
                values.update(status=status, cause=cause, places_dropped=dropped)
                finishes.append(replace(car, **values))
        return finishes

    def show(self, faults: Iterable[Fault]) -> None:
        for fault in faults:
            name = f"{fault.field}_{fault.driver}"
            self.add_error(name if name in self.fields else f"status_{fault.driver}", words(fault.message))

    def clean(self) -> None:
        """A gap in the places is a slip, unless the result came with one or some places are unknown."""
        if self.errors or _first_gap(self.cars) or any(car.status is Status.UNPLACED for car in self.finishes()):
            return
        if gap := _first_gap(self.finishes()):
            place, car = gap
            self.add_error(f"place_{car.driver.pk}", f"Nobody is {ordinal(place)}, ahead of {car.driver}.")

    def _line_up(self) -> list[Finish]:
        """In the order of the latest start. A car that is known to be out already says so."""
        slots = grid_of(self.race, self.sheet).slots
        seats = {seat.driver_id: seat for seat in self.race.seats.all()}
        cars, starts = [], {}
        for each in self.sheet.table(self.race.table).drivers:
            pk, seat = each.driver.pk, seats.get(each.driver.pk)
            car = Finish(each.driver, each.team, grid=slots.get(pk), stands_in_for=each.stands_in_for)
            if seat and seat.out_order and self.race.restarts:
                cause = Cause(seat.cause) if seat.cause else None
                car = replace(car, status=Status.RETIRED, cause=cause, laps=0, out_order=seat.out_order)
            elif pk in self.rolled:
                car = replace(car, status=Status.RETIRED)
            if each.ban and each.ban.car_withdrawn:
                cars.append(replace(car, status=Status.DID_NOT_START, reason="Accident in qualifying"))
            elif each.may_start:
                cars.append(car)
            starts[pk] = seat.restart_grid if seat and self.race.restarts else car.grid
        return sorted(cars, key=lambda car: starts[car.driver.pk] or MAX_PLACE)

    def _additions(self, typed: Mapping[str, str]) -> list[Finish]:
        """Whoever was added by hand, or was given a place and has since left the line-up."""
        return [
            Finish(each.driver, each.team)
            for each in self.sheet.everyone
            if each.driver.pk not in self.listed
            and (typed.get("add") == str(each.driver.pk) or _says_something(typed, each.driver))
        ]

    def _touched(self, typed: Mapping[str, str]) -> Mapping[str, str]:
        """Before there is a result, a car that nobody has tapped follows what has happened to it since."""
        if self.race.has_result:
            return typed
        untouched = {f"status_{car.driver.pk}" for car in self.cars if not _says_something(typed, car.driver)}
        out = {car.driver.pk for car in self.cars if f"status_{car.driver.pk}" in untouched and not _is_running(car)}
        stale = {f"{name}_{pk}" for pk in out for name in _RACE_FIELDS}
        return {name: text for name, text in typed.items() if name not in stale}

    def _add_row(self, car: Finish) -> None:
        fields: dict[str, forms.Field] = {
            "place": NumberField("Place", min_value=1, max_value=MAX_PLACE),
            "status": forms.ChoiceField(label="Outcome", choices=[*Status.choices(), (ABSENT, "Not in this race")]),
            "cause": forms.ChoiceField(label="Cause", choices=_causes(self.race.round.season, car), required=False),
            "laps": NumberField("Laps done", min_value=0, max_value=MAX_PLACE),
            "out_order": NumberField("Order out", min_value=1, max_value=MAX_PLACE),
            "reason": forms.CharField(label="Note", max_length=MAX_REASON, required=False),
        }
        if self.race.has_result or car.driver.pk not in self.listed:
            entered = {each.driver for each in self.sheet.everyone} | set(filter(None, [car.stands_in_for]))
            fields["grid"] = NumberField("Grid", min_value=1, max_value=MAX_PLACE)
            fields["team"] = NamedField("Team", self.sheet.roster.teams.values(), "No team", required=False)
            fields["stands_in_for"] = NamedField("Stands in for", entered - {car.driver}, "Nobody", required=False)
        self.fields |= {f"{name}_{car.driver.pk}": field for name, field in fields.items()}

    def _fields_of(self, car: Finish) -> dict[str, forms.BoundField]:
        names = {name: f"{name}_{car.driver.pk}" for name in (*_RACE_FIELDS, *_ENTRY_FIELDS)}
        return {name: self[field] for name, field in names.items() if field in self.fields}

    def _is_left_out(self, car: Finish) -> bool:
        if car.driver.pk not in self.listed:
            return not _says_something(self.data, car.driver)
        return bool(self.cleaned_data[f"status_{car.driver.pk}"] == ABSENT)


def rolling_causes(season: Season) -> str:
    """For the page's script, which offers the roll as soon as one of these is chosen."""
    return " ".join(ROLLING_CAUSES) if season.rules.accidents else ""


def _causes(season: Season, car: Finish) -> list[tuple[str, str]]:
    offered = {*_CAUSES[Game(season.game)], Cause.OTHER, car.cause}
    labels = {cause: cause.label for cause in Cause}
    if season.rules.accidents:
        offered.add(Cause.HEAVY_OVERSHOOT)
        labels[Cause.HEAVY_OVERSHOOT] = f"Overshoot, {season.rules.tire_shortfall} or more Tire Points short"
    return [("", "Not noted"), *((cause.value, label) for cause, label in labels.items() if cause in offered)]


def _texts(car: Finish) -> dict[str, str]:
    values = {name: getattr(car, name) for name in (*_RACE_FIELDS, *_ENTRY_FIELDS)}
    return {name: "" if value is None else str(getattr(value, "pk", value)) for name, value in values.items()}


def _says_something(typed: Mapping[str, str], driver: Driver) -> bool:
    status = typed.get(f"status_{driver.pk}", Status.FINISHED)
    return status != ABSENT and (status != Status.FINISHED or bool(typed.get(f"place_{driver.pk}")))


def _is_running(car: Finish) -> bool:
    return car.status is Status.FINISHED


def track_order(car: Finish) -> tuple[int, int]:
    return car.place or MAX_PLACE + 1, -(car.out_order or 0)


def _first_gap(cars: Iterable[Finish]) -> tuple[int, Finish] | None:
    """The first place that nobody holds, and the car behind it. Two cars in one place are the rules' to refuse."""
    placed = sorted((car for car in cars if car.place), key=track_order)
    if len({car.place for car in placed}) < len(placed):
        return None
    return next(((place, car) for place, car in enumerate(placed, 1) if car.place != place), None)
