"""Starting a league, and its owner's settings."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from league.access import needs
from league.forms.leagues import LeagueForm, NewLeagueForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, League
from league.names import slug_from
from league.selectors.accounts import may_found
from league.services import leagues
from league.views.shared import actor_of, done, go, show


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    if not may_found(request.user):
        raise PermissionDenied(_("Ask the installation's owner to let you start leagues."))
    form = NewLeagueForm(posted(request))
    if form.is_valid():
        details = form.cleaned_data
        # A name in use is refused, not numbered, or a double tap would found two leagues.
        details["slug"] = details["slug"] or slug_from(details["name"], "league")
        details["language"] = details["language"] or form.initial["language"]
        with refusals_on(form):
            league = leagues.create_league(**details, actor=actor_of(request))
            return go("new-season", league)
    return show(request, "setup/new_league", form=form)


@needs(Access.OWNER)
def league_settings(request: HttpRequest, league: League) -> HttpResponse:
    form = LeagueForm(posted(request), initial=model_to_dict(league))
    if form.is_valid():
        with refusals_on(form):
            leagues.update_league(league, **form.cleaned_data, actor=actor_of(request))
            return done(request, _("The league's settings are saved."), "league-settings", league)
    return show(request, "setup/league_settings", league, form=form)
