"""Renaming, recolouring and merging a league's drivers, teams and players."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from league.access import needs
from league.forms.refusals import refusals_as_messages, refusals_on
from league.forms.roster import AliasForm, DriverForm, MergeForm, NameForm, TeamForm
from league.models import Access, Driver, League, Named, Player, Team
from league.names import alphabetical
from league.services import merging, roster
from league.services.changes import change
from league.views.shared import actor_of, done, sent, show

N = TypeVar("N", Driver, Team, Player)


@needs(Access.ORGANISER)
def names(request: HttpRequest, league: League) -> HttpResponse:
    team, player = (NameForm(sent(request, kind), prefix=kind) for kind in ("team", "player"))
    for form, add in ((team, roster.add_team), (player, roster.add_player)):
        if form.is_valid():
            with refusals_on(form):
                added = add(league, form.cleaned_data["name"], actor=actor_of(request))
                return done(request, _("%(name)s is added.") % {"name": added}, "names", league)
    return show(
        request,
        "setup/names",
        league,
        team_form=team,
        player_form=player,
        drivers=_by_name(league.drivers.select_related("player")),
        teams=_by_name(league.teams.all()),
        players=_by_name(league.players.all()),
    )


@needs(Access.ORGANISER)
def edit_driver(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    driver = get_object_or_404(league.drivers, pk=pk)
    return _edit(request, driver, DriverForm(sent(request, "details"), driver))


@needs(Access.ORGANISER)
def edit_team(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    team = get_object_or_404(league.teams, pk=pk)
    return _edit(request, team, TeamForm(sent(request, "details"), initial=model_to_dict(team)))


@needs(Access.ORGANISER)
def edit_player(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    player = get_object_or_404(league.players, pk=pk)
    return _edit(request, player, NameForm(sent(request, "details"), initial=model_to_dict(player)))


def _by_name(rows: Iterable[Named]) -> list[Named]:
    return sorted(rows, key=lambda row: alphabetical(row.name))


def _edit(request: HttpRequest, named: N, details: NameForm) -> HttpResponse:
    actor, league, kind = actor_of(request), named.league, named._meta.model_name
    if details.is_valid():
        with refusals_on(details):
            _save_details(named, details.cleaned_data, actor)
            return done(request, _("%(name)s is saved.") % {"name": named}, f"edit-{kind}", league, named.pk)
        named.refresh_from_db()
    merge = MergeForm(sent(request, "merge"), named)
    if merge.is_valid():
        with refusals_on(merge, cars_per_team="into"):
            merging.merge(named, into := merge.cleaned_data["into"], actor=actor)
            return done(
                request,
                _("%(name)s is merged into %(into)s.") % {"name": named, "into": into},
                f"edit-{kind}",
                league,
                into.pk,
            )
    if sent(request, "remove"):
        with refusals_as_messages(request):
            roster.remove_unused(named, actor=actor)
            return done(request, _("%(name)s is removed.") % {"name": named}, "names", league)
    alias = AliasForm(sent(request, "alias"))
    if not isinstance(named, Player) and _changed_aliases(request, named, alias):
        return done(request, _("The other spellings are saved."), f"edit-{kind}", league, named.pk)
    forms = {"details": details, "merge": merge, "alias": alias}
    return show(request, "setup/name", league, named=named, kind=kind, unused=roster.is_unused(named), **forms)


def _save_details(named: Named, typed: dict[str, Any], actor: User) -> None:
    with change(named.league, actor):
        if typed["name"] != named.name:
            roster.rename(named, typed["name"], actor=actor)
        if isinstance(named, Team):
            roster.recolour(named, typed["colour"], actor=actor)
        if isinstance(named, Driver):
            roster.update_driver(named, player=typed["player"], skill=typed["skill"], actor=actor)


def _changed_aliases(request: HttpRequest, named: Driver | Team, form: AliasForm) -> bool:
    if form.is_valid():
        with refusals_on(form, name="alias"):
            roster.add_alias(named, form.cleaned_data["alias"], actor=actor_of(request))
            return True
    for alias in named.aliases.all():
        if request.POST.get("forget") == str(alias.pk):
            roster.remove_alias(alias, actor=actor_of(request))
            return True
    return False
