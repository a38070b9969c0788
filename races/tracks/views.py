from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from league.access import needs
from league.caching import public_page
from league.forms.refusals import posted, refusals_on, status_of
from league.models import Access, Circuit, Season
from league.services.changes import Actor
from league.views.shared import actor_of, done
from league.wording import words
from races.tracks import services
from races.tracks.forms import FiguresForm, TrackForm
from races.tracks.maps import outline_of, picture
from races.tracks.selectors import (
    AvailableTrack,
    bundled_tracks,
    figures_of,
    own_circuits,
    removal_warning,
    track_noun,
    tracks_of,
)
from rules.championship.terms import Game
from rules.games import engine_for


@require_safe
@public_page
@needs(Access.VISITOR)
def track_list(request: HttpRequest, season: Season) -> HttpResponse:
    tracks = [(track, outline_of(Game(season.game), track.text)) for track in tracks_of(season)]
    return _page(request, season, "list", tracks=tracks)


@require_safe
@public_page
@needs(Access.VISITOR)
def track(request: HttpRequest, season: Season, slug: str) -> HttpResponse:
    found = _track(season, slug)
    drawn = picture(engine_for(Game(season.game)).draw(found.text))
    return _page(
        request, season, "track", track=found, map=drawn, warning=found.circuit and removal_warning(found.circuit)
    )


@require_http_methods(["GET", "POST"])
@needs(Access.ORGANISER)
def edit_track(request: HttpRequest, season: Season, pk: int | None = None) -> HttpResponse:
    """A new track starts as a copy of another, which shows how one is written."""
    circuit = None if pk is None else get_object_or_404(own_circuits(season), pk=pk)
    if request.method != "POST":
        model = _track(season, request.GET["from"]) if "from" in request.GET else bundled_tracks(season)[0]
        initial = {"name": circuit.name, "track": circuit.text} if circuit else {"track": model.text}
        return _page(request, season, "edit", form=TrackForm(initial=initial), circuit=circuit)
    form, drawn = TrackForm(request.POST), None
    if form.is_valid():
        name, text = form.cleaned_data["name"], form.cleaned_data["track"]
        with refusals_on(form, text="track"):
            if "preview" not in request.POST:
                saved = _save(season, circuit, name, text, actor_of(request))
                return done(
                    request,
                    _("Saved. Name %(track)s on the calendar to race there.") % {"track": saved.name},
                    "track",
                    season,
                    saved.slug,
                )
            drawn = picture(engine_for(Game(season.game)).draw(text))
    return _page(request, season, "edit", form=form, circuit=circuit, map=drawn)


def _save(season: Season, circuit: Circuit | None, name: str, text: str, actor: Actor) -> AvailableTrack:
    if circuit:
        services.update_track(circuit, name, text, actor=actor)
    else:
        circuit = services.add_track(season, name, text, actor=actor)
    return AvailableTrack.of(circuit)


@require_POST
@needs(Access.ORGANISER)
def remove_track(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    circuit = get_object_or_404(own_circuits(season), pk=pk)
    if warning := services.remove_track(circuit, actor=actor_of(request)):
        messages.warning(request, words(warning))
    return done(request, _("Removed %(track)s. You can undo it under Changes.") % {"track": circuit}, "tracks", season)


@require_http_methods(["GET", "POST"])
@needs(Access.ORGANISER)
def figures(request: HttpRequest, season: Season) -> HttpResponse:
    form = FiguresForm(posted(request), figures_of(season), engine_for(Game(season.game)).figures({}))
    if form.is_valid():
        with refusals_on(form):
            services.set_overrides(season, form.cleaned_data, actor=actor_of(request))
            return done(request, _("Saved. The figures apply to races simulated from now on."), "figures", season)
    return _page(request, season, "figures", form=form)


def _track(season: Season, slug: str) -> AvailableTrack:
    for each in tracks_of(season):
        if each.slug == slug:
            return each
    raise Http404(_("There is no such circuit or board."))


def _page(request: HttpRequest, season: Season, name: str, **context: object) -> HttpResponse:
    status = status_of(*(each for each in context.values() if isinstance(each, BaseForm)))
    context |= {"league": season.league, "season": season, "noun": track_noun(season)}
    return render(request, f"races/tracks/{name}.html", context, status=status)
