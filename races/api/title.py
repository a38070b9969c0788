"""Who can still win, and with what chance."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.routes import SEASON
from league.api.serializers.fields import PointsField, Words
from races.title.selectors import ForecastState, TitleChances, current_chances, current_titles
from races.title.services import catch_up


class TeamProspectSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField(allow_null=True)
    team = serializers.CharField(allow_null=True)
    team_id = serializers.IntegerField(allow_null=True)
    points = PointsField()
    most_points = PointsField(help_text="The highest total still within reach.")
    clinched = serializers.BooleanField(help_text="Champion whatever happens, alone or level with another.")
    may_share = serializers.BooleanField(help_text="Has clinched, and another is level or can still draw level.")
    eliminated = serializers.BooleanField()


class DriverProspectSerializer(TeamProspectSerializer):
    driver = serializers.CharField(source="name")
    driver_id = serializers.IntegerField(source="id")


class TitleRaceSerializer(serializers.Serializer[Any]):
    rounds_left = serializers.ListField(child=serializers.IntegerField())
    open_ended = serializers.BooleanField(
        help_text="The calendar is not complete, so the season is taken to run to max_races."
    )
    drivers_summary = Words(source="drivers.summary.sentence")
    teams_summary = Words(source="teams.summary.sentence")
    drivers = DriverProspectSerializer(source="drivers.contenders", many=True)
    teams = TeamProspectSerializer(source="teams.contenders", many=True)


class _OddsSerializer(serializers.Serializer[Any]):
    title_chance = serializers.FloatField(
        source="chance", allow_null=True, help_text="1 only if clinched, 0 only if eliminated, null if not known yet."
    )
    clinched = serializers.BooleanField(source="contender.clinched")
    eliminated = serializers.BooleanField(source="contender.eliminated")
    points = PointsField(source="contender.points")
    history = serializers.ListField(
        child=serializers.FloatField(allow_null=True), help_text="The chance after each of `after_rounds`."
    )


class DriverOddsSerializer(_OddsSerializer):
    driver = serializers.CharField(source="contender.name")
    driver_id = serializers.IntegerField(source="contender.id")


class TeamOddsSerializer(_OddsSerializer):
    team = serializers.CharField(source="contender.name")
    team_id = serializers.IntegerField(source="contender.id")


class ForecastSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text=f"One of: {', '.join(ForecastState)}. Ask again while it is pending.")
    rounds_left = serializers.ListField(source="titles.rounds_left", child=serializers.IntegerField())
    seasons_simulated = serializers.IntegerField()
    after_rounds = serializers.SerializerMethodField(help_text="0 is the season's start, and the last is now.")
    drivers_summary = Words(source="titles.drivers.summary.sentence")
    teams_summary = Words(source="titles.teams.summary.sentence")
    drivers = DriverOddsSerializer(many=True)
    teams = TeamOddsSerializer(many=True)

    def get_after_rounds(self, chances: TitleChances) -> list[int]:
        return [moment.after for moment in chances.moments]


class TitleRace(LeagueView):
    topic = "Standings"
    serializer_class = TitleRaceSerializer

    def get(self, request: Request, **route: str) -> Response:
        """Who has clinched, who is eliminated, and what the leader needs."""
        return self.show(current_titles(self.season))


class Forecast(LeagueView):
    topic = "Standings"
    serializer_class = ForecastSerializer
    follows_the_record = False

    def get(self, request: Request, **route: str) -> Response:
        """Each driver's and team's chance of the title, now and after each round."""
        chances = current_chances(self.season)
        if chances.state is ForecastState.PENDING:
            catch_up(self.season)
        return self.show(chances)


urlpatterns = [
    path(f"{SEASON}title-race/", TitleRace.as_view()),
    path(f"{SEASON}forecast/", Forecast.as_view()),
]
