from django.urls import path

from races.tracks import views

_SEASON = "leagues/<slug:league>/<slug:season>/"

urlpatterns = [
    path(f"{_SEASON}tracks/", views.track_list, name="tracks"),
    path(f"{_SEASON}tracks/new/", views.edit_track, name="new-track"),
    path(f"{_SEASON}tracks/own-<int:pk>/edit/", views.edit_track, name="edit-track"),
    path(f"{_SEASON}tracks/own-<int:pk>/remove/", views.remove_track, name="remove-track"),
    path(f"{_SEASON}tracks/<slug:slug>/", views.track, name="track"),
    path(f"{_SEASON}figures/", views.figures, name="figures"),
]
