"""A season's circuits or boards, and its game's table of figures."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.routes import SEASON
from league.api.serializers.fields import FixedLabel, Words
from league.names import MAX_NAME
from league.wording import api_words
from races.tracks import services
from races.tracks.selectors import AvailableTrack, figures_of, own_circuits, removal_warning, tracks_of


class TrackSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="circuit.pk", read_only=True, allow_null=True, help_text="Null if bundled.")
    name = serializers.CharField(max_length=MAX_NAME)
    track = serializers.CharField(source="text", trim_whitespace=False, help_text="The circuit or board, as text.")
    removal_warning = serializers.SerializerMethodField(
        help_text="What deleting it would do to the calendar, if anything."
    )

    def get_removal_warning(self, track: AvailableTrack) -> str:
        return api_words((track.circuit and removal_warning(track.circuit)) or "")


class RemovedTrackSerializer(serializers.Serializer[Any]):
    warning = Words()


class FigureSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    topic = FixedLabel()
    label = Words()  # type: ignore[assignment]
    value = serializers.CharField()
    origin = FixedLabel()
    overridden = serializers.BooleanField()


class OverridesSerializer(serializers.Serializer[Any]):
    overrides = serializers.DictField(child=serializers.CharField(max_length=services.MAX_FIGURE, allow_blank=True))


class GameTableSerializer(OverridesSerializer):
    figures = FigureSerializer(many=True)


class _Tracks(LeagueView):
    topic = "Simulation"
    serializer_class = TrackSerializer


class Tracks(_Tracks):
    @extend_schema(operation_id="tracks_list", responses=TrackSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """The league's own for the season's game, then the bundled ones."""
        return self.show_page(tracks_of(self.season))

    @extend_schema(responses={201: TrackSerializer})
    def post(self, request: Request, **route: str) -> Response:
        return self.show(
            AvailableTrack.of(services.add_track(self.season, actor=self.actor, **self.read())), status=201
        )


class OneTrack(_Tracks):
    def get(self, request: Request, **route: str) -> Response:
        return self.show(AvailableTrack.of(self.one_of(own_circuits(self.season))))

    def put(self, request: Request, **route: str) -> Response:
        """Only rounds still to run follow a new name."""
        circuit = self.one_of(own_circuits(self.season))
        services.update_track(circuit, actor=self.actor, **self.read())
        return self.show(AvailableTrack.of(circuit))

    @extend_schema(responses={200: RemovedTrackSerializer, 204: None})
    def delete(self, request: Request, **route: str) -> Response:
        """Answers 200, with a warning, if rounds still to run were to use it."""
        if warning := services.remove_track(self.one_of(own_circuits(self.season)), actor=self.actor):
            return self.show({"warning": warning}, RemovedTrackSerializer)
        return Response(status=204)


class GameFigures(LeagueView):
    topic = "Simulation"
    serializer_class = GameTableSerializer

    def get(self, request: Request, **route: str) -> Response:
        """The figures that simulated races are played by, each with its origin."""
        return self.show({"overrides": self.season.overrides, "figures": figures_of(self.season)})

    @extend_schema(request=OverridesSerializer)
    def put(self, request: Request, **route: str) -> Response:
        """Replaces all of the season's overrides."""
        services.set_overrides(self.season, self.read(OverridesSerializer)["overrides"], actor=self.actor)
        return self.get(request)


urlpatterns = [
    path(f"{SEASON}tracks/", Tracks.as_view()),
    path(f"{SEASON}tracks/<int:id>/", OneTrack.as_view()),
    path(f"{SEASON}figures/", GameFigures.as_view()),
]
