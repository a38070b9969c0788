"""Fields that several race-night forms use."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext

from league.models import Named
from league.names import alphabetical

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class NumberField(forms.IntegerField):
    """A whole number, optional unless told otherwise, that brings up a phone's number pad."""

    def __init__(self, label: "StrOrPromise", *, required: bool = False, **options: Any) -> None:
        widget = forms.NumberInput({"inputmode": "numeric"})
        super().__init__(label=label, required=required, widget=widget, **options)


class NamedField(forms.TypedChoiceField):
    """One of some drivers or teams that are already loaded, so that a form of many rows costs no more queries."""

    def __init__(self, label: str, among: Iterable[Named], blank: str = "", **options: Any) -> None:
        by_id = {str(each.pk): each for each in sorted(among, key=lambda each: alphabetical(each.name))}
        super().__init__(
            label=label,
            choices=[("", blank or gettext("Choose…")), *((pk, each.name) for pk, each in by_id.items())],
            coerce=by_id.__getitem__,
            empty_value=None,
            error_messages={"invalid_choice": gettext("That name can no longer be chosen here.")},
            **options,
        )
