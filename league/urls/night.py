from django.urls import URLPattern, URLResolver, include, path

from league.views import rounds
from league.views.night import accidents, answers, corrections, grids, line_ups, overview, players, results, spends
from rules.championship.terms import PointKind

_TABLE = [
    path("pits/", grids.pits, name="race-pits"),
    path("team-points/", spends.points, {"kind": PointKind.TEAM}, name="race-team-points"),
    path("grid/", grids.grid, name="race-grid"),
    path("driver-points/", spends.points, {"kind": PointKind.DRIVER}, name="race-driver-points"),
    path("result/", results.result, name="race-result"),
    path("draft/", results.draft, name="race-draft"),
    path("restart/", results.restart, name="race-restart"),
    path("accidents/<slug:session>/<int:pk>/", accidents.accident, name="race-accident"),
    path("corrections/", corrections.corrections, name="race-corrections"),
]
_ROUND: list[URLPattern | URLResolver] = [
    path("night/", rounds.race_night, name="race-night"),
    path("mine/", players.my_race, name="my-race"),
    path("answer/", answers.answer, name="answer"),
    path("overflow/", answers.overflow, name="overflow"),
    path("line-up/", line_ups.line_up, name="line-up"),
    path("seating/", line_ups.seating, name="seating"),
    path("adjustments/", corrections.adjustments, name="adjustments"),
    path("tables/<int:table>/", include(_TABLE)),
]
_SEASON: list[URLPattern | URLResolver] = [
    path("night/", overview.next_race_night, name="next-race-night"),
    path("new-driver/<int:pk>/", players.new_driver, name="new-driver"),
    path("rounds/<int:number>/", include(_ROUND)),
]

urlpatterns = [path("leagues/<slug:league>/<slug:season>/", include(_SEASON))]
