"""Who may see and do what. Pages and the API find a league through here and nowhere else."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from league.models import Access, League, Membership, Race, Round, Season

View = Callable[..., HttpResponseBase]
# Columns of the record that a public league keeps from its visitors.
MEMBERS_ONLY = frozenset({"user_id", "rolled_by", "venue"})
# What has been looked up for each request, forgotten along with it.
_access_held: WeakKeyDictionary[HttpRequest, dict[int, Access]] = WeakKeyDictionary()
_leagues_found: WeakKeyDictionary[HttpRequest, dict[str, League]] = WeakKeyDictionary()


def access_of(user: User | AnonymousUser, league: League) -> Access:
    """The installation's owner also owns any league that nobody else does, such as one made by a command."""
    if not isinstance(user, User):
        return Access.VISITOR
    if user.is_superuser and not league.memberships.filter(role=Access.OWNER).exists():
        return Access.OWNER
    return Access(league.memberships.filter(user=user).values_list("role", flat=True).first() or Access.VISITOR)


def access_in(request: HttpRequest, league: League) -> Access:
    """`access_of` the request's user, looked up once."""
    known = _access_held.setdefault(request, {})
    if league.pk not in known:
        known[league.pk] = access_of(request.user, league)
    return known[league.pk]


def member_leagues(user: User | AnonymousUser) -> QuerySet[League]:
    if not isinstance(user, User):
        return League.objects.none()
    members = Membership.objects.filter(league=OuterRef("pk"))
    mine = Q(Exists(members.filter(user=user)))
    if user.is_superuser:
        mine |= ~Q(Exists(members.filter(role=Access.OWNER)))
    return League.objects.filter(mine)


def visible_leagues(user: User | AnonymousUser) -> QuerySet[League]:
    return League.objects.filter(is_public=True) | member_leagues(user)


def check_access(league: League, held: Access, needed: Access) -> None:
    """A private league looks to an outsider like one that is not there."""
    if held is Access.VISITOR and not league.is_public:
        raise Http404(_("There is no such league, or it is private."))
    if held < needed:
        refusals = {
            Access.PLAYER: _("This needs the league's player role."),
            Access.ORGANISER: _("This needs the league's organiser role."),
            Access.OWNER: _("This needs the league's owner role."),
        }
        raise PermissionDenied(refusals[needed])


def find_league(slug: str) -> League:
    """The league at this address. Check access to it before anything else."""
    # In SQL, because this is a cached page's only query, and building a queryset would be a fifth of its cost.
    for league in League.objects.raw("SELECT * FROM league_league WHERE slug = %s", [slug]):
        return league
    raise Http404


def league_in(request: HttpRequest, slug: str) -> League:
    """`find_league`, looked up once: the page cache asks before the view does."""
    known = _leagues_found.setdefault(request, {})
    if slug not in known:
        known[slug] = find_league(slug)
    return known[slug]


def remember_league(request: HttpRequest, league: League) -> None:
    """Makes `league_in` answer this request with this instance."""
    _leagues_found.setdefault(request, {})[league.slug] = league


def find_within(league: League, kwargs: dict[str, Any]) -> League | Season | Round | Race:
    """The innermost thing that a route names. Takes `season`, `number` and `table` out of `kwargs`."""
    if "season" not in kwargs:
        return league
    season = get_object_or_404(league.seasons, slug=kwargs.pop("season"))
    if "number" not in kwargs:
        return season
    round_ = get_object_or_404(season.rounds, number=kwargs.pop("number"))
    if "table" not in kwargs:
        return round_
    return get_object_or_404(round_.races, table=kwargs.pop("table"))


def needs(needed: Access) -> Callable[[View], View]:
    """Guards a view, and hands it the league, season, round or race that its route names.

    The route's arguments are `league`, then `season`, `number` and `table` as far as it goes.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, league: str, **kwargs: Any) -> HttpResponseBase:
            found = league_in(request, league)
            held = access_in(request, found)
            if held < needed and found.is_public and not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            check_access(found, held, needed)
            return view(request, find_within(found, kwargs), **kwargs)

        guarded.__dict__["access"] = needed
        return guarded

    return guard
