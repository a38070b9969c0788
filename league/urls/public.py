"""The pages that anyone who may see a league can read."""

from django.urls import include, path

from league.views import careers, champions, club, home, logos, pictures, races, rounds, standings, television

_season = [
    path("", standings.standings, name="standings"),
    path("standings.png", pictures.standings, {"teams": False}, name="standings-picture"),
    path("teams.png", pictures.standings, {"teams": True}, name="teams-picture"),
    path("champion/", champions.champion, name="champion"),
    path("champion.png", pictures.champion, name="champion-picture"),
    path("charts/", standings.charts, name="charts"),
    path("tv/", television.television, name="television"),
    path("downloads/", standings.downloads, name="downloads"),
    path("calendar/", races.calendar, name="calendar"),
    path("calendar.ics", races.calendar_feed, name="calendar-feed"),
    path("rules/", races.rules, name="rules"),
    path("sheet/", races.sheet, name="next-sheet"),
    path("rounds/<int:number>/", rounds.round_page, name="round"),
    path("rounds/<int:before>/sheet/", races.sheet, name="sheet"),
]

_league = [
    path("colours.css", home.colours, name="colours"),
    path("standings/", club.to_current_season, {"route": "standings"}, name="current-standings"),
    path("races/", club.to_current_season, {"route": "calendar"}, name="current-calendar"),
    path("logo.png", logos.logo, name="logo"),
    path("club/", club.club, name="club"),
    path("drivers/", careers.drivers, name="drivers"),
    path("drivers/<int:pk>/", careers.driver, name="driver"),
    path("teams/", careers.teams, name="teams"),
    path("teams/<int:pk>/", careers.team, name="team"),
    path("players/", careers.players, name="players"),
    path("players/<int:pk>/", careers.player, name="player"),
    path("records/", careers.records, name="records"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("leagues/<slug:league>/", club.front, name="league"),
    path("leagues/<slug:league>/-/", include(_league)),
    path("leagues/<slug:league>/<slug:season>/", include(_season)),
]
