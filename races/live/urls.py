from django.urls import path

from races.live import setup_views, television, views

SEASON = "leagues/<slug:league>/<slug:season>/"
RACE = f"{SEASON}online/<int:pk>/"

urlpatterns = [
    path(f"{SEASON}online/", setup_views.race_list, name="live-races"),
    path(f"{SEASON}online/drive/", setup_views.drive, name="drive"),
    path(f"{SEASON}online/practice/", setup_views.practice, name="practice"),
    path(f"{SEASON}rounds/<int:number>/online/", setup_views.open_round, name="open-online"),
    path(f"{SEASON}online/tv/", television.races_on_air, name="live-television"),
    path(RACE, views.live_race, name="live-race"),
    path(f"{RACE}replay/", views.replay, name="live-replay"),
    path(f"{RACE}replay/race.json", views.replay, {"download": True}, name="saved-live-race"),
    path(f"{RACE}record/", views.record, name="record-live-race"),
    path(f"{RACE}cars/<int:car>/successor/", views.successor, name="live-successor"),
]
