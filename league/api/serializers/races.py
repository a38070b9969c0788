from typing import Any

from rest_framework import serializers

from league.api.serializers.fields import (
    MAX_CARS,
    Body,
    PointsField,
    TermField,
    count_field,
    driver_id,
    name_of,
    one_roll_each,
    team_id,
)
from league.models import Accident
from league.models.base import MAX_REASON
from rules.championship.accidents import D20, Harm, RaceState
from rules.championship.terms import Cause, PointKind, Session, Status


def _reason() -> serializers.CharField:
    return serializers.CharField(max_length=MAX_REASON, required=False, allow_blank=True)


def _die(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=D20, **options)


class _OfADriver(Body):
    driver_id = driver_id()
    driver = name_of("driver")


class CarSerializer(_OfADriver):
    team_id = team_id(optional=True)
    team = name_of("team")
    status = TermField(Status, required=False)
    place = count_field(1, allow_null=True, help_text="On the track, before any penalty.")
    grid = count_field(1, allow_null=True)
    laps = count_field(allow_null=True)
    out_order = count_field(1, allow_null=True, help_text="1 is the first car to drop out.")
    cause = TermField(Cause, required=False, allow_null=True)
    reason = _reason()
    places_dropped = count_field()
    disqualified = serializers.BooleanField(required=False)
    penalty_reason = _reason()
    stands_in_for_id = driver_id("stands_in_for", optional=True)
    classified = serializers.IntegerField(read_only=True, allow_null=True, help_text="The place after penalties.")
    points = PointsField(read_only=True)


class SeasonResultSerializer(CarSerializer):
    round = serializers.IntegerField(source="round.number")
    table = serializers.IntegerField(source="race.table")


class SpendSerializer(_OfADriver):
    id = serializers.IntegerField(read_only=True)
    kind = TermField(PointKind)
    number = count_field(1, help_text="Which of this car's spends in the race it is. Send it to be safe from a retry.")
    source = serializers.CharField(read_only=True, help_text="typed, imported or simulated.")  # type: ignore[assignment]


class AccidentSerializer(_OfADriver):
    id = serializers.IntegerField(read_only=True)
    session = TermField(Session)
    first_roll = _die(required=False, help_text="Leave it out to have the server roll.")
    second_roll = _die(required=False, allow_null=True)
    first_lap = serializers.BooleanField(required=False)
    fate = serializers.ChoiceField(Accident.Fate.choices, required=False, allow_blank=True)
    harm = TermField(Harm, read_only=True)
    replace = serializers.BooleanField(write_only=True, required=False, help_text="Replace a roll already made.")
    roll = serializers.BooleanField(
        write_only=True, default=False, help_text="Have the server roll a second die that is needed."
    )
    source = serializers.CharField(read_only=True, help_text="typed, imported or simulated.")  # type: ignore[assignment]


class AccidentChangeSerializer(Body):
    first_lap = serializers.BooleanField(required=False)
    fate = serializers.ChoiceField(Accident.Fate.choices, required=False)


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(default="", allow_blank=True, help_text="Of the result, as you last read it.")


class _RestartCarSerializer(_OfADriver):
    place = count_field(1, help_text="The car's order on the track, which is its new slot.")
    status = TermField(Status, required=False)
    cause = TermField(Cause, required=False, allow_null=True)
    out_order = count_field(1, allow_null=True)


class _NewSlotSerializer(_OfADriver):
    slot = serializers.IntegerField()


class RestartSerializer(Body):
    cars = serializers.ListField(child=_RestartCarSerializer(), max_length=MAX_CARS, write_only=True)
    version = serializers.CharField(
        default="", allow_blank=True, write_only=True, help_text="Of a result that the restart is to take back."
    )
    due = serializers.BooleanField(read_only=True)
    restarts = serializers.IntegerField(read_only=True)
    grid = _NewSlotSerializer(many=True, read_only=True)


class RaceSerializer(Body):
    table = serializers.IntegerField(read_only=True)
    state = TermField(RaceState, read_only=True)
    source = serializers.CharField(read_only=True, help_text="typed, imported, simulated, or empty with no result.")  # type: ignore[assignment]
    version = serializers.CharField(
        default="", allow_blank=True, help_text="To replace a result, send the version that you last read."
    )
    stopped = serializers.BooleanField(required=False, help_text="Ended in track order by a serious accident.")
    restarts = count_field()
    cars = serializers.ListField(child=CarSerializer(), max_length=MAX_CARS)
    spends = SpendSerializer(many=True, read_only=True)
    accidents = AccidentSerializer(many=True, read_only=True)


class PenaltySerializer(_OfADriver):
    places = count_field()
    disqualified = serializers.BooleanField(required=False)
    reason = _reason()
    version = serializers.CharField(required=False, help_text="If sent, the result must still be of this version.")


class _PitRollSerializer(Body):
    team_id = team_id()
    value = _die()


class PitRollsSerializer(Body):
    rolls = serializers.ListField(
        child=_PitRollSerializer(),
        max_length=MAX_CARS,
        validators=[one_roll_each],
        required=False,
        help_text="Leave it out to have the server roll.",
    )
