"""Online races. The driving page uses these routes too."""

from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from league.access import check_access
from league.api.base import LeagueView
from league.api.routes import SEASON
from league.api.serializers.fields import Body
from league.models import Access
from league.names import MAX_NAME
from league.wording import api_words
from races.api.polling import RecentReaders
from races.jobs.results import worded
from races.live import controls, opening
from races.live.finishing import record_online_result
from races.live.playing import make_move
from races.live.selectors import is_own_seat, live_races, may_move, seats_of
from races.models import LiveRace, LiveSeat, LiveState
from races.models.live import LONGEST_CLOCK, SHORTEST_CLOCK
from rules.errors import IllegalError
from rules.messages import Message

MOST_EVENTS = 300
_BIG = 2**31 - 1
_Serializer = serializers.Serializer[Any]
_readers = RecentReaders()


class OpenLiveRaceSerializer(Body):
    round = serializers.IntegerField(min_value=1, max_value=10_000, required=False, help_text="For an organiser.")
    table = serializers.IntegerField(
        min_value=1, max_value=10_000, required=False, help_text="Without it, every table."
    )
    track = serializers.CharField(max_length=MAX_NAME, required=False, help_text="For a practice, by any member.")
    laps = serializers.IntegerField(min_value=1, max_value=opening.MOST_PRACTICE_LAPS, required=False)
    time_trials = serializers.BooleanField(required=False)
    people = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=_BIG),
        max_length=1000,
        help_text="The ids of the drivers that people drive. Bots drive the rest.",
    )
    seconds_per_move = serializers.IntegerField(
        min_value=SHORTEST_CLOCK, max_value=LONGEST_CLOCK, default=None, allow_null=True
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs.keys() & {"round", "table"}) == bool(
            attrs.keys() & {"track", "laps", "time_trials"}
        ) or not attrs.keys() & {"round", "track"}:
            raise serializers.ValidationError(
                gettext("Give either a round and perhaps its table, or a track and perhaps its laps.")
            )
        return attrs


class LiveMoveSerializer(Body):
    step = serializers.IntegerField(min_value=0, help_text="The race's `step` when the question was read.")
    answer = serializers.JSONField(help_text="The `answer` of one of the turn's options.")


class StateSerializer(Body):
    state = serializers.ChoiceField([LiveState.RUNNING.value, LiveState.PAUSED.value, LiveState.ABANDONED.value])


class WheelSerializer(Body):
    wheel = serializers.ChoiceField([wheel.value for wheel in controls.Wheel])


class SinceSerializer(_Serializer):
    since = serializers.IntegerField(
        min_value=0, max_value=_BIG, default=None, help_text="List the `events` from this step."
    )
    seen = serializers.IntegerField(min_value=0, default=None, help_text="Answer 204 while `version` is still this.")


class OptionSerializer(_Serializer):
    answer = serializers.JSONField()
    label = serializers.CharField()  # type: ignore[assignment]
    detail = serializers.CharField(allow_null=True)
    risk = serializers.CharField(help_text="free, costly, or out if it ends the car's race or timed lap.")


class TurnSerializer(_Serializer):
    driver_id = serializers.IntegerField(allow_null=True)
    kind = serializers.CharField()
    title = serializers.CharField()
    options = OptionSerializer(many=True, help_text="Every legal answer, but for `design`, which lists three.")
    may_move = serializers.BooleanField(help_text="Whether the caller may answer.")
    seconds_left = serializers.FloatField(allow_null=True)


class LiveRaceSummarySerializer(_Serializer):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(LiveState.values)
    round = serializers.IntegerField(source="race.round.number", default=None, allow_null=True)
    table = serializers.IntegerField(source="race.table", default=None, allow_null=True)
    track = serializers.CharField()
    seconds_per_move = serializers.IntegerField(allow_null=True)
    step = serializers.IntegerField(help_text="How many rolls and decisions have been played.")
    version = serializers.IntegerField()
    page = serializers.CharField(source="get_absolute_url")


class LiveRaceSerializer(LiveRaceSummarySerializer):
    """Describes the answer, whose larger parts are stored ready-made."""

    turn = TurnSerializer(allow_null=True, help_text="Null while no person is awaited.")
    seats = serializers.ListField(child=serializers.DictField())
    scene = serializers.DictField(allow_null=True, help_text="The cars, leader first, with the weather and the debris.")
    events = serializers.ListField(child=serializers.DictField(), help_text="Moves, dice and commentary.")
    trouble = serializers.CharField(allow_null=True)


