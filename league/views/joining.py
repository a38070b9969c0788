"""The club's link, as the person who follows it sees it. Until approved, they are shown no more than names."""

import secrets
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from league.access import member_leagues
from league.caching import JOIN_COOKIE
from league.display.night import url_of
from league.forms.joining import NameForm
from league.forms.refusals import posted, refusals_as_messages, refusals_on
from league.models import ClubLink, JoinRequest, League, Round
from league.rate_limits import CostlyRequest, rate_limited
from league.selectors.answers import Answer
from league.selectors.joining import REQUEST_LIFE, free_names, has_joined, next_night
from league.services import joining
from league.views.links import gone
from league.views.shared import go, show


@never_cache
@rate_limited(CostlyRequest.PAGE)
@rate_limited(CostlyRequest.JOIN)
def choose_name(request: HttpRequest, secret: str) -> HttpResponse:
    link = ClubLink.objects.filter(secret=secret).select_related("league").first()
    if link is None:
        return gone(request)
    league, user = link.league, request.user if isinstance(request.user, User) else None
    if user and has_joined(league, user):
        return _to_next_night(league)
    form = NameForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            # A cookie that no request knows is not taken on: someone else may have chosen it.
            browser = request.COOKIES.get(JOIN_COOKIE, "")
            browser = browser if joining.requests_of(browser).exists() else secrets.token_hex(20)
            joining.ask_to_join(league, form.cleaned_data["name"], browser=browser, user=user)
            response = go("await-approval", league)
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(JOIN_COOKIE, browser, REQUEST_LIFE, secure=secure, httponly=True, samesite="Lax")
            return response
    asked = _request_in(request, league.slug)
    return show(request, "accounts/choose_name", club=league, names=free_names(league), form=form, asked=asked)


@never_cache
@rate_limited(CostlyRequest.PAGE)
@rate_limited(CostlyRequest.JOIN)
def waiting(request: HttpRequest, slug: str) -> HttpResponse:
    asked = _request_in(request, slug)
    if "HX-Request" in request.headers:
        is_waiting = asked and asked.state == JoinRequest.State.WAITING
        return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_waiting else HttpResponseClientRefresh()
    if asked is None:
        league = member_leagues(request.user).filter(slug=slug).first()
        return _to_next_night(league) if league else redirect("league", slug)
    league, round_ = asked.league, next_night(asked.league)
    if request.method == "POST":
        with refusals_as_messages(request):
            if round_ and request.POST.get("night") == _token(round_) and request.POST.get("answer") in tuple(Answer):
                joining.hold_answer(asked, round_, Answer(request.POST["answer"]).coming)
            else:
                messages.error(request, _("The next night has changed. Answer again."))
        return go("await-approval", league)
    return show(
        request,
        "accounts/waiting",
        club=league,
        asked=asked,
        night=round_ and _token(round_),
        round=round_ if league.is_public else None,
        answer=Answer.of(asked.coming) if round_ and asked.round == round_ else None,
    )


def _request_in(request: HttpRequest, slug: str) -> JoinRequest | None:
    return joining.requests_of(request.COOKIES.get(JOIN_COOKIE, "")).filter(league__slug=slug).first()


def _token(round_: Round) -> str:
    """Names the round that a page asked about, and tells nothing of it."""
    return salted_hmac("night", str(round_.pk)).hexdigest()


def _to_next_night(league: League) -> HttpResponse:
    round_ = next_night(league)
    return redirect(url_of(round_, "round")) if round_ else go("league", league)
