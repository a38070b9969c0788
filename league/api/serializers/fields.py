"""Pieces that the serializers share."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from league.exports.table import json_number
from league.models import Driver, Named, Player, Team
from league.models.races import MAX_PLACE
from league.names import MAX_NAME
from league.wording import api_words
from rules.championship.points import Points, exact, parse_points
from rules.championship.terms import Term
from rules.errors import RuleError
from rules.numbers import as_decimal

MAX_CARS = 1000  # in one request
_MOST_ITEMS = 1000  # in a list or an object that names no limit
_MOST_PROBLEMS = 20


class Words(serializers.CharField):
    """A message, given as its sentence."""

    def to_representation(self, value: Any) -> str:
        return api_words(value)


class FixedLabel(serializers.CharField):
    """A message that programs tell things apart by, having no code beside it. So it is always in English."""


class WordsOrBlank(Words):
    """A message, or an empty string where there is none."""

    def get_attribute(self, instance: Any) -> Any:
        return super().get_attribute(instance) or ""


class Body(serializers.Serializer[Any]):
    """Refuses a field that it does not know, which is more often a typing error than meant."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            problems = ((name, [problem]) for name, value in data.items() if (problem := self._problem(name, value)))
            if found := dict(islice(problems, _MOST_PROBLEMS)):
                raise serializers.ValidationError(found)
        return super().to_internal_value(data)

    def _problem(self, name: str, value: object) -> str:
        """What shows at a glance. Left to itself, a list validates every item before it counts them."""
        if name not in self.fields:
            return gettext("There is no such field.")
        field = self.fields[name]
        most = getattr(field, "max_length", None) or _MOST_ITEMS
        if not field.read_only and isinstance(value, list | dict) and len(value) > most:
            return ngettext("Give at most %(most)s item.", "Give at most %(most)s items.", most) % {"most": most}
        return ""


def points_number(points: Points) -> int | float:
    return points if isinstance(points, int) else json_number(as_decimal(points))


@extend_schema_field(float)
class PointsField(serializers.Field[Points, Any, int | float, Any]):
    def to_representation(self, value: Any) -> int | float:
        return points_number(exact(value))

    def to_internal_value(self, data: Any) -> Points:
        try:
            return parse_points(str(data))
        except RuleError as error:
            raise serializers.ValidationError(api_words(error.message)) from None


class TermField(serializers.ChoiceField):
    """One of the rules' terms."""

    def __init__(self, terms: type[Term], **options: Any) -> None:
        self.terms = terms
        super().__init__(terms.choices(), **options)

    def to_internal_value(self, data: Any) -> Any:
        return self.terms(super().to_internal_value(data))

    def to_representation(self, value: Any) -> Any:
        return str(value) or None


class _OfTheLeague(serializers.PrimaryKeyRelatedField[Any]):
    def __init__(self, model: type[Named], source: str, optional: bool) -> None:
        self.model = model
        super().__init__(
            queryset=model.objects.none(),
            pk_field=serializers.IntegerField(),
            source=source,
            required=not optional,
            allow_null=optional,
        )

    def get_queryset(self) -> QuerySet[Any]:
        return self.model.objects.filter(league=self.context["view"].league)


def driver_id(source: str = "driver", *, optional: bool = False) -> _OfTheLeague:
    return _OfTheLeague(Driver, source, optional)


def team_id(*, optional: bool = False) -> _OfTheLeague:
    return _OfTheLeague(Team, "team", optional)


def player_id(*, optional: bool = False) -> _OfTheLeague:
    return _OfTheLeague(Player, "player", optional)


def one_roll_each(rolls: Sequence[Mapping[str, object]]) -> None:
    """A tie is known only once everybody has rolled."""
    rollers = [roll.get("driver") or roll["team"] for roll in rolls]
    if len(set(rollers)) < len(rollers):
        raise serializers.ValidationError(gettext("Send one roll each, and a second roll in a request of its own."))


def name_of(source: str) -> serializers.CharField:
    return serializers.CharField(source=f"{source}.name", read_only=True, allow_null=True)


def pk_of(source: str) -> serializers.IntegerField:
    return serializers.IntegerField(source=f"{source}.pk", read_only=True, allow_null=True)


def name_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_NAME, **options)


def count_field(lowest: int = 0, required: bool = False, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=lowest, max_value=MAX_PLACE, required=required, **options)
