"""A round's picture and report, and their API."""

from django.urls import path

from league.api.routes import ROUND
from league.api.views.sharing import RoundReport, RoundShare
from league.views import pictures, sharing

_ROUND = "leagues/<slug:league>/<slug:season>/rounds/<int:number>/"

urlpatterns = [
    path(f"{_ROUND}podium.png", pictures.podium, name="round-picture"),
    path(f"{_ROUND}report/", sharing.report, name="round-report"),
    path(f"{ROUND}share/", RoundShare.as_view()),
    path(f"{ROUND}report/", RoundReport.as_view()),
]
