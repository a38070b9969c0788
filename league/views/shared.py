"""What the league's pages have in common."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from league.caching import DAY
from league.forms.refusals import status_of
from league.models import League, Season


def actor_of(request: HttpRequest) -> User:
    """For a view that has already turned visitors away."""
    assert isinstance(request.user, User)
    return request.user


def sent(request: HttpRequest, act: str) -> QueryDict | None:
    """The post, if it came from the page's form of that name."""
    return request.POST if request.POST.get("do") == act else None


def show(request: HttpRequest, template: str, scope: League | Season | None = None, **context: object) -> HttpResponse:
    """Renders `league/<template>.html` with its league and season, at the status that its forms call for."""
    if isinstance(scope, Season):
        context |= {"league": scope.league, "season": scope}
    elif scope:
        context["league"] = scope
    if scope:
        league = scope.league if isinstance(scope, Season) else scope
        # What `{% cache %}` needs, for a part of a page that follows from the record alone.
        context |= {"fragment_seconds": DAY, "edition": f"{league.pk} {league.stamp} {get_language()}"}
    shown = (each for value in context.values() for each in (value if isinstance(value, list) else [value]))
    status = status_of(*(each for each in shown if isinstance(each, BaseForm)))
    return render(request, f"league/{template}.html", context, status=status)


def full_url(request: HttpRequest, path: str) -> str:
    """An address to send to others."""
    return settings.PITWALL_URL + path if settings.PITWALL_URL else request.build_absolute_uri(path)


def go(route: str, scope: League | Season | None = None, *args: object) -> HttpResponse:
    if isinstance(scope, Season):
        return redirect(route, scope.league.slug, scope.slug, *args)
    return redirect(route, scope.slug, *args) if scope else redirect(route, *args)


def at_part(response: HttpResponse, part: str) -> HttpResponse:
    """The redirect, led to the element with this id instead of the top of its page."""
    response["Location"] += f"#{part}"
    return response


def done(
    request: HttpRequest, message: str, route: str, scope: League | Season | None = None, *args: object
) -> HttpResponse:
    messages.success(request, message)
    return go(route, scope, *args)
