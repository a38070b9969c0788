"""Fields that several forms use."""

import datetime
import hashlib
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.models import ModelChoiceIterator
from django.utils.translation import gettext_lazy as _

from league.names import MAX_NAME, alphabetical, tidy
from league.wording import lazy_words
from rules.championship.terms import Term


class NameField(forms.CharField):
    """A tidied name. `suggestions` is the id of a datalist on the page."""

    def __init__(self, *, suggestions: str = "", **options: Any) -> None:
        super().__init__(max_length=MAX_NAME, **options)
        self.widget.attrs |= {"autocomplete": "off"} | ({"list": suggestions} if suggestions else {})

    def to_python(self, value: object) -> str:
        return tidy(super().to_python(value) or "")


def term_choices(terms: type[Term]) -> list[tuple[str, str]]:
    """A menu's choices, in the reader's language."""
    return [(term.value, lazy_words(term.message)) for term in terms]


class TermField(forms.TypedChoiceField):
    def __init__(self, terms: type[Term], **options: Any) -> None:
        super().__init__(choices=term_choices(terms), coerce=terms, **options)


class _InAlphabeticalOrder(ModelChoiceIterator[Any]):
    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=lambda choice: (choice[0] != "", alphabetical(str(choice[1])))))


class NamedChoiceField(forms.ModelChoiceField[Any]):
    """A menu of drivers, teams or players. The database would put Élise after Zoé."""

    iterator = _InAlphabeticalOrder


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [
        MinValueValidator(datetime.date(1900, 1, 1), _("Give the year in full, such as 2027.")),
        MaxValueValidator(datetime.date(2999, 12, 31), _("That is too far ahead.")),
    ]

    def __init__(self, **options: Any) -> None:
        # What a date picker sends. Any other spelling could be day first or month first.
        super().__init__(
            input_formats=["%Y-%m-%d"], error_messages={"invalid": _("Give a date as 2027-03-14.")}, **options
        )


class ClockField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")


def preview_digest(*shown: object) -> str:
    """A digest that goes out with a preview and comes back with its Save button, so only what was seen is saved."""
    return hashlib.blake2s(ascii(shown).encode()).hexdigest()
