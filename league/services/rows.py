"""Rows of the record as the history keeps them."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import models

from league.display.history_labels import label_for_column
from league.models import Fact
from rules.errors import MalformedError
from rules.messages import Message, Plural, sentences

RowValues = dict[str, Any]
T = TypeVar("T")
_BATCH = 900  # within every database's limit on parameters


@cache
def columns(model: type[Fact]) -> dict[str, "models.Field[Any, Any]"]:
    """The columns that the history keeps. A stamp is left out: an undo must not bring an old one back."""
    return {f.attname: f for f in model._meta.concrete_fields if not f.primary_key and f.name != "stamp"}


@cache
def foreign_keys(model: type[Fact]) -> list["models.ForeignKey[Any, Any]"]:
    return [field for field in columns(model).values() if isinstance(field, models.ForeignKey)]


class Link(NamedTuple):
    """A foreign key from one kind of fact to another."""

    model: type[Fact]
    name: str
    cascades: bool

    def pointing_at(self, ids: Sequence[int]) -> models.QuerySet[Fact]:
        return self.model.objects.filter(**{f"{self.name}__in": ids})


@cache
def dependents(model: type[Fact]) -> list[Link]:
    """The ways in which other facts point at this kind."""
    return [
        Link(each.field.model, each.field.name, each.on_delete is models.CASCADE)
        for each in model._meta.get_fields(include_hidden=True)
        if isinstance(each, models.ForeignObjectRel) and issubclass(each.field.model, Fact)
    ]


def plain(value: object) -> object:
    if isinstance(value, (int, str)):
        return value
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value) if isinstance(value, UUID) else value


def snapshot(fact: Fact) -> RowValues:
    """Leaves out what is None, which is much of a large import."""
    return {name: plain(value) for name in columns(type(fact)) if (value := getattr(fact, name)) is not None}


def restore(model: type[Fact], row: RowValues) -> dict[str, Any]:
    """A stored row's values as the model holds them. A column since removed is passed over."""
    fields = columns(model)
    return {name: fields[name].to_python(value) for name, value in row.items() if name in fields}


def validate(fact: Fact, names: Iterable[str]) -> None:
    """Checks plain columns as a form would, so that a bad value is never a database error."""
    fields = columns(type(fact))
    for name in names:
        field = fields[name]
        if field.is_relation or ((value := getattr(fact, name)) in field.empty_values and field.blank):
            continue
        try:
            setattr(fact, name, field.clean(value, fact))
        except ValidationError as error:
            raise MalformedError(
                Message(
                    "field.invalid",
                    "{field}: {reason}",
                    field=label_for_column(field),
                    reason=sentences(_fault(field, each) for each in error.error_list),
                ),
                name,
            ) from None
        if isinstance(value, str) and "\0" in value:
            raise MalformedError(Message("field.null_character", "Text cannot hold a null character."), name)


def _fault(field: "models.Field[Any, Any]", error: ValidationError) -> Message:
    """Django words its errors at once, but an import keeps these for readers of any language."""
    limit = (error.params or {}).get("limit_value", 0)
    match error.code:
        case "max_length":
            return Plural(
                "field.too_long", "Use at most {count} character.", "Use at most {count} characters.", count=limit
            )
        case "max_value":
            return Message("field.too_high", "The most is {most}.", most=limit)
        case "min_value":
            return Message("field.too_low", "The least is {least}.", least=limit)
        case "max_digits" | "max_whole_digits" | "max_decimal_places":
            return Message("field.too_many_digits", "The number has too many digits.")
        case "blank" | "null":
            return Message("field.missing", "This is needed.")
        case "invalid_choice":
            return Message("field.not_a_choice", "That is not one of the choices.")
    return _expected(field)


def _expected(field: "models.Field[Any, Any]") -> Message:
    match field:
        case models.CharField(name="colour"):
            return Message("field.not_a_colour", "Give a colour such as #d7263d.")
        case models.DateField():
            return Message("field.not_a_date", "Give a date such as 2027-03-14.")
        case models.TimeField():
            return Message("field.not_a_time", "Give a time such as 19:30.")
        case models.IntegerField():
            return Message("field.not_whole", "Give a whole number.")
        case models.DecimalField():
            return Message("field.not_a_number", "Give a number.")
    return Message("field.not_valid", "That is not a valid value.")


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))