class _Live(LeagueView):
    topic = "Online races"
    serializer_class: type[_Serializer] = LiveRaceSerializer
    writing = Access.PLAYER
    follows_the_record = False

    @property
    def member(self) -> User:
        assert self.actor is not None
        return self.actor

    def whole_race(self) -> LiveRace:
        live: LiveRace = self.one_of(self.season.live_races.select_related("race__round"))
        return live

    def show_race(self, live: LiveRace, since: int | None = None, status: int = 200) -> Response:
        say = cache(api_words)  # every car has the same labels
        seats, shown = seats_of(live), worded(live.shown, say)
        events = live.steps.filter(index__gte=since or 0, index__lt=live.step, shown__isnull=False).order_by("-index")
        return Response(
            {
                **LiveRaceSummarySerializer(live).data,
                "turn": self._turn(live, seats, shown.get("turn")),
                "seats": [self._seat(seat) for seat in seats],
                "scene": shown.get("scene"),
                "events": []
                if since is None
                else worded(list(events.values_list("shown", flat=True)[:MOST_EVENTS])[::-1], say),
                "trouble": live.trouble and api_words(live.trouble),
            },
            status,
        )

    def _turn(self, live: LiveRace, seats: list[LiveSeat], asked: dict[str, object] | None) -> dict[str, object] | None:
        if live.state != LiveState.RUNNING or live.awaited is None or asked is None:
            return None
        seat = seats[live.awaited]
        left = live.due_at and max(0, (live.due_at - timezone.now()).total_seconds())
        allowed = may_move(self.actor, self.access, seat)
        return {"driver_id": seat.driver_id, "car": seat.car, "may_move": allowed, "seconds_left": left, **asked}

    def _seat(self, seat: LiveSeat) -> dict[str, object]:
        return {
            "car": seat.car,
            "driver_id": seat.driver_id,
            "name": seat.name,
            "person": seat.is_person,
            "bot_driving": seat.has_bot,
            "yours": self.access >= Access.PLAYER and is_own_seat(self.actor, seat),
        }


class LiveRaces(_Live):
    serializer_class = LiveRaceSummarySerializer

    @extend_schema(operation_id="leagues_seasons_live_races_list", responses=LiveRaceSummarySerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(list(live_races(self.season)))

    @extend_schema(request=OpenLiveRaceSerializer, responses={201: LiveRaceSerializer})
    def post(self, request: Request, **route: str) -> Response:
        """Opens a round or starts a practice. Of a round's several tables, it answers with the first."""
        body = dict(self.read(OpenLiveRaceSerializer))
        ids = set(body.pop("people"))
        people = dict.fromkeys(self.league.drivers.filter(pk__in=ids).select_related("player"))
        if len(people) < len(ids):
            raise IllegalError(
                Message("live.no_such_driver", "Some of those are not drivers of this league."), "people"
            )
        if "track" in body:
            live = opening.open_practice(self.season, body.pop("track"), people, actor=self.member, **body)
        else:
            check_access(self.league, self.access, Access.ORGANISER)
            live = opening.open_round(self.season, body.pop("round"), people, actor=self.member, **body)[0]
        return self.show_race(live, status=201)


class OneLiveRace(_Live):
    query_serializer = SinceSerializer

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "GET" or "seen" not in request.GET:
            return super().dispatch(request, *args, **kwargs)
        if request in _readers:
            versions = LiveRace.objects.filter(pk=kwargs["id"]).values_list("version", flat=True)
            if request.GET["seen"] in map(str, versions):
                return HttpResponse(status=204)
        response = super().dispatch(request, *args, **kwargs)
        if response.status_code < 400:
            _readers.add(request)
        else:
            _readers.discard(request)
        return response

    def get_throttles(self) -> list[BaseThrottle]:
        """A room of spectators behind one address asks every second, and is mostly told that nothing has changed."""
        return [] if self.request.method == "GET" and "seen" in self.request.query_params else super().get_throttles()

    @extend_schema(parameters=[SinceSerializer], responses={200: LiveRaceSerializer, 204: None})
    def get(self, request: Request, **route: str) -> Response:
        asked, live = self.query(), self.whole_race()
        return Response(status=204) if asked["seen"] == live.version else self.show_race(live, asked["since"])

    @extend_schema(request=StateSerializer)
    def patch(self, request: Request, **route: str) -> Response:
        """Pauses, resumes or abandons it. For an organiser, or whoever started a practice."""
        live = self.whole_race()
        controls.set_state(live, LiveState(self.read(StateSerializer)["state"]), actor=self.member, access=self.access)
        return self.show_race(live)


class Moves(_Live):
    @extend_schema(request=LiveMoveSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Answers the turn. A stale step is a 409, an illegal answer a 400, and another's seat a 403."""
        live, body = self.whole_race(), self.read(LiveMoveSerializer)
        make_move(live, body["step"], body["answer"], actor=self.member, access=self.access)
        return self.show_race(live, body["step"])


class OneSeat(_Live):
    @extend_schema(request=WheelSerializer)
    def put(self, request: Request, **route: str) -> Response:
        """Hands a person's car to a bot, or takes it back."""
        live = self.whole_race()
        seat = get_object_or_404(live.seats, car=route["car"])
        wheel = controls.Wheel(self.read(WheelSerializer)["wheel"])
        controls.give_wheel(live, seat, wheel, actor=self.member, access=self.access)
        return self.show_race(live)


class LiveResult(_Live):
    writing = Access.ORGANISER

    @extend_schema(request=None)
    def post(self, request: Request, **route: str) -> Response:
        """Records a finished race's result, where that was refused at the flag or has been cleared since."""
        live = self.whole_race()
        record_online_result(live, actor=self.actor)
        return self.show_race(live)


_RACE = f"{SEASON}live-races/<int:id>/"
urlpatterns = [
    path(f"{SEASON}live-races/", LiveRaces.as_view()),
    path(_RACE, OneLiveRace.as_view(), name="api-live-race"),
    path(f"{_RACE}moves/", Moves.as_view()),
    path(f"{_RACE}seats/<int:car>/", OneSeat.as_view()),
    path(f"{_RACE}result/", LiveResult.as_view()),
]
