"""Asking for a league's static site, and downloading it."""

from io import BytesIO

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from league.access import access_in, needs
from league.forms.refusals import posted, refusals_on, status_of
from league.models import Access, League
from league.views.shared import actor_of, go
from races.jobs import enqueue

KIND = "publish"


class PublishPrivateLeagueForm(forms.Form):
    even_if_private = forms.BooleanField(label=_("Yes, anyone who finds the published site may read this league"))


@needs(Access.ORGANISER)
def publish(request: HttpRequest, league: League) -> HttpResponse:
    """The page that publishes a league.

    Only an owner can make a league public, so only an owner can publish a private one.
    """
    may_publish = league.is_public or access_in(request, league) is Access.OWNER
    form = (forms.Form if league.is_public else PublishPrivateLeagueForm)(posted(request))
    if form.is_valid():
        if not may_publish:
            raise PermissionDenied(gettext("Only an owner can publish a private league."))
        payload = {"even_if_private": not league.is_public}
        with refusals_on(form):
            return redirect(enqueue(KIND, league, payload, user=actor_of(request), key=KIND))
    context = {"league": league, "form": form, "may_publish": may_publish}
    return render(request, "races/publishing/publish.html", context, status=status_of(form))


@needs(Access.ORGANISER)
@require_safe
def download_site(request: HttpRequest, league: League, pk: int) -> HttpResponseBase:
    job = get_object_or_404(league.jobs, pk=pk)
    if job.kind != KIND or not job.upload:
        messages.warning(request, gettext("That copy is no longer kept. Make a new one."))
        return go("publish", league)
    return FileResponse(BytesIO(job.upload), as_attachment=True, filename=f"{league.slug}-site.zip")
