"""Seasons, their rules and their calendars."""

import django_filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView, listing
from league.api.serializers.seasons import (
    NewSeasonSerializer,
    RoundSerializer,
    RulesSerializer,
    SeasonOrderSerializer,
    SeasonSerializer,
)
from league.models import Round
from league.selectors.seasons import seasons_in_order
from league.services import calendar, seasons
from league.services.changes import change
from rules.championship.presets import PRESETS
from rules.championship.sentences import describe
from rules.championship.terms import Game
from rules.errors import IllegalError
from rules.messages import Message


class _Seasons(LeagueView):
    topic = "Seasons"
    serializer_class = SeasonSerializer


class Seasons(_Seasons):
    @extend_schema(operation_id="seasons_list", responses=SeasonSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Oldest first."""
        return self.show_page(seasons_in_order(self.league))

    @extend_schema(request=NewSeasonSerializer)
    def post(self, request: Request, **route: str) -> Response:
        body = self.read(NewSeasonSerializer)
        preset, settings = body.pop("preset", None), body.pop("settings")
        with change(self.league, self.actor):
            season = seasons.next_season(self.league, actor=self.actor, **body)
            if preset:
                settings = PRESETS[preset].rules(Game(season.game)).settings() | settings
            seasons.change_rules(season, settings, actor=self.actor)
        return self.show(season, status=201)


class SeasonOrder(_Seasons):
    @extend_schema(request=SeasonOrderSerializer, responses={204: None})
    def put(self, request: Request, **route: str) -> Response:
        by_slug = {season.slug: season for season in self.league.seasons.all()}
        slugs = self.read(SeasonOrderSerializer)["seasons"]
        if unknown := [slug for slug in slugs if slug not in by_slug]:
            raise IllegalError(
                Message("season.unknown", "The league has no season “{slug}”.", slug=unknown[0]), "seasons"
            )
        seasons.reorder_seasons(self.league, [by_slug[slug] for slug in slugs], actor=self.actor)
        return Response(status=204)


class OneSeason(_Seasons):
    def get(self, request: Request, **route: str) -> Response:
        return self.show(self.season)

    def patch(self, request: Request, **route: str) -> Response:
        body = self.read(partial=True)
        with change(self.season, self.actor):
            if "name" in body:
                seasons.rename_season(self.season, body["name"], actor=self.actor)
            if "calendar_complete" in body:
                calendar.set_calendar_complete(self.season, body["calendar_complete"], actor=self.actor)
            if "closed" in body:
                (seasons.close_season if body["closed"] else seasons.reopen_season)(self.season, actor=self.actor)
        return self.show(self.season)

    def delete(self, request: Request, **route: str) -> Response:
        seasons.delete_season(self.season, actor=self.actor)
        return Response(status=204)


class Rules(LeagueView):
    topic = "Seasons"
    serializer_class = RulesSerializer

    def get(self, request: Request, **route: str) -> Response:
        rules = self.season.rules
        return self.show({"settings": rules.settings(), "sentences": describe(rules, Game(self.season.game))})

    def patch(self, request: Request, **route: str) -> Response:
        """Changes the settings given, and scores the whole season again under them."""
        seasons.change_rules(self.season, self.read(partial=True).get("settings", {}), actor=self.actor)
        return self.get(request)


class RoundFilter(django_filters.FilterSet):  # type: ignore[misc]
    state = django_filters.ChoiceFilter(choices=Round.State.choices)
    since = django_filters.DateFilter("date", "gte")
    until = django_filters.DateFilter("date", "lte")


class Rounds(LeagueView):
    topic = "Calendar"
    serializer_class = RoundSerializer
    queryset = listing(Round)
    filterset_class = RoundFilter

    @extend_schema(operation_id="rounds_list", responses=RoundSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(self.season.rounds.order_by("number"))

    def post(self, request: Request, **route: str) -> Response:
        """With no number, it goes at the end."""
        body = self.read()
        state = Round.State(body.pop("state", Round.State.SCHEDULED))
        with change(self.season, self.actor):
            round_ = calendar.add_round(self.season, actor=self.actor, **body)
            calendar.set_round_state(round_, state, actor=self.actor)
        return self.show(round_, status=201)


class OneRound(LeagueView):
    topic = "Calendar"
    serializer_class = RoundSerializer

    def get(self, request: Request, **route: str) -> Response:
        return self.show(self.round)

    def patch(self, request: Request, **route: str) -> Response:
        body = self.read(partial=True)
        if body.pop("number", self.round.number) != self.round.number:
            raise IllegalError(
                Message("round.keeps_number", "A round keeps its number. Postpone it to run it later."), "number"
            )
        with change(self.season, self.actor):
            if "state" in body:
                calendar.set_round_state(self.round, Round.State(body.pop("state")), actor=self.actor)
            calendar.update_round(self.round, actor=self.actor, **body)
        return self.show(self.round)

    def delete(self, request: Request, **route: str) -> Response:
        calendar.remove_round(self.round, actor=self.actor)
        return Response(status=204)
