"""One race: its result, penalties, spends, accidents and pit rolls."""

from collections.abc import Iterable
from dataclasses import replace

import django_filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView, listing
from league.api.serializers.races import (
    AccidentChangeSerializer,
    AccidentSerializer,
    PenaltySerializer,
    PitRollsSerializer,
    RaceSerializer,
    RestartSerializer,
    SeasonResultSerializer,
    SpendSerializer,
    VersionSerializer,
)
from league.api.serializers.sheets import SheetSerializer
from league.api.views.field import SubjectFilter
from league.api.views.line_ups import BeforeTheRace
from league.models import Result, Round
from league.selectors.accidents import lacks_new_grid, new_grid
from league.selectors.facts import season_record
from league.selectors.results import Classification, classifications, result_version
from league.selectors.sheets import sheet_of
from league.services import accidents, calendar, dice, restarts, results, spends
from league.services.changes import change
from league.services.checks import check_open
from league.services.proposals import fill_in, proposed_result
from rules.championship.scoring import Score, score_round
from rules.championship.terms import PointKind, Status


def _scored(result: Result, score: Score) -> Result:
    vars(result).update(classified=score.place, points=score.points)
    return result


def _described(classification: Classification) -> dict[str, object]:
    race = classification.race
    return vars(race) | {
        "state": race.state,
        "stopped": race.stopped,
        "restarts": race.restarts,
        "version": result_version(race),
        "cars": [_scored(line.result, line.score) for line in classification.lines],
        "spends": classification.spends,
        "accidents": classification.accidents,
    }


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
        facts = season_record(self.season).facts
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


class TableList(_Race):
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
    query_serializer = VersionSerializer

    def get(self, request: Request, **route: str) -> Response:
        return self.show_race()

    def put(self, request: Request, **route: str) -> Response:
        """Enters or corrects the result.

        A car with no `team_id` keeps the team that it has in this result, or else races for the team of its entry.
        Stand-ins come from the line-up unless sent, and so does the grid if no car has a `grid`.
        """
        body = self.read()
        with change(self.season, self.actor):
            check_open(self.race)
            cars = fill_in(self.race, sheet_of(self.race)[0], body.pop("cars"))
            results.record_result(self.race, cars, actor=self.actor, version=body.pop("version"))
            results.report_ending(self.race, actor=self.actor, **body)
        return self.show_race()

    @extend_schema(parameters=[VersionSerializer])
    def delete(self, request: Request, **route: str) -> Response:
        """Clears the result, if it is still the one of that `version`. A table other than the first goes altogether."""
        version = self.query()["version"] or self.read(VersionSerializer)["version"]
        with change(self.season, self.actor):
            results.clear_result(self.race, actor=self.actor, version=version)
            if self.race.table > 1:
                calendar.remove_table(self.race, actor=self.actor)
        return Response(status=204)


class Penalties(_Race):
    @extend_schema(request=PenaltySerializer, responses=RaceSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Sets a driver's penalty. With no places and no disqualification, it lifts it."""
        body = self.read(PenaltySerializer)
        with change(self.season, self.actor):
            results.check_version(self.race, body.pop("version", None))
            results.penalise(self.race, actor=self.actor, **body)
        return self.show_race()


class Restart(LeagueView):
    topic = "Race night"
    serializer_class = RestartSerializer

    def get(self, request: Request, **route: str) -> Response:
        """Whether a serious accident on lap 1 awaits its new grid, and the latest new grid."""
        grid = [{"slot": slot, "driver": driver} for slot, driver in new_grid(self.race)]
        return self.show({"due": lacks_new_grid(self.race), "restarts": self.race.restarts, "grid": grid})

    def post(self, request: Request, **route: str) -> Response:
        """Sets the new grid: each running car's `place` on the track, and any other car that is out."""
        body = self.read()
        with change(self.season, self.actor):
            check_open(self.race)
            sheet = sheet_of(self.race)[0]
            told = {car["driver"] for car in body["cars"]}
            others = [replace(car, place=None) for car in proposed_result(self.race, sheet) if car.driver not in told]
            cars = [*fill_in(self.race, sheet, body["cars"]), *others]
            restarts.restart(self.race, cars, actor=self.actor, version=body["version"])
        return self.get(request)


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
        """Records an accident roll. A serious one closes up the grid, or stops or restarts the race."""
        body = self.read()
        rolls = body.pop("first_roll", None), body.pop("second_roll", None)
        body["roll_the_rest"] = body.pop("roll") or not any(rolls)
        return self.show(accidents.record_accident(self.race, rolls=rolls, actor=self.actor, **body), status=201)


class OneAccident(LeagueView):
    topic = "Race night"
    serializer_class = AccidentSerializer

    @extend_schema(request=AccidentChangeSerializer)
    def patch(self, request: Request, **route: str) -> Response:
        """Corrects the lap, or how a career ended. The dice stay."""
        accident, body = self.one_of(self.race.accidents.all()), self.read(AccidentChangeSerializer)
        with change(self.season, self.actor):
            if "first_lap" in body:
                accidents.set_first_lap(accident, body["first_lap"], actor=self.actor)
            if "fate" in body:
                accidents.set_fate(accident, body["fate"], actor=self.actor)
        return self.show(accident)

    def delete(self, request: Request, **route: str) -> Response:
        """Takes back the roll, with the new grid or the successor that followed from it."""
        accidents.remove_accident(self.one_of(self.race.accidents.all()), actor=self.actor)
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
