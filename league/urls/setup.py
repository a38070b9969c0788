"""Running a league, apart from its races."""

from django.urls import include, path

from league.views import club, history, logos, votes
from league.views.setup import approvals, field, house_rules, leagues, members, roster, rounds, seasons

_league = [
    path("manage/", club.manage, name="manage"),
    path("settings/", leagues.league_settings, name="league-settings"),
    path("logo/", logos.edit_logo, name="edit-logo"),
    path("members/", members.members, name="members"),
    path("members/<int:pk>/", members.member, name="member"),
    path("invitations/<int:pk>/withdraw/", members.withdraw_invitation, name="withdraw-invitation"),
    path("club-link/", approvals.club_link, name="club-link"),
    path("requests/<int:pk>/", approvals.join_request, name="join-request"),
    path("leave/", members.leave, name="leave-league"),
    path("seasons/", seasons.order_seasons, name="order-seasons"),
    path("seasons/new/", seasons.new_season, name="new-season"),
    path("names/", roster.names, name="names"),
    path("drivers/<int:pk>/edit/", roster.edit_driver, name="edit-driver"),
    path("teams/<int:pk>/edit/", roster.edit_team, name="edit-team"),
    path("players/<int:pk>/edit/", roster.edit_player, name="edit-player"),
    path("history/", history.history, name="history"),
    path("history/<int:revision>/", history.change_details, name="change"),
    path("history/<int:revision>/undo/", history.undo_change, name="undo"),
]

_season = [
    path("manage/", club.manage, name="manage-season"),
    path("set-up/", seasons.set_up, name="set-up"),
    path("set-up/field/", field.season_field, name="field"),
    path("set-up/field/paste/", field.paste_field, name="paste-field"),
    path("set-up/field/<int:driver>/", field.edit_entry, name="edit-entry"),
    path("set-up/openings/", field.openings, name="openings"),
    path("set-up/calendar/", rounds.plan_calendar, name="plan-calendar"),
    path("set-up/calendar/<int:number>/", rounds.plan_round, name="plan-round"),
    path("set-up/rules/", house_rules.house_rules, name="house-rules"),
    path("votes/", votes.ballots, name="votes"),
    path("votes/<slug:rule>/drivers/<int:driver>/", votes.vote, name="vote"),
    path("votes/<slug:rule>/hands/", votes.show_of_hands, name="show-of-hands"),
]

urlpatterns = [
    path("new-league/", leagues.new_league, name="new-league"),
    path("leagues/<slug:league>/-/", include(_league)),
    path("leagues/<slug:league>/<slug:season>/", include(_season)),
]
