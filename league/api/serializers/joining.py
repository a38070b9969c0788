from typing import Any

from rest_framework import serializers

from league.api.serializers.fields import Body, TermField, Words, WordsOrBlank, driver_id, name_field
from league.selectors.answers import Answer
from league.services.overflow import Overflow
from rules.championship.terms import Role


class ClubLinkSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Empty while the league has no link.")


class JoinRequestSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    code = serializers.CharField(help_text="The same as on the phone that asked.")
    asked_at = serializers.DateTimeField()


class ApprovalSerializer(Body):
    name = name_field(default="", help_text="The player that they become. By default, the name asked for.")
    role = TermField(
        Role, default=Role.REGULAR, allow_null=True, help_text="If they have no driver in the season. Null enters none."
    )
    new_phone = serializers.BooleanField(default=False, help_text="Needed for a name that has a login, which loses it.")


class ApprovedSerializer(serializers.Serializer[Any]):
    warning = WordsOrBlank(help_text="Why an answer that they gave while waiting could not be recorded.")


class _AnsweringDriverSerializer(serializers.Serializer[Any]):
    driver_id = serializers.IntegerField(source="pk")
    driver = serializers.CharField(source="name")


class RoundAnswersSerializer(serializers.Serializer[Any]):
    counts = Words()
    yes = _AnsweringDriverSerializer(many=True)
    no = _AnsweringDriverSerializer(many=True)
    maybe = _AnsweringDriverSerializer(many=True)
    silent = _AnsweringDriverSerializer(many=True)
    waiting = _AnsweringDriverSerializer(
        many=True, help_text="Those who said yes and have no car, first in turn first."
    )
    room = serializers.IntegerField(help_text="The cars that the round's tables hold.")
    is_overfull = serializers.BooleanField()
    waiting_list = serializers.BooleanField(source="round.waiting_list")


class DriverAnswerSerializer(Body):
    driver_id = driver_id()
    answer = TermField(Answer)


class ReminderSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text="Empty if nobody is silent.")


class OverflowSerializer(Body):
    choice = TermField(Overflow)
