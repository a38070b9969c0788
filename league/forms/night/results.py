"""A race's order, as tapped or typed: a row of fields for each car."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from django import forms
from django.utils.translation import gettext, ngettext

from league.forms.fields import term_choices
from league.forms.night.fields import NamedField, NumberField
from league.models import Driver, Race, Season
from league.models.base import MAX_REASON
from league.models.races import MAX_PLACE
from league.selectors.accidents import ROLLING_CAUSES
from league.selectors.sheets import Sheet
from league.services.proposals import proposed_result, usual_cars
from league.services.results import Finish
from league.wording import html_words, words
from rules.championship.limits import Fault
from rules.championship.terms import Cause, Game, Session, Status

ABSENT = "absent"
_RACE_FIELDS = ("place", "status", "cause", "laps", "out_order", "reason")
_ENTRY_FIELDS = ("grid", "team", "stands_in_for")
_CAUSES = {
    Game.FORMULE_DE: (Cause.BODYWORK, Cause.OVERSHOOT, Cause.BLOCKED, Cause.ENGINE, Cause.SUSPENSION, Cause.TIRES),
    Game.COCKPIT_F1: (Cause.SUSPENSION, Cause.TIRES, Cause.SPOILER, Cause.BRAKES, Cause.COLLISION),
    Game.COCKPIT_F3: (),
}


@dataclass(frozen=True)
class CarFields:
    car: Finish
    fields: dict[str, forms.BoundField]
    has_rolled: bool
    may_roll: bool  # in a saved result, saving the cause comes first and leads to the roll

    @property
    def errors(self) -> bool:
        return any(field.errors for field in self.fields.values())

    @property
    def penalty(self) -> str:
        """The badge beside a penalised car's name."""
        return words(Status.DISQUALIFIED.abbreviation) if self.car.disqualified else f"+{self.car.places_dropped}"


class ResultForm(forms.Form):
    """The proposed result, with whatever has been `typed` laid over it."""

    def __init__(self, race: Race, sheet: Sheet, typed: Mapping[str, str], *, bound: bool) -> None:
        self.race, self.sheet = race, sheet
        self.rolled = set(race.accidents.filter(session=Session.RACE).values_list("driver", flat=True))
        listed = proposed_result(race, sheet)
        self.listed = {car.driver.pk for car in listed}
        others = [each for each in sheet.tables if each.race != race and sheet.table(race.table).drivers]
        self.elsewhere = {car.driver: table.table for table in others for car in table.starters}
        self.cars = [*listed, *self._additions(typed, bound=bound)]
        self.moved = [
            (driver, table) for driver, table in self.elsewhere.items() if not bound and _says_something(typed, driver)
        ]
        values = {f"{name}_{car.driver.pk}": text for car in self.cars for name, text in _texts(car).items()}
        values |= {name: text for name, text in self._touched(typed).items() if name in values}
        super().__init__(values if bound else None, initial=values)
        for car in self.cars:
            self._add_row(car)
        free = {each.driver for each in sheet.everyone} - {car.driver for car in self.cars} - self.elsewhere.keys()
        self.fields["add"] = NamedField(gettext("Add a driver"), free, required=False)

    def rows(self) -> list[CarFields]:
        return [
            CarFields(
                car,
                self._fields_of(car),
                car.driver.pk in self.rolled,
                not self.race.has_result or car.driver.pk in self.rolled,
            )
            for car in self.cars
        ]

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
            self.add_error(
                name if name in self.fields else f"status_{fault.driver}",
                html_words(fault.message, self.race.round.season),
            )

    def _additions(self, typed: Mapping[str, str], *, bound: bool) -> list[Finish]:
        """Whoever was added by hand, or was given a place and has since left the line-up.

        One who has moved to another table leaves a draft. In a post they stay, so that it is refused with the reason.
        """
        usual = usual_cars(self.sheet, [])
        return [
            car
            for driver, car in usual.items()
            if driver.pk not in self.listed
            and (bound or driver not in self.elsewhere)
            and (typed.get("add") == str(driver.pk) or _says_something(typed, driver))
        ]

    def _touched(self, typed: Mapping[str, str]) -> Mapping[str, str]:
        """Before there is a result, a car that nobody has tapped follows what has happened to it since."""
        if self.race.has_result:
            return typed
        untouched = (car for car in self.cars if not _says_something(typed, car.driver))
        out = {
            car.driver.pk
            for car in untouched
            if not _is_running(car) and typed.get(f"status_{car.driver.pk}") != ABSENT
        }
        stale = {f"{name}_{pk}" for pk in out for name in _RACE_FIELDS}
        return {name: text for name, text in typed.items() if name not in stale}

    def _add_row(self, car: Finish) -> None:
        fields: dict[str, forms.Field] = {
            "place": NumberField(gettext("Place"), min_value=1, max_value=MAX_PLACE),
            "status": forms.ChoiceField(
                label=gettext("Outcome"), choices=[*term_choices(Status), (ABSENT, gettext("Not in this race"))]
            ),
            "cause": forms.ChoiceField(
                label=gettext("Cause"), choices=_causes(self.race.round.season, car), required=False
            ),
            "laps": NumberField(gettext("Laps done"), min_value=0, max_value=MAX_PLACE),
            "out_order": NumberField(gettext("Order out"), min_value=1, max_value=MAX_PLACE),
            "reason": forms.CharField(label=gettext("Note"), max_length=MAX_REASON, required=False),
        }
        if self.race.has_result or car.driver.pk not in self.listed:
            entered = {each.driver for each in self.sheet.everyone} | set(filter(None, [car.stands_in_for]))
            fields["grid"] = NumberField(gettext("Grid"), min_value=1, max_value=MAX_PLACE)
            fields["team"] = NamedField(
                gettext("Team"), self.sheet.roster.teams.values(), gettext("No team"), required=False
            )
            fields["stands_in_for"] = NamedField(
                gettext("Stands in for"), entered - {car.driver}, gettext("Nobody"), required=False
            )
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
    labels = {cause: words(cause.message_in(season.game)) for cause in Cause}
    if season.rules.accidents:
        offered.add(Cause.HEAVY_OVERSHOOT)
        labels[Cause.HEAVY_OVERSHOOT] = ngettext(
            "Overshoot, %(count)s or more Tire Point short",
            "Overshoot, %(count)s or more Tire Points short",
            season.rules.tire_shortfall,
        ) % {"count": season.rules.tire_shortfall}
    return [("", gettext("Not noted")), *((cause.value, label) for cause, label in labels.items() if cause in offered)]


def _texts(car: Finish) -> dict[str, str]:
    values = {name: getattr(car, name) for name in (*_RACE_FIELDS, *_ENTRY_FIELDS)}
    return {name: "" if value is None else str(getattr(value, "pk", value)) for name, value in values.items()}


def _says_something(typed: Mapping[str, str], driver: Driver) -> bool:
    status = typed.get(f"status_{driver.pk}", Status.FINISHED)
    return status != ABSENT and (status != Status.FINISHED or bool(typed.get(f"place_{driver.pk}")))


def _is_running(car: Finish) -> bool:
    return car.status is Status.FINISHED
