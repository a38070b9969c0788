"""Careers and records, across a league's seasons."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.serializers.careers import CareerSerializer, RecordBookSerializer, RivalSerializer
from league.display.accounts import statements
from league.models import Driver, Team
from league.selectors import careers, records
from rules.championship.careers import head_to_head


class Career(LeagueView):
    topic = "Careers"
    serializer_class = CareerSerializer
    query_serializer = RivalSerializer
    kind = "drivers"

    @extend_schema(parameters=[RivalSerializer])
    def get(self, request: Request, **route: str) -> Response:
        everyone = careers.Careers(self.league)
        peers: dict[int, careers.Career] = getattr(everyone, self.kind)
        career, rival = peers.get(self.kwargs["id"]), self.query().get("vs")
        if career is None or rival not in (None, *peers):
            raise Http404
        who = career.who
        accounts = statements(everyone, [who] if isinstance(who, Driver | Team) else [])
        return self.show(
            {
                "career": career,
                "retirements_by_cause": {str(cause): count for cause, count in everyone.retirements(career)},
                "account": [line for statement in accounts for line in statement.lines],
                "account_season": accounts[0].season.slug if accounts else None,
                "head_to_head": head_to_head(career.outings, peers[rival].outings) if rival else None,
            }
        )


class Records(LeagueView):
    topic = "Careers"
    serializer_class = RecordBookSerializer

    def get(self, request: Request, **route: str) -> Response:
        """The roll of champions, the records and the memorial."""
        return self.show(records.record_book(self.league))
