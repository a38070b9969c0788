from django.urls import path

from races.replays import views

_REPLAY = "leagues/<slug:league>/<slug:season>/rounds/<int:number>/tables/<int:table>/replay/"
_EXHIBITION = "leagues/<slug:league>/<slug:season>/exhibitions/<int:pk>/"

urlpatterns = [
    path(_REPLAY, views.replay, name="replay"),
    path(f"{_REPLAY}race.json", views.replay, {"download": True}, name="saved-race"),
    path(_EXHIBITION, views.exhibition, name="exhibition"),
    path(f"{_EXHIBITION}race.json", views.exhibition, {"download": True}, name="saved-exhibition"),
]
