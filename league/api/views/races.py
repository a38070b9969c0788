"""One race: its result, penalties, spends, accidents and pit rolls."""

from collections.abc import Iterable
from typing import Any

import django_filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView, listing
from league.api.serializers.races import (
    AccidentSerializer,
    PenaltySerializer,
    PitRollsSerializer,
    RaceSerializer,
    SeasonResultSerializer,
    SpendSerializer,
)
from league.api.serializers.sheets import SheetSerializer
from league.api.views.field import SubjectFilter
from league.api.views.line_ups import BeforeTheRace
from league.models import Race, Result, Round
from league.selectors.facts import table_record
from league.selectors.results import Classification, classifications, result_version
from league.services import calendar, dice, race_control, results, spends
from league.services.changes import change
from league.services.results import Finish
from rules.championship.scoring import Score, score_round
from rules.championship.terms import NON_STARTERS, PointKind, Status


def _scored(result: Result, score: Score) -> Result:
    vars(result).update(classified=score.place, points=score.points)
    return result


def _described(classification: Classification) -> dict[str, object]:
    race = classification.race
    return vars(race) | {
        "version": result_version(race),
        "cars": [_scored(line.result, line.score) for line in classification.lines],
        "spends": classification.spends,
        "accidents": classification.accidents,
    }


def _finishes(race: Race, cars: list[dict[str, Any]]) -> list[Finish]:
    """With what a request leaves out taken from the record."""
    seats = {seat.driver: seat for seat in race.seats.select_related("driver", "stands_in_for")}
    teams = {entry.driver_id: entry.team for entry in race.round.season.entries.select_related("team")}
    raced = race.results.exclude(team=None).select_related("team")
    teams |= {result.stands_in_for_id or result.driver_id: result.team for result in raced}
    starters = {car["driver"] for car in cars if car.get("status") not in NON_STARTERS}
    has_grid = any("grid" in car for car in cars)
    for car in cars:
        seat = seats.get(car["driver"])
        if seat and not has_grid:
            car["grid"] = seat.grid
        if seat and seat.stands_in_for not in starters:
            car.setdefault("stands_in_for", seat.stands_in_for)
        car.setdefault("team", teams.get((car.get("stands_in_for") or car["driver"]).pk))
    return [Finish(**car) for car in cars]


class ResultFilter(SubjectFilter):
    round = django_filters.NumberFilter("round__number", decimal_places=0, max_digits=4)
    status = django_filters.ChoiceFilter(choices=Status.choices())


class SeasonResults(LeagueView):
    topic = "Results"
    serializer_class = SeasonResultSerializer
    queryset = listing(Result)
    filterset_class = ResultFilter

    @extend_schema(responses=SeasonResultSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """Every car of every race that counts."""
        rows = Result.objects.filter(round__season=self.season).exclude(round__state=Round.State.CANCELLED)
        rows = rows.select_related("round", "race", "driver", "team").order_by("round__number", "race__table", "pk")
        page: Iterable[Result] = self.paginate_queryset(self.filter_queryset(rows)) or []
        facts = table_record(self.season).facts
        scores = {(each.number, score.car.driver): score for each in facts.rounds for score in score_round(facts, each)}
        keyed = ((result, scores.get((result.round.number, result.driver_id))) for result in page)
        scored = [_scored(result, score) for result, score in keyed if score]
        return self.get_paginated_response(self.get_serializer(scored, many=True).data)


class _Race(LeagueView):
    topic = "Results"
    serializer_class = RaceSerializer

    def show_race(self, status: int = 200) -> Response:
        ours = next(each for each in classifications(self.round) if each.race == self.race)
        return self.show(_described(ours), RaceSerializer, status)


class Tables(_Race):
    @extend_schema(operation_id="tables_list", responses=RaceSerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        """The round's race at each table."""
        return self.show_page([_described(each) for each in classifications(self.round)])

    @extend_schema(request=None, responses={201: RaceSerializer})
    def post(self, request: Request, **route: str) -> Response:
        """Adds a table."""
        last = max(self.round.races.values_list("table", flat=True))
        self.race = calendar.table_of(self.round, last + 1, actor=self.actor)
        return self.show_race(201)


class OneTable(_Race):
    def get(self, request: Request, **route: str) -> Response:
        return self.show_race()

    def put(self, request: Request, **route: str) -> Response:
        """Enters or corrects the result.

        A car with no `team_id` keeps the team that it has in this result, or else races for the team of its entry.
        Stand-ins come from the line-up unless sent, and so does the grid if no car has a `grid`.
        """
        body = self.read()
        with change(self.season, self.actor):
            race_control.save_result(self.race, _finishes(self.race, body.pop("cars")), actor=self.actor, **body)
        return self.show_race()

    def delete(self, request: Request, **route: str) -> Response:
        """Clears the result. A table other than the first goes altogether."""
        with change(self.season, self.actor):
            results.clear_result(self.race, actor=self.actor)
            if self.race.table > 1:
                calendar.remove_table(self.race, actor=self.actor)
        return Response(status=204)


class Penalties(_Race):
    @extend_schema(request=PenaltySerializer, responses=RaceSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Sets a driver's penalty. With no places and no disqualification, it lifts it."""
        results.penalise(self.race, actor=self.actor, **self.read(PenaltySerializer))
        return self.show_race()


class Spends(LeagueView):
    topic = "Race night"
    serializer_class = SpendSerializer

    def post(self, request: Request, **route: str) -> Response:
        """Spends a Driver Point, or gives a Team Point to a driver's car."""
        return self.show(spends.spend_point(self.race, actor=self.actor, **self.read()), status=201)


class OneSpend(LeagueView):
    topic = "Race night"
    serializer_class = SpendSerializer

    def delete(self, request: Request, **route: str) -> Response:
        spend = self.one_of(self.race.spends.all())
        spends.take_back_point(self.race, spend.driver, PointKind(spend.kind), number=spend.number, actor=self.actor)
        return Response(status=204)


class Accidents(LeagueView):
    topic = "Race night"
    serializer_class = AccidentSerializer

    def post(self, request: Request, **route: str) -> Response:
        """Records an accident roll. A serious one closes up the grid, or marks the result as stopped or restarted."""
        body = self.read()
        first, second = body.pop("first_roll", None), body.pop("second_roll", None)
        rolls = (first, second) if first else None
        return self.show(race_control.roll_accident(self.race, rolls=rolls, actor=self.actor, **body), status=201)


class OneAccident(LeagueView):
    topic = "Race night"
    serializer_class = AccidentSerializer

    def delete(self, request: Request, **route: str) -> Response:
        race_control.take_back_accident(self.one_of(self.race.accidents.all()), actor=self.actor)
        return Response(status=204)


class PitRolls(BeforeTheRace):
    serializer_class = PitRollsSerializer

    @extend_schema(responses=SheetSerializer)
    def post(self, request: Request, **route: str) -> Response:
        body = self.read()
        if "rolls" in body:
            dice.type_pit_rolls(self.race, {roll["team"]: roll["value"] for roll in body["rolls"]}, actor=self.actor)
        else:
            dice.roll_pits(self.race, actor=self.actor)
        return self.show_sheet()

    def delete(self, request: Request, **route: str) -> Response:
        dice.clear_pit_rolls(self.race, actor=self.actor)
        return Response(status=204)
