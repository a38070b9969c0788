"""A round's ready text and its report."""

from typing import Any

from django.urls import reverse
from django.utils import translation
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.serializers.fields import Body, Words
from league.display import round_news
from league.models.seasons import MAX_REPORT
from league.selectors.results import classifications
from league.services.reports import report_version, write_report


class ShareSerializer(serializers.Serializer[Any]):
    headline = Words()
    lines = serializers.ListField(child=Words(), help_text="The result, or before it the announcement.")
    picture = serializers.CharField(help_text="The address of a PNG.")


class ReportSerializer(Body):
    report = serializers.CharField(max_length=MAX_REPORT, allow_blank=True)
    version = serializers.CharField(required=False, help_text="Send it back, to be refused if the report has changed.")


class RoundShare(LeagueView):
    topic = "Races"
    serializer_class = ShareSerializer

    def get(self, request: Request, **route: str) -> Response:
        """In the league's language."""
        picture = reverse("round-picture", args=[self.league.slug, self.season.slug, self.round.number])
        lines = round_news.round_lines(self.round, classifications(self.round))
        with translation.override(self.league.language):
            return self.show(
                {
                    "headline": round_news.headline(self.round),
                    "lines": lines,
                    "picture": request.build_absolute_uri(picture),
                }
            )


class RoundReport(LeagueView):
    topic = "Races"
    serializer_class = ReportSerializer

    def get(self, request: Request, **route: str) -> Response:
        return self.show({"report": self.round.report, "version": report_version(self.round)})

    def put(self, request: Request, **route: str) -> Response:
        body = self.read()
        write_report(self.round, body["report"], actor=self.actor, version=body.get("version"))
        return self.get(request)
