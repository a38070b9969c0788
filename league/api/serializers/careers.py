from typing import Any

from rest_framework import serializers

from league.api.serializers.fields import FixedLabel, PointsField, TermField, Words, name_of, pk_of
from rules.championship.accounts import Movement


def _pair() -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text="Ours, then the rival's.")


class RivalSerializer(serializers.Serializer[Any]):
    vs = serializers.IntegerField(required=False, help_text="The id of a rival, for a head to head.")


class _WhoSerializer(serializers.Serializer[Any]):
    id = pk_of("who")
    name = name_of("who")


class _TotalsSerializer(_WhoSerializer):
    points = PointsField(help_text="With nothing dropped or averaged.")
    starts = serializers.IntegerField(source="totals.starts")
    wins = serializers.IntegerField(source="totals.wins")
    podiums = serializers.IntegerField(source="totals.podiums")
    poles = serializers.IntegerField(source="totals.poles")
    retirements = serializers.IntegerField(source="totals.retirements")


class CampaignSerializer(_TotalsSerializer):
    season = serializers.CharField(source="season.slug")
    team = name_of("team")
    position = serializers.IntegerField(source="standing.rank", allow_null=True)
    champion = serializers.BooleanField()


class DuelSerializer(serializers.Serializer[Any]):
    races = serializers.IntegerField()
    finished_ahead = _pair()
    started_ahead = _pair()
    wins = _pair()


class AccountLineSerializer(serializers.Serializer[Any]):
    season = serializers.CharField(source="season.slug")
    round = serializers.IntegerField(source="line.round", allow_null=True)
    movement = TermField(Movement, source="line.movement")
    amount = PointsField(source="line.amount")
    unused = PointsField(source="line.unused")
    in_hand = serializers.IntegerField(source="line.balance")


class _CareerTotalsSerializer(_TotalsSerializer):
    titles = serializers.IntegerField()


class CareerSerializer(serializers.Serializer[Any]):
    totals = _CareerTotalsSerializer(source="career")
    seasons = CampaignSerializer(source="career.seasons", many=True)
    retirements_by_cause = serializers.DictField(child=serializers.IntegerField())
    account = AccountLineSerializer(many=True, help_text="Driver Points or Team Points, newest first.")
    account_season = serializers.CharField(allow_null=True, help_text="The running season, where the account ends.")
    head_to_head = DuelSerializer(allow_null=True)


class TitlesSerializer(serializers.Serializer[Any]):
    season = serializers.CharField(source="season.slug")
    drivers = _WhoSerializer(many=True)
    teams = _WhoSerializer(many=True)


class HolderSerializer(_WhoSerializer):
    figure = PointsField()
    when = Words()


class RecordSerializer(serializers.Serializer[Any]):
    title = FixedLabel()
    holders = HolderSerializer(many=True)


class FarewellSerializer(serializers.Serializer[Any]):
    driver = name_of("career.who")
    driver_id = pk_of("career.who")
    season = serializers.CharField(source="round.season.slug")
    round = serializers.IntegerField(source="round.number")
    fate = serializers.CharField(source="accident.fate")


class RecordBookSerializer(serializers.Serializer[Any]):
    champions = TitlesSerializer(many=True)
    drivers = RecordSerializer(many=True)
    teams = RecordSerializer(many=True)
    memorial = FarewellSerializer(many=True)
