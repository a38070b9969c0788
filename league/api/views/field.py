"""A season's field: entries, opening figures, adjustments and votes."""

import django_filters
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView, listing
from league.api.serializers.leagues import DriverSerializer
from league.api.serializers.seasons import (
    AdjustmentSerializer,
    EntrySerializer,
    OpeningSerializer,
    SuccessorSerializer,
    TallySerializer,
    VoteSerializer,
)
from league.models import Adjustment, Entry
from league.selectors.votes import tallies
from league.services import adjustments, entries, votes
from league.services.changes import change
from league.services.openings import set_openings
from rules.championship.facts import Opening
from rules.championship.terms import Role
from rules.errors import IllegalError
from rules.messages import Message


class SubjectFilter(django_filters.FilterSet):  # type: ignore[misc]
    driver_id = django_filters.NumberFilter(decimal_places=0, max_digits=18)
    team_id = django_filters.NumberFilter(decimal_places=0, max_digits=18)


class _Field(LeagueView):
    topic = "The field"
    serializer_class = EntrySerializer


class Entries(_Field):
    queryset = listing(Entry)
    filterset_class = SubjectFilter

    @extend_schema(operation_id="entries_list", responses=EntrySerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(self.season.entries.select_related("driver", "team").order_by("pk"))


class OneEntry(_Field):
    """The `id` is the driver's."""

    def get(self, request: Request, **route: str) -> Response:
        return self.show(get_object_or_404(self.season.entries, driver=self.one_of(self.league.drivers.all())))

    def put(self, request: Request, **route: str) -> Response:
        """Enters or transfers the driver. A field left out stays as it is."""
        driver, body = self.one_of(self.league.drivers.all()), self.read()
        with change(self.season, self.actor):
            now = self.season.entries.filter(driver=driver).first() or Entry()
            team, role = body.get("team", now.team), Role(body.get("role", now.role))
            if body["whole_season"] and now.pk:
                entries.transfer(self.season, driver, team, whole_season=True, role=role, actor=self.actor)
            entry = entries.enter(
                self.season, driver, team, role=role, ranked=body.get("ranked", now.ranked), actor=self.actor
            )
        return self.show(entry)

    def delete(self, request: Request, **route: str) -> Response:
        entries.withdraw(self.season, self.one_of(self.league.drivers.all()), actor=self.actor)
        return Response(status=204)


class Successor(_Field):
    @extend_schema(request=SuccessorSerializer, responses={201: DriverSerializer})
    def post(self, request: Request, **route: str) -> Response:
        """Names the new driver of a player whose driver's career is over."""
        driver, name = self.one_of(self.league.drivers.all()), self.read(SuccessorSerializer)["name"]
        return self.show(entries.name_successor(self.season, driver, name, actor=self.actor), DriverSerializer, 201)


class Openings(LeagueView):
    topic = "The field"
    serializer_class = OpeningSerializer

    @extend_schema(responses=OpeningSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(list(self.season.openings.select_related("driver", "team").order_by("pk")))

    @extend_schema(responses={204: None})
    def post(self, request: Request, **route: str) -> Response:
        """Sets one driver's or team's figures for the two years before. With none given, it clears them."""
        body = self.read()
        driver, team = body.pop("driver", None), body.pop("team", None)
        set_openings(self.season, {driver or team: Opening(**body)}, actor=self.actor)
        return Response(status=204)


class Adjustments(LeagueView):
    topic = "Results"
    serializer_class = AdjustmentSerializer
    queryset = listing(Adjustment)
    filterset_class = SubjectFilter

    @extend_schema(responses=AdjustmentSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(self.season.adjustments.select_related("driver", "team", "round").order_by("pk"))

    def post(self, request: Request, **route: str) -> Response:
        body = self.read()
        number = body.pop("round", {}).get("number")
        after = self.season.rounds.filter(number=number).first()
        if number and after is None:
            raise IllegalError(
                Message(
                    "season.no_such_round", "{season} has no round {round}.", season=self.season.name, round=number
                ),
                "after_round",
            )
        return self.show(adjustments.adjust(self.season, after=after, actor=self.actor, **body), status=201)


class OneAdjustment(LeagueView):
    topic = "Results"
    serializer_class = AdjustmentSerializer

    def delete(self, request: Request, **route: str) -> Response:
        adjustments.remove_adjustment(self.one_of(self.season.adjustments.all()), actor=self.actor)
        return Response(status=204)


class Votes(LeagueView):
    topic = "Seasons"
    serializer_class = TallySerializer

    @extend_schema(responses=TallySerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(
            [
                {
                    "rule": rule,
                    "in_force": tally.in_force,
                    "ayes": tally.ayes,
                    "noes": tally.noes,
                    "show_of_hands": tally.show_of_hands and tally.show_of_hands.ayes,
                }
                for rule, tally in tallies(self.season).items()
            ]
        )

    @extend_schema(request=VoteSerializer, responses={204: None})
    def post(self, request: Request, **route: str) -> Response:
        body = self.read(VoteSerializer)
        if driver := body.get("driver"):
            votes.cast_vote(self.season, body["rule"], driver, bool(body["ayes"]), actor=self.actor)
        else:
            votes.record_show_of_hands(self.season, body["rule"], body["ayes"], actor=self.actor)
        return Response(status=204)
