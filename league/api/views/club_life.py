"""Leaving, questions and decisions, and the table rules."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.serializers.fields import Body, PointsField, count_field, driver_id, name_field, name_of
from league.api.serializers.seasons import EntrySerializer
from league.models import Access, Entry
from league.models.questions import MAX_QUESTION
from league.models.seasons import MAX_TABLE_RULES
from league.selectors.questions import questions_of
from league.services import leaving, questions
from league.services.table_rules import table_rules_version, write_table_rules


class LeavingSerializer(Body):
    after_round = count_field(required=True, help_text="The driver's last round, or 0 for none.")
    replacement = name_field(required=False, help_text="The name of a driver, known or new, who takes the seat.")


class QuestionSerializer(Body):
    id = serializers.IntegerField(read_only=True)
    player = name_of("player")
    text = serializers.CharField(max_length=MAX_QUESTION)
    decision = serializers.CharField(read_only=True, help_text="Empty while the question is open.")
    driver = name_of("driver")
    places_dropped = serializers.IntegerField(read_only=True)
    disqualified = serializers.BooleanField(read_only=True)
    adjustment_id = serializers.IntegerField(read_only=True, allow_null=True, help_text="Of any points docked.")


class DecisionSerializer(Body):
    decision = serializers.CharField(max_length=MAX_QUESTION)
    driver_id = driver_id(optional=True)
    places = count_field()
    disqualified = serializers.BooleanField(required=False)
    points = PointsField(required=False, help_text="To dock.")


class TableRulesSerializer(Body):
    text = serializers.CharField(max_length=MAX_TABLE_RULES, allow_blank=True)
    version = serializers.CharField(required=False, help_text="Send it back, to be refused if the text has changed.")


class Leaving(LeagueView):
    """The `id` is the driver's."""

    topic = "The field"
    serializer_class = EntrySerializer

    @extend_schema(request=LeavingSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """The driver leaves after a round, and keeps the points won."""
        entry, body = self._entry(), self.read(LeavingSerializer)
        leaving.leave(entry, body["after_round"], actor=self.actor, replacement=body.get("replacement", ""))
        return self.show(entry)

    def delete(self, request: Request, **route: str) -> Response:
        """The driver is back: as an alternate, if the seat has been filled."""
        leaving.come_back(self._entry(), actor=self.actor)
        return Response(status=204)

    def _entry(self) -> Entry:
        return get_object_or_404(self.season.entries, driver=self.one_of(self.league.drivers.all()))


class Questions(LeagueView):
    topic = "Results"
    serializer_class = QuestionSerializer
    writing = Access.PLAYER

    @extend_schema(responses=QuestionSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Only members see those that are still open."""
        return self.show_page(list(questions_of(self.round, self.access)))

    def post(self, request: Request, **route: str) -> Response:
        return self.show(questions.ask(self.round, self.read()["text"], actor=self.actor), status=201)


class Decision(LeagueView):
    topic = "Results"
    serializer_class = QuestionSerializer

    @extend_schema(request=DecisionSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Publishes the decision, and applies any penalty."""
        question = self.one_of(self.round.questions.all())
        questions.decide(question, actor=self.actor, **self.read(DecisionSerializer))
        return self.show(question)


class TableRules(LeagueView):
    topic = "Seasons"
    serializer_class = TableRulesSerializer

    def get(self, request: Request, **route: str) -> Response:
        return self.show({"text": self.season.table_rules, "version": table_rules_version(self.season)})

    def put(self, request: Request, **route: str) -> Response:
        body = self.read()
        write_table_rules(self.season, body["text"], actor=self.actor, version=body.get("version"))
        return self.get(request)
