from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from league.api.serializers.fields import PointsField, TermField, WordsOrBlank, name_of, pk_of, points_number
from league.selectors.tables import DriverStanding, TeamStanding
from rules.championship.terms import PointKind


class AfterSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, required=False, help_text="As it stood after this round.")


class _RoundScoreSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField()
    points = PointsField()
    dropped = serializers.BooleanField()
    places = serializers.ListField(child=serializers.IntegerField(allow_null=True), help_text="One for each car.")
    statuses = serializers.ListField(child=serializers.CharField())


class _StandingSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField(source="standing.rank", allow_null=True, help_text="Null if unranked.")
    team = name_of("team")
    team_id = pk_of("team")
    points = PointsField(source="standing.points")
    gross = PointsField(source="standing.gross", help_text="With nothing dropped or averaged.")
    adjustment = PointsField(source="standing.adjustment")
    wins = serializers.IntegerField(source="standing.wins")
    starts = serializers.IntegerField(source="standing.starts")
    tie = WordsOrBlank(source="standing.tie", help_text="What split a tie on points.")
    unranked = WordsOrBlank(source="standing.unranked", help_text="Why there is no position.")
    rounds = serializers.SerializerMethodField()

    @extend_schema_field(_RoundScoreSerializer(many=True))
    def get_rounds(self, line: DriverStanding | TeamStanding) -> list[dict[str, object]]:
        # By hand, since a nested serializer for every cell would cost more than all the rest.
        return [
            {
                "round": number,
                "points": points_number(cell.points),
                "dropped": cell.dropped,
                "places": [score.place for score in cell.scores],
                "statuses": [score.status for score in cell.scores],
            }
            for number, cell in line.standing.rounds.items()
        ]


class TeamStandingSerializer(_StandingSerializer):
    pass


class DriverStandingSerializer(_StandingSerializer):
    driver = name_of("driver")
    driver_id = pk_of("driver")


class BalanceSerializer(serializers.Serializer[Any]):
    kind = TermField(PointKind)
    id = pk_of("holder")
    name = name_of("holder")
    in_hand = serializers.IntegerField(source="account.balance")
    unused = PointsField(source="account.unused", help_text="Championship points, or a team's wins.")
    to_next = PointsField(source="account.to_next")
