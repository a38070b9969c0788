from django.urls import URLPattern, path, re_path
from django.views.generic import RedirectView

from league.api.routes import API, LEAGUE, ROUND, SEASON, TABLE
from league.api.views import careers, docs, field, joining, leagues, line_ups, races, roster, seasons, standings, tokens
from league.rate_limits import CostlyRequest, rate_limited


def _roster(kind: str) -> list[URLPattern]:
    options = roster.options_for(kind)
    return [
        path(f"{LEAGUE}{kind}/", roster.NameList.as_view(**options)),
        path(f"{LEAGUE}{kind}/<int:id>/", roster.OneName.as_view(**options)),
        path(f"{LEAGUE}{kind}/<int:id>/merge/", roster.Merge.as_view(**options)),
        path(f"{LEAGUE}{kind}/<int:id>/career/", careers.Career.as_view(kind=kind)),
    ]


urlpatterns = [
    path("leagues/<slug:league>/-/api/", tokens.tokens, name="api-tokens"),
    path(API, RedirectView.as_view(pattern_name="api-docs")),
    path(f"{API}docs/", docs.Docs.as_view(), name="api-docs"),
    path(f"{API}schema/", rate_limited(CostlyRequest.SCHEMA)(docs.SchemaView.as_view()), name="api-schema"),
    path(f"{API}leagues/", leagues.Leagues.as_view()),
    path(LEAGUE, leagues.OneLeague.as_view()),
    path(f"{LEAGUE}history/", leagues.History.as_view()),
    path(f"{LEAGUE}history/<int:id>/undo/", leagues.Undo.as_view()),
    path(f"{LEAGUE}club-link/", joining.ClubLink.as_view()),
    path(f"{LEAGUE}join-requests/", joining.JoinRequests.as_view()),
    path(f"{LEAGUE}join-requests/<int:id>/", joining.OneJoinRequest.as_view()),
    path(f"{LEAGUE}conflicts/", leagues.Conflicts.as_view()),
    *(route for kind in roster.KINDS for route in _roster(kind)),
    *(
        path(f"{LEAGUE}{kind}/<int:id>/aliases/", roster.Aliases.as_view(queryset=roster.options_for(kind)["queryset"]))
        for kind in ("teams", "drivers")
    ),
    path(f"{LEAGUE}aliases/<int:id>/", roster.OneAlias.as_view()),
    path(f"{LEAGUE}records/", careers.Records.as_view()),
    path(f"{LEAGUE}seasons/", seasons.Seasons.as_view()),
    path(f"{LEAGUE}season-order/", seasons.SeasonOrder.as_view()),
    path(SEASON, seasons.OneSeason.as_view()),
    path(f"{SEASON}standings/drivers/", standings.DriverStandings.as_view()),
    path(f"{SEASON}standings/teams/", standings.TeamStandings.as_view()),
    path(f"{SEASON}balances/", standings.Balances.as_view()),
    path(f"{SEASON}sheet/", standings.NextSheet.as_view()),
    path(f"{SEASON}rules/", seasons.Rules.as_view()),
    path(f"{SEASON}votes/", field.Votes.as_view()),
    path(f"{SEASON}entries/", field.Entries.as_view()),
    path(f"{SEASON}entries/<int:id>/", field.OneEntry.as_view()),
    path(f"{SEASON}entries/<int:id>/successor/", field.Successor.as_view()),
    path(f"{SEASON}openings/", field.Openings.as_view()),
    path(f"{SEASON}adjustments/", field.Adjustments.as_view()),
    path(f"{SEASON}adjustments/<int:id>/", field.OneAdjustment.as_view()),
    path(f"{SEASON}results/", races.SeasonResults.as_view()),
    path(f"{SEASON}rounds/", seasons.Rounds.as_view()),
    path(ROUND, seasons.OneRound.as_view()),
    path(f"{ROUND}sheet/", standings.RoundSheet.as_view()),
    path(f"{ROUND}answers/", joining.Answers.as_view()),
    path(f"{ROUND}reminder/", joining.Reminder.as_view()),
    path(f"{ROUND}overflow/", joining.Overflow.as_view()),
    path(f"{ROUND}line-up/", line_ups.LineUp.as_view()),
    path(f"{ROUND}stand-ins/", line_ups.StandIns.as_view()),
    path(f"{ROUND}seating/", line_ups.Seating.as_view()),
    path(f"{ROUND}tables/", races.TableList.as_view()),
    path(TABLE, races.OneTable.as_view()),
    path(f"{TABLE}seats/", line_ups.Seats.as_view()),
    path(f"{TABLE}restart/", races.Restart.as_view()),
    path(f"{TABLE}grid/", line_ups.Grid.as_view()),
    path(f"{TABLE}penalties/", races.Penalties.as_view()),
    path(f"{TABLE}spends/", races.Spends.as_view()),
    path(f"{TABLE}spends/<int:id>/", races.OneSpend.as_view()),
    path(f"{TABLE}accidents/", races.Accidents.as_view()),
    path(f"{TABLE}accidents/<int:id>/", races.OneAccident.as_view()),
    path(f"{TABLE}pit-rolls/", races.PitRolls.as_view()),
    re_path(r"^api/", docs.Unknown.as_view()),
]
