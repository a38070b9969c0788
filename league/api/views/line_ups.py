"""Before a race: who is here, at which table, and the grid."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.serializers.line_ups import (
    GridChangeSerializer,
    GridSerializer,
    LineUpSerializer,
    MoveSerializer,
    SeatingSerializer,
    StandInSerializer,
)
from league.api.serializers.sheets import SheetSerializer
from league.models import Race
from league.selectors.grids import CRASHED, VOID, Timed, grid_of
from league.selectors.sheets import race_sheet
from league.services import grids, line_ups
from league.services.changes import change
from league.services.seating import move_to_table, seat_round
from rules.championship.terms import Session
from rules.cockpit.qualifying import Lap


class BeforeTheRace(LeagueView):
    topic = "Race night"

    def show_sheet(self) -> Response:
        return self.show(race_sheet(self.season, self.round.number), SheetSerializer)


class LineUp(BeforeTheRace):
    serializer_class = LineUpSerializer

    @extend_schema(responses=SheetSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Says who is here. Anyone left out stays as expected."""
        answers = {each["driver"]: each["coming"] for each in self.read()["drivers"]}
        line_ups.set_line_up(self.round, answers, actor=self.actor)
        return self.show_sheet()


class StandIns(BeforeTheRace):
    serializer_class = StandInSerializer

    @extend_schema(responses=SheetSerializer)
    def post(self, request: Request, **route: str) -> Response:
        line_ups.stand_in(self.round, actor=self.actor, **self.read())
        return self.show_sheet()


class Seating(BeforeTheRace):
    serializer_class = SeatingSerializer

    @extend_schema(responses=SheetSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Seats all who are coming at tables of even size."""
        seat_round(self.round, actor=self.actor, **self.read())
        return self.show_sheet()


class Seats(BeforeTheRace):
    serializer_class = MoveSerializer

    @extend_schema(responses=SheetSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Moves a driver to this table, or seats a latecomer at it."""
        move_to_table(self.race, actor=self.actor, **self.read())
        return self.show_sheet()


class Grid(BeforeTheRace):
    serializer_class = GridSerializer

    def get(self, request: Request, **route: str) -> Response:
        return self.show(grid_of(self.race))

    @extend_schema(request=GridChangeSerializer)
    def post(self, request: Request, **route: str) -> Response:
        """Takes times, dice from the table, or the slots themselves."""
        body, race, actor = self.read(GridChangeSerializer), self.race, self.actor
        with change(self.season, actor):
            if "times" in body:
                grids.record_times(race, {each["driver"]: _timed(race, each) for each in body["times"]}, actor=actor)
            for name, service in (("rolls", grids.type_grid_rolls), ("slots", grids.set_grid)):
                if name in body:
                    service(race, {each["driver"]: each["value"] for each in body[name]}, actor=actor)
            if body["roll"]:
                grids.roll_grid(race, actor=actor)
        return self.show(grid_of(race))

    def delete(self, request: Request, **route: str) -> Response:
        grids.clear_grid(self.race, actor=self.actor)
        return Response(status=204)


def _timed(race: Race, time: dict[str, Any]) -> Timed:
    """The lap as told. One with an accident roll stays an accident, unless the request says that it was none."""
    rolled = race.accidents.filter(driver=time["driver"], session=Session.QUALIFYING)
    if time.get("accident", rolled.exists()):
        return CRASHED
    if time.get("void"):
        return VOID
    return [Lap(**counts) for counts in time["laps"]] if time.get("laps") else time.get("score")
