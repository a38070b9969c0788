from django.urls import path

from league.exports import views

SEASON = "leagues/<slug:league>/<slug:season>/"

urlpatterns = [
    path(f"{SEASON}export.<slug:extension>", views.download, name="export"),
    path(f"{SEASON}tables/<slug:name>.csv", views.table_csv, name="table-csv"),
]
