"""Penalties and adjustments."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from league.forms.night.fields import NamedField, NumberField
from league.models import Driver, Team
from league.models.base import MAX_REASON
from league.models.races import MAX_PLACE
from league.wording import words
from rules.championship.points import Points, parse_points
from rules.errors import RuleError


class PenaltyForm(forms.Form):
    places = NumberField(gettext_lazy("Places to drop"), min_value=1, max_value=MAX_PLACE)
    disqualified = forms.BooleanField(label=gettext_lazy("Disqualify instead"), required=False)
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_REASON)

    def __init__(self, data: QueryDict | None, drivers: Iterable[Driver]) -> None:
        super().__init__(data)
        self.fields["driver"] = NamedField(gettext("Driver"), drivers)
        self.order_fields(["driver"])

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["places"]) == self.cleaned_data["disqualified"]:
            self.add_error("places", gettext("Give the places to drop or disqualify: one or the other."))


class AdjustmentForm(forms.Form):
    points = forms.CharField(
        label=gettext_lazy("Points"), max_length=20, help_text=gettext_lazy("Such as 2, or -3 to dock three.")
    )
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_REASON)

    def __init__(self, data: QueryDict | None, drivers: Iterable[Driver], teams: Iterable[Team]) -> None:
        super().__init__(data)
        self.fields["driver"] = NamedField(gettext("Driver"), drivers, gettext("No driver"), required=False)
        self.fields["team"] = NamedField(gettext("Team"), teams, gettext("No team"), required=False)
        self.order_fields(["driver", "team"])

    def clean_points(self) -> Points:
        try:
            return parse_points(self.cleaned_data["points"])
        except RuleError as refusal:
            raise forms.ValidationError(words(refusal.message)) from None
