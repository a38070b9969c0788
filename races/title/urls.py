from django.urls import path

from races.title import views

TITLE = "leagues/<slug:league>/<slug:season>/title/"

urlpatterns = [
    path(TITLE, views.title_race, name="title-race"),
    path(TITLE + "summary/", views.summary, name="title-summary"),
    path(TITLE + "what-if/", views.what_if_page, name="what-if"),
]
