"""The routes of jobs and of what they produce, one module a topic."""

from django.urls import URLResolver, include, path

MODULES: list[str] = [
    # one dotted path a line
    "races.api.imports",
    "races.api.jobs",
    "races.imports.urls",
    "races.api.simulations",
    "races.api.tracks",
    "races.jobs.urls",
    "races.lab.urls",
    "races.publishing.urls",
    "races.api.live",
    "races.api.notices",
    "races.notices.urls",
    "races.live.urls",
    "races.replays.urls",
    "races.simulation.urls",
    "races.tracks.urls",
    "races.title.urls",
    "races.api.title",
]

urlpatterns: list[URLResolver] = [path("", include(module)) for module in MODULES]
