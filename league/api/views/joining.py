"""The club's link, the requests to join, and the answers to a round."""

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.serializers.joining import (
    ApprovalSerializer,
    ApprovedSerializer,
    ClubLinkSerializer,
    DriverAnswerSerializer,
    JoinRequestSerializer,
    OverflowSerializer,
    ReminderSerializer,
    RoundAnswersSerializer,
)
from league.models import Access
from league.selectors.answers import round_answers
from league.selectors.joining import waiting_requests
from league.services import approvals, joining, line_ups
from league.services.overflow import settle_overflow
from league.views.club_links import club_link_url, reminder_text


class _ForOrganisers(LeagueView):
    reading = Access.ORGANISER
    follows_the_record = False


class ClubLink(_ForOrganisers):
    serializer_class = ClubLinkSerializer

    def get(self, request: Request, **route: str) -> Response:
        return self.show({"url": club_link_url(request, self.league)})

    @extend_schema(request=None)
    def put(self, request: Request, **route: str) -> Response:
        """Makes the link by which people ask to join, unless there is one."""
        joining.open_club_link(self.league)
        return self.get(request)

    def delete(self, request: Request, **route: str) -> Response:
        joining.withdraw_club_link(self.league)
        return Response(status=204)


class JoinRequests(_ForOrganisers):
    serializer_class = JoinRequestSerializer

    @extend_schema(operation_id="join_requests_list", responses=JoinRequestSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Those that are waiting, oldest first."""
        return self.show_page(list(waiting_requests(self.league)))


class OneJoinRequest(_ForOrganisers):
    serializer_class = ApprovalSerializer

    @extend_schema(responses=ApprovedSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Approves it."""
        warning = approvals.approve(self.one_of(waiting_requests(self.league)), actor=self.actor, **self.read())
        return self.show({"warning": warning}, ApprovedSerializer)

    def delete(self, request: Request, **route: str) -> Response:
        """Declines it."""
        approvals.decline(self.one_of(waiting_requests(self.league)))
        return Response(status=204)


class Answers(LeagueView):
    topic = "Race night"
    serializer_class = RoundAnswersSerializer
    writing = Access.PLAYER

    def get(self, request: Request, **route: str) -> Response:
        return self.show(round_answers(self.round))

    @extend_schema(request=DriverAnswerSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """A player answers for their own drivers, and an organiser for any."""
        body = self.read(DriverAnswerSerializer)
        driver = body["driver"]
        if self.access < Access.ORGANISER and not (driver.player and driver.player.user == self.actor):
            raise exceptions.PermissionDenied(gettext("That driver is not yours."))
        line_ups.set_attendance(self.round, {driver: body["answer"].coming}, actor=self.actor)
        return self.get(request)


class Reminder(_ForOrganisers):
    topic = "Race night"
    serializer_class = ReminderSerializer

    def get(self, request: Request, **route: str) -> Response:
        """A text for the chat that names the silent."""
        return self.show({"text": reminder_text(request, round_answers(self.round))})


class Overflow(LeagueView):
    topic = "Race night"
    serializer_class = OverflowSerializer

    @extend_schema(responses=RoundAnswersSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Makes room for all at more tables, or opens or ends a waiting list."""
        settle_overflow(self.round, self.read()["choice"], actor=self.actor)
        return self.show(round_answers(self.round), RoundAnswersSerializer)
