"""Who changed what, and undoing it."""

from django.core.paginator import Paginator
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from league.access import access_in, needs
from league.caching import cached
from league.display.history import EditDescriber
from league.forms.refusals import refusals_as_messages
from league.models import Access, Change, League
from league.rate_limits import CostlyRequest, rate_limited
from league.selectors.conflicts import conflicts
from league.selectors.edits import net_effect
from league.services.undo import undo
from league.views.shared import actor_of, done, go, show
from league.wording import words

CHANGES_PER_PAGE = 30
ROWS_PER_PAGE = 50
LONGEST_LISTED = 1_000_000  # characters of stored rows, which is some 4,000 results


@rate_limited(CostlyRequest.PAGE)
@needs(Access.VISITOR)
@require_safe
def history(request: HttpRequest, league: League) -> HttpResponse:
    changes = _readable(request, league).prefetch_related("season")
    page = Paginator(changes, CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    return show(request, "history/list", league, page=page, conflicts=conflicts(league))


@rate_limited(CostlyRequest.PAGE)
@needs(Access.VISITOR)
@require_safe
def change_details(request: HttpRequest, league: League, revision: int) -> HttpResponse:
    entry, held = get_object_or_404(_readable(request, league), revision=revision), access_in(request, league)
    # Each page of a change reads all of it. Only those who could undo a huge one may ask for that much work.
    if held < Access.ORGANISER and _length(league, entry) > LONGEST_LISTED:
        return show(request, "history/change", league, change=entry, too_long=True)
    edits = net_effect(entry.rows)
    page = Paginator(edits, ROWS_PER_PAGE).get_page(request.GET.get("page"))
    described = EditDescriber(edits, with_logins=held >= Access.PLAYER).describe(list(page))
    return show(request, "history/change", league, change=entry, page=page, edits=described)


@needs(Access.ORGANISER)
@require_POST
def undo_change(request: HttpRequest, league: League, revision: int) -> HttpResponse:
    entry = get_object_or_404(league.changes, revision=revision)
    with refusals_as_messages(request):
        undo(entry, actor=actor_of(request))
        return done(request, gettext("Undone: %(change)s") % {"change": words(entry.summary)}, "history", league)
    return go("history", league)


def _readable(request: HttpRequest, league: League) -> QuerySet[Change]:
    """The changes that cannot be undone are those to the league's members and settings, which visitors do not see."""
    changes = league.changes.defer("rows")  # an import's can be megabytes
    return changes if access_in(request, league) >= Access.PLAYER else changes.filter(undoable=True)


def _length(league: League, entry: Change) -> int:
    length = league.changes.filter(pk=entry.pk).values_list(Length(Cast("rows", TextField())), flat=True)
    return int(cached(league, f"length of change {entry.pk}", length.get))
