"""A season's field: who drives for whom, and what they bring from before."""

from itertools import groupby

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from league.access import needs
from league.forms.field import ColumnsForm, EntrantForm, EntryForm, ListForm, OpeningForm
from league.forms.fields import preview_digest
from league.forms.pasted.lists import read_list
from league.forms.refusals import posted, refusals_as_messages, refusals_on
from league.models import Access, Entry, Season, Team
from league.names import alphabetical, by_name
from league.selectors.accidents import without_successor
from league.selectors.facts import league_state, season_record
from league.services import entries, field
from league.services.changes import change
from league.services.dry_run import dry_run
from league.services.openings import OpeningError, set_openings
from league.views.shared import actor_of, done, sent, show
from rules.championship.facts import Opening
from rules.championship.terms import PointKind, Role
from rules.messages import Message


@needs(Access.ORGANISER)
def season_field(request: HttpRequest, season: Season) -> HttpResponse:
    form = EntrantForm(posted(request))
    if form.is_valid():
        with refusals_on(form, name="driver"):
            entry = field.enter_one(season, field.ListedDriver(**form.cleaned_data), actor=actor_of(request))
            return done(request, _("%(driver)s is entered.") % {"driver": entry.driver}, "field", season)
    entered = sorted(
        season.entries.select_related("driver__player", "team"),
        key=lambda entry: (list(Role).index(Role(entry.role)), alphabetical(entry.driver.name)),
    )
    by_team = sorted(entered, key=lambda entry: (entry.team is None, alphabetical(str(entry.team))))
    return show(
        request,
        "setup/field",
        season,
        form=form,
        paste=ListForm(),
        teams=[(team, list(its)) for team, its in groupby(by_team, lambda entry: entry.team)],
        without_successor=without_successor(season),
        careers_over=league_state(season).careers_over,
        not_entered=by_name(season.league.drivers.exclude(entries__season=season)),
    )


@needs(Access.ORGANISER)
def paste_field(request: HttpRequest, season: Season) -> HttpResponse:
    """Shows a pasted list as it was read, and saves it once it comes back unchanged."""
    form, actor, preview = ListForm(posted(request)), actor_of(request), {}
    if form.is_valid():
        with refusals_on(form):
            text, own_players = form.cleaned_data["text"], form.cleaned_data["own_players"]
            pasted = read_list(text, set(season.league.teams.values_list("key", flat=True)))
            columns = ColumnsForm(pasted, request.POST if request.POST.get("read") == preview_digest(text) else None)
            preview = {"columns": columns, "read": preview_digest(text), "titles": pasted.titles}
            if columns.is_valid():
                entrants = pasted.entrants(list(columns.cleaned_data.values()))
                if request.POST.get("seen") == preview_digest(entrants):
                    field.enter_all(season, entrants, actor=actor, own_players=own_players)
                    return done(request, _("The list is entered."), "field", season)
                with dry_run(season) as copy:
                    field.enter_all(copy, entrants, actor=actor, own_players=own_players)
                preview |= {"entrants": entrants, "seen": preview_digest(entrants)}
    return show(request, "setup/paste", season, paste=form, **preview)


@needs(Access.ORGANISER)
def edit_entry(request: HttpRequest, season: Season, driver: int) -> HttpResponse:
    entry, actor = get_object_or_404(season.entries, driver=driver), actor_of(request)
    form = EntryForm(sent(request, "entry"), entry)
    if form.is_valid():
        with refusals_on(form, cars_per_team="team"):
            _save_entry(entry, actor, **form.cleaned_data)
            return done(request, _("%(driver)s's entry is saved.") % {"driver": entry.driver}, "field", season)
    if sent(request, "withdraw"):
        with refusals_as_messages(request):
            entries.withdraw(season, entry.driver, actor=actor)
            return done(
                request,
                _("%(driver)s is out of %(season)s.") % {"driver": entry.driver, "season": season},
                "field",
                season,
            )
    return show(request, "setup/entry", season, entry=entry, form=form)


@needs(Access.ORGANISER)
def openings(request: HttpRequest, season: Season) -> HttpResponse:
    stored, league = season_record(season).facts, season.league
    drivers = [
        OpeningForm(posted(request), driver, stored.driver_openings.get(driver.pk, Opening()))
        for driver in by_name(league.drivers.filter(entries__season=season))
    ]
    teams = [
        OpeningForm(posted(request), team, stored.team_openings.get(team.pk, Opening()))
        for team in by_name(league.teams.filter(entries__season=season).distinct())
    ]
    rows = drivers + teams
    if request.method == "POST" and all(row.is_valid() for row in rows):
        with refusals_as_messages(request):
            try:
                set_openings(
                    season, {row.who: row.opening for row in rows if row.has_changed()}, actor=actor_of(request)
                )
                return done(request, _("The opening figures are saved."), "openings", season)
            except OpeningError as refusal:
                with refusals_on(next(row for row in rows if row.who == refusal.holder)):
                    raise
    accounts = league_state(season, 0)
    groups = [
        (heading, point, [(row, held[row.who.pk].balance if row.who.pk in held else 0) for row in forms])
        for heading, point, forms, held in (
            (_("Drivers"), PointKind.DRIVER, drivers, accounts.drivers),
            (_("Teams"), PointKind.TEAM, teams, accounts.teams),
        )
    ]
    return show(request, "setup/openings", season, rows=rows, groups=groups)


def _save_entry(entry: Entry, actor: User, team: Team | None, role: Role, ranked: bool, whole_season: str = "") -> None:
    season, driver = entry.season, entry.driver
    moves = whole_season or team != entry.team
    summary = None if moves else Message("entry.changed", "Changed the entry of {driver}", driver=driver.name)
    with change(season, actor, summary):
        if moves:
            entries.transfer(season, driver, team, actor=actor, whole_season=bool(whole_season), role=role)
        entries.enter(season, driver, team, actor=actor, role=role, ranked=ranked)
