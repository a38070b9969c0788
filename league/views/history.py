"""Who changed what, and undoing it."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from league.access import access_in, needs
from league.caching import cached
from league.display.history import Describer, net_effect
from league.forms.refusals import refusals_as_messages
from league.models import Access, Change, League
from league.selectors.conflicts import conflicts
from league.services.undo import undo
from league.views.shared import actor_of, done, go, show

CHANGES_PER_PAGE = 30
ROWS_PER_PAGE = 50


@needs(Access.VISITOR)
@require_safe
def history(request: HttpRequest, league: League) -> HttpResponse:
    # An import's rows can be megabytes, so they are read only for the one change that is opened.
    changes = _readable(request, league).defer("rows").prefetch_related("season")
    page = Paginator(changes, CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    found = cached(league, "conflicts", lambda: conflicts(league))
    return show(request, "history/list", league, page=page, conflicts=found)


@needs(Access.VISITOR)
@require_safe
def change_details(request: HttpRequest, league: League, revision: int) -> HttpResponse:
    entry = get_object_or_404(_readable(request, league), revision=revision)
    steps = net_effect(entry.rows)
    page = Paginator(steps, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    lines = Describer(steps, with_logins=access_in(request, league) >= Access.PLAYER).lines(list(page))
    return show(request, "history/change", league, change=entry, page=page, lines=lines)


@needs(Access.ORGANISER)
@require_POST
def undo_change(request: HttpRequest, league: League, revision: int) -> HttpResponse:
    entry = get_object_or_404(league.changes, revision=revision)
    with refusals_as_messages(request):
        undo(entry, actor=actor_of(request))
        return done(request, f"Undone: {entry}", "history", league)
    return go("history", league)


def _readable(request: HttpRequest, league: League) -> QuerySet[Change]:
    """The changes that cannot be undone are those to the league's members and settings, which visitors do not see."""
    return league.changes.all() if access_in(request, league) >= Access.PLAYER else league.changes.filter(undoable=True)
