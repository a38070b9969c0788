from django.urls import path

from config.transfer import views

urlpatterns = [
    path("leagues/<slug:league>/-/league.zip", views.download_league, name="download-league"),
    path("load-league/", views.load_league, name="load-league"),
]
