"""Starting a simulation or an exhibition, and fetching what it raced."""

import json
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.routes import SEASON, TABLE
from league.names import MAX_NAME
from races.api.jobs import JobSerializer
from races.models import Exhibition, SimulatedRace
from races.replays.selectors import simulated_races
from races.simulation.services import MAX_SEED, start_exhibition, start_simulation


class _Seeded(serializers.Serializer[Any]):
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, default=None, allow_null=True)


class SimulationSerializer(_Seeded):
    round = serializers.IntegerField(min_value=1, max_value=10_000, default=None, help_text="The next round to run.")
    rest = serializers.BooleanField(default=False, help_text="Every round that is left.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["rest"] == (attrs["round"] is not None):
            raise serializers.ValidationError(gettext("Give either a round, or rest as true."))
        return attrs


class ExhibitionSerializer(_Seeded):
    track = serializers.CharField(max_length=MAX_NAME, help_text="The name of a circuit or board.")


class ReplaySerializer(serializers.Serializer[Any]):
    track = serializers.CharField()
    seed = serializers.IntegerField()
    page = serializers.SerializerMethodField(help_text="Where to watch it.")
    saved = serializers.SerializerMethodField(help_text="The saved race: its setup, and every decision and roll.")

    def get_page(self, recording: SimulatedRace | Exhibition) -> str:
        return str(self.context["request"].build_absolute_uri(recording.get_absolute_url()))

    def get_saved(self, recording: SimulatedRace | Exhibition) -> dict[str, Any]:
        return dict(json.loads(recording.saved))


class _Simulation(LeagueView):
    topic = "Simulation"
    serializer_class = ReplaySerializer


class Simulations(_Simulation):
    @extend_schema(request=SimulationSerializer, responses={202: JobSerializer})
    def post(self, request: Request, **route: str) -> Response:
        """Has bots race rounds that have no result. The job's result lists the `races`."""
        body = self.read(SimulationSerializer)
        job = start_simulation(self.season, body["round"], seed=body["seed"], actor=self.actor)
        return self.show(job, JobSerializer, 202)


class Exhibitions(_Simulation):
    @extend_schema(request=ExhibitionSerializer, responses={202: JobSerializer})
    def post(self, request: Request, **route: str) -> Response:
        """A race that records nothing in the championship. The job's result has its id, as `exhibition`."""
        job = start_exhibition(self.season, actor=self.actor, **self.read(ExhibitionSerializer))
        return self.show(job, JobSerializer, 202)


class OneExhibition(_Simulation):
    follows_the_record = False

    def get(self, request: Request, **route: str) -> Response:
        return self.show(self.one_of(self.season.exhibitions.all()))


class RaceReplay(_Simulation):
    def get(self, request: Request, **route: str) -> Response:
        """Not found unless the race's result is a simulated one."""
        return self.show(get_object_or_404(simulated_races(self.season), race=self.race))


urlpatterns = [
    path(f"{SEASON}simulations/", Simulations.as_view()),
    path(f"{SEASON}exhibitions/", Exhibitions.as_view()),
    path(f"{SEASON}exhibitions/<int:id>/", OneExhibition.as_view()),
    path(f"{TABLE}replay/", RaceReplay.as_view()),
]
