"""What is derived from the record: tables, balances and race sheets."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.serializers.sheets import SheetSerializer
from league.api.serializers.standings import (
    AfterSerializer,
    BalanceSerializer,
    DriverStandingSerializer,
    TeamStandingSerializer,
)
from league.selectors.balances import balances
from league.selectors.sheets import race_sheet
from league.selectors.tables import Tables, check_after, tables


class _Standings(LeagueView):
    topic = "Standings"
    query_serializer = AfterSerializer

    def tables(self) -> Tables:
        after = self.query().get("after")
        check_after(self.season, after)
        return tables(self.season, after)


class DriverStandings(_Standings):
    serializer_class = DriverStandingSerializer

    @extend_schema(parameters=[AfterSerializer], responses=DriverStandingSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(self.tables().drivers)


class TeamStandings(_Standings):
    serializer_class = TeamStandingSerializer

    @extend_schema(parameters=[AfterSerializer], responses=TeamStandingSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(self.tables().teams)


class Balances(_Standings):
    serializer_class = BalanceSerializer

    @extend_schema(responses=BalanceSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Driver Points and Team Points in hand."""
        return self.show_page(balances(self.season))


class NextSheet(LeagueView):
    topic = "Race night"
    serializer_class = SheetSerializer

    def get(self, request: Request, **route: str) -> Response:
        """The sheet of the next round to be run."""
        return self.show(race_sheet(self.season))


class RoundSheet(NextSheet):
    def get(self, request: Request, **route: str) -> Response:
        """How things stand before the round."""
        return self.show(race_sheet(self.season, self.round.number))
