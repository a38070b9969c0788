from typing import Any

from rest_framework import serializers

from league.api.serializers.fields import (
    MAX_CARS,
    Body,
    TermField,
    WordsOrBlank,
    count_field,
    driver_id,
    name_of,
    one_roll_each,
    pk_of,
)
from rules.championship.house_rules import Seating


class _AnswerSerializer(Body):
    driver_id = driver_id()
    coming = serializers.BooleanField()


class LineUpSerializer(Body):
    drivers = serializers.ListField(child=_AnswerSerializer(), max_length=MAX_CARS)


class StandInSerializer(Body):
    absentee_id = driver_id("absentee")
    driver_id = driver_id()


class MoveSerializer(Body):
    driver_id = driver_id()


class SeatingSerializer(Body):
    method = TermField(Seating, required=False, help_text="By default, the season's.")


class _LapSerializer(Body):
    moves = count_field(1, required=True)
    gravel = count_field()
    skids = count_field()
    brakes = count_field()
    sixth = count_field()
    fifth = count_field()


class _TimeSerializer(Body):
    driver_id = driver_id()
    score = count_field(1, help_text="A Formule Dé time trial.")
    laps = serializers.ListField(child=_LapSerializer(), max_length=2, required=False, help_text="Cockpit's counts.")
    void = serializers.BooleanField(required=False)
    accident = serializers.BooleanField(required=False, help_text="Void, and calls for an accident roll.")


class _NumberSerializer(Body):
    driver_id = driver_id()
    value = count_field(1, required=True)


class GridChangeSerializer(Body):
    times = serializers.ListField(child=_TimeSerializer(), max_length=MAX_CARS, required=False)
    rolls = serializers.ListField(
        child=_NumberSerializer(), max_length=MAX_CARS, required=False, validators=[one_roll_each]
    )
    slots = serializers.ListField(child=_NumberSerializer(), max_length=MAX_CARS, required=False)
    roll = serializers.BooleanField(default=False, help_text="Have the server roll every die still needed.")


class _GridLineSerializer(serializers.Serializer[Any]):
    slot = serializers.IntegerField(allow_null=True, help_text="Null while it hangs on a die.")
    driver = name_of("car.driver")
    driver_id = pk_of("car.driver")
    reason = WordsOrBlank()
    must_roll = serializers.BooleanField()


class GridSerializer(serializers.Serializer[Any]):
    cars = _GridLineSerializer(source="lines", many=True)
    sides = serializers.IntegerField(help_text="Of the die to roll.")
