"""The record's routes, one module a topic."""

from django.urls import URLResolver, include, path

MODULES: list[str] = [
    "league.urls.accounts",
    "league.urls.setup",
    "league.urls.night",
    # one dotted path a line
    "league.urls.sharing",
    "league.urls.club_life",
    "league.urls.public",
    "league.api.urls",
    "league.urls.exports",
]

urlpatterns: list[URLResolver] = [path("", include(module)) for module in MODULES]
