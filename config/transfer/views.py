"""Downloading a whole league, and loading one."""

import tempfile

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.transfer import loading
from config.transfer.downloading import write_league
from league.access import needs
from league.forms.refusals import refusals_on, status_of
from league.models import Access, League
from league.selectors.accounts import may_found
from league.views.shared import actor_of, done


class LoadLeagueForm(forms.Form):
    file = forms.FileField(label=_("The league’s file"), widget=forms.FileInput(attrs={"accept": ".zip"}))
    slug = forms.CharField(
        label=_("Address"),
        required=False,
        help_text=_("The league’s part of every link, for good. Blank keeps the one that it had."),
    )


@needs(Access.OWNER)
@require_safe
@never_cache
def download_league(request: HttpRequest, league: League) -> FileResponse:
    file = tempfile.TemporaryFile(dir=settings.PITWALL_HOME)  # noqa: SIM115  # the response closes it
    write_league(league, file)
    file.seek(0)
    today = timezone.localdate(timezone=league.zone)
    return FileResponse(file, as_attachment=True, filename=f"{league.slug}-league-{today}.zip")


@login_required
def load_league(request: HttpRequest) -> HttpResponse:
    if not may_found(request.user):
        raise PermissionDenied(gettext("Ask the installation’s owner to let you start leagues."))
    form = LoadLeagueForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        with refusals_on(form), loading.open_league_file(form.cleaned_data["file"]) as source:
            league = loading.load_league(source, owner=actor_of(request), slug=form.cleaned_data["slug"])
            if league.is_public:
                said = gettext("%(league)s is loaded, as a public league. Now invite its members again.")
            else:
                said = gettext("%(league)s is loaded, as a private league. Now invite its members again.")
            return done(request, said % {"league": league}, "members", league)
    return render(request, "config/transfer/load.html", {"form": form}, status=status_of(form))
