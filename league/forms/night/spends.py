"""The one button that spends a point, or takes it back."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from league.forms.night.fields import NamedField
from league.models import Driver


class SpendForm(forms.Form):
    """One tap that spends a point.

    `number` says which of the car's points the button stood for, so a second tap is not a second point.
    """

    number = forms.IntegerField(min_value=1, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, drivers: Iterable[Driver]) -> None:
        super().__init__(data)
        self.fields["driver"] = NamedField(gettext("Driver"), drivers, widget=forms.HiddenInput)

    def refusal_for(self, driver: Driver) -> list[str]:
        """What to show beside this driver's button."""
        ours = self.is_bound and self.data.get("driver") == str(driver.pk)
        return [str(message) for messages in self.errors.values() for message in messages] if ours else []
