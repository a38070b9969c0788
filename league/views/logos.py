"""A league's logo, and the page that changes it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from league.access import needs
from league.caching import DAY
from league.forms.leagues import LogoForm
from league.forms.refusals import posted, refusals_on
from league.models import Access, League, Logo
from league.services import logos
from league.views.shared import actor_of, done, sent, show


@needs(Access.VISITOR)
def logo(request: HttpRequest, league: League) -> HttpResponse:
    """Pitwall's own, for a page that was loaded before the league's was removed."""
    png = Logo.objects.filter(league=league).values_list("png", flat=True).first()
    if png is None:
        return redirect(static("league/logo.svg"))
    response = HttpResponse(bytes(png), "image/png")
    patch_cache_control(response, private=True, max_age=DAY)  # pages link to it with its digest
    return response


@needs(Access.ORGANISER)
def edit_logo(request: HttpRequest, league: League) -> HttpResponse:
    if sent(request, "remove"):
        logos.remove_logo(league, actor=actor_of(request))
        return done(request, _("The logo is removed."), "edit-logo", league)
    form = LogoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            logos.set_logo(league, form.cleaned_data["file"], actor=actor_of(request))
            return done(request, _("The logo is saved."), "edit-logo", league)
    return show(request, "club/logo", league, form=form)
