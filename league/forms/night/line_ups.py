"""Who is here, stand-ins, guests and tables."""

from collections.abc import Collection, Iterable, Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext

from league.forms.night.fields import NamedField
from league.models import Driver, Race
from league.names import MAX_NAME
from league.selectors.sheets import SheetDriver


class LineUpForm(forms.Form):
    """A box for each driver who may race.

    Only the boxes that were changed count, so what players or other organisers say meanwhile is kept.
    """

    def __init__(self, data: QueryDict | None, cars: Sequence[SheetDriver], here: Collection[Driver]) -> None:
        super().__init__(data)
        self.cars = cars
        for car in cars:
            self.fields[f"driver_{car.driver.pk}"] = forms.BooleanField(
                label=car.driver.name, required=False, initial=car.driver in here, show_hidden_initial=True
            )

    def rows(self) -> list[tuple[SheetDriver, forms.BoundField]]:
        return [(car, self[f"driver_{car.driver.pk}"]) for car in self.cars]

    def answers(self) -> dict[Driver, bool]:
        return {car.driver: self.cleaned_data[box.name] for car, box in self.rows() if box.name in self.changed_data}


class NewcomerForm(forms.Form):
    """A driver whom the league knows, or a new name."""

    def __init__(self, data: QueryDict | None, prefix: str, label: str, known: Collection[Driver]) -> None:
        """It shares the line-up's post, and is bound if its own button was pressed or a driver was named in it."""
        asked = data is not None and data.get("do") == prefix.replace("_", "-")
        named = data is not None and any(data.get(f"{prefix}-{field}") for field in ("driver", "name"))
        super().__init__(data if asked or named else None, prefix=prefix)
        if known:
            self.fields["driver"] = NamedField(label, known, required=False)
        name = gettext("Or a new driver's name") if known else label
        self.fields["name"] = forms.CharField(label=name, max_length=MAX_NAME, required=False)

    def clean(self) -> None:
        chosen, typed = self.cleaned_data.get("driver"), self.cleaned_data.get("name")
        if not self.errors and bool(chosen) == bool(typed):
            self.add_error(
                "name", gettext("Choose a driver or type a name, not both.") if chosen else gettext("Say who drives.")
            )

    def name_of_driver(self) -> str:
        return str(self.cleaned_data.get("driver") or self.cleaned_data["name"])


class StandInForm(NewcomerForm):
    def __init__(
        self, data: QueryDict | None, absentees: Iterable[Driver], known: Collection[Driver], likely: Driver | None
    ) -> None:
        super().__init__(data, "stand_in", gettext("Stand-in"), known)
        self.fields["absentee"] = NamedField(gettext("Whose car"), absentees, initial=likely and likely.pk)
        self.order_fields(["absentee"])


class MoveForm(forms.Form):
    def __init__(self, data: QueryDict | None, drivers: Iterable[Driver], races: Iterable[Race]) -> None:
        super().__init__(data)
        tables = {str(race.table): race for race in races}
        self.fields["driver"] = NamedField(gettext("Driver"), drivers)
        self.fields["table"] = forms.TypedChoiceField(
            label=pgettext("the table that a driver moves to", "To"),
            choices=[(number, gettext("Table %(table)s") % {"table": number}) for number in tables],
            coerce=tables.__getitem__,
        )
