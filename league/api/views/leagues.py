"""Leagues and their history."""

import django_filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import visible_leagues
from league.api.base import ApiView, LeagueView, listing
from league.api.serializers.fields import Body
from league.api.serializers.leagues import ChangeSerializer, ConflictSerializer, LeagueSerializer
from league.models import Access, ApiToken, Change
from league.selectors.conflicts import conflicts
from league.services.leagues import update_league
from league.services.undo import undo


class NameFilter(django_filters.FilterSet):  # type: ignore[misc]
    name = django_filters.CharFilter(lookup_expr="icontains", help_text="Part of the name.")


class Leagues(ApiView):
    serializer_class = LeagueSerializer
    filterset_class = NameFilter

    @extend_schema(operation_id="leagues_list", responses=LeagueSerializer(many=True))
    def get(self, request: Request) -> Response:
        leagues = visible_leagues(request.user)
        if isinstance(request.auth, ApiToken):
            leagues = leagues.filter(is_public=True) | leagues.filter(pk=request.auth.league_id)
        return self.show_page(leagues.order_by("slug"))


class OneLeague(LeagueView):
    serializer_class = LeagueSerializer
    writing = Access.OWNER

    def get(self, request: Request, **route: str) -> Response:
        return self.show(self.league)

    def patch(self, request: Request, **route: str) -> Response:
        league = self.league
        now = {"name": league.name, "is_public": league.is_public, "time_zone": league.time_zone}
        update_league(league, actor=self.actor, **now | self.read(partial=True))
        return self.show(league)


class HistoryFilter(django_filters.FilterSet):  # type: ignore[misc]
    season = django_filters.CharFilter("season__slug")


class History(LeagueView):
    topic = "History"
    serializer_class = ChangeSerializer
    queryset = listing(Change)
    filterset_class = HistoryFilter
    reading = Access.PLAYER

    @extend_schema(responses=ChangeSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Newest first."""
        return self.show_page(self.league.changes.defer("rows").select_related("season"))


class Undo(LeagueView):
    topic = "History"
    serializer_class = Body

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, **route: str) -> Response:
        undo(self.one_of(self.league.changes.all()), actor=self.actor)
        return Response(status=204)


class Conflicts(LeagueView):
    topic = "History"
    serializer_class = ConflictSerializer

    @extend_schema(responses=ConflictSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Facts that stand although a correction contradicts them."""
        return self.show_page(conflicts(self.league))
