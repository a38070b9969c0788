"""Leaving, questions and the table rules, and their API."""

from django.urls import path

from league.api.routes import ROUND, SEASON
from league.api.views.club_life import Decision, Leaving, Questions, TableRules
from league.views import club_life

_SEASON = "leagues/<slug:league>/<slug:season>/"
_QUESTIONS = f"{_SEASON}rounds/<int:number>/questions/"

urlpatterns = [
    path(f"{_SEASON}leaving/<int:driver>/", club_life.driver_leaves, name="driver-leaves"),
    path(f"{_SEASON}table-rules/", club_life.table_rules, name="table-rules"),
    path(_QUESTIONS, club_life.ask, name="question-result"),
    path(f"{_QUESTIONS}<int:pk>/", club_life.decide, name="decide-question"),
    path(f"{SEASON}entries/<int:id>/leaving/", Leaving.as_view()),
    path(f"{SEASON}table-rules/", TableRules.as_view()),
    path(f"{ROUND}questions/", Questions.as_view()),
    path(f"{ROUND}questions/<int:id>/decision/", Decision.as_view()),
]
