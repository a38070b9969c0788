"""Votes on the optional rules."""

from dataclasses import dataclass

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from league.access import access_in, needs
from league.forms.refusals import refusals_as_messages, refusals_on
from league.models import Access, Driver, Season
from league.rate_limits import CostlyRequest, rate_limited
from league.selectors.votes import electorate, tallies
from league.services import votes
from league.views.shared import actor_of, at_part, done, go, show
from league.wording import words
from rules.championship.terms import Game, OptionalRule
from rules.championship.votes import Tally, majority

_GISTS = {
    OptionalRule.VEHICLE_INERTIA: _(
        "A car that is eliminated rolls on before it leaves the track, and may still finish."
    ),
    OptionalRule.HIGH_WING: _("A car may trade top speed in 4th, 5th and 6th gear for a space less in corners."),
    OptionalRule.EXPERIMENTAL_ENGINE: _(
        "A car may take an engine that goes farther in top gears and fails more often."
    ),
    OptionalRule.SOFT_AND_RAIN_TIRES: _("Overshooting costs more on worn soft tires, and on rain tires in the dry."),
}


class HandsForm(forms.Form):
    ayes = forms.IntegerField(label=_("Hands in favour"), min_value=0)


@dataclass(frozen=True)
class Ballot:
    """One optional rule on the page: its votes, and the forms to cast more."""

    rule: OptionalRule
    gist: str
    tally: Tally
    ayes: list[Driver]
    noes: list[Driver]
    own: list[tuple[Driver, bool | None]]
    hands: HandsForm
    lacks_majority: bool


@rate_limited(CostlyRequest.PAGE)
@needs(Access.VISITOR)
@require_safe
def ballots(request: HttpRequest, season: Season) -> HttpResponse:
    return _show_ballots(request, season)


@needs(Access.PLAYER)
@require_POST
def vote(request: HttpRequest, season: Season, rule: str, driver: int) -> HttpResponse:
    voter, topic = get_object_or_404(season.league.drivers, pk=driver), _rule(rule)
    if voter not in _own_drivers(request, season):
        raise PermissionDenied(gettext("You can vote for your own drivers only."))
    if (answer := request.POST.get("vote")) in ("yes", "no"):
        with refusals_as_messages(request):
            votes.cast_vote(season, topic, voter, answer == "yes", actor=actor_of(request))
            said = _("%(driver)s votes yes on %(rule)s.") if answer == "yes" else _("%(driver)s votes no on %(rule)s.")
            saved = done(request, said % {"driver": voter, "rule": words(topic.message)}, "votes", season)
            return at_part(saved, rule)
    return go("votes", season)


@needs(Access.ORGANISER)
@require_POST
def show_of_hands(request: HttpRequest, season: Season, rule: str) -> HttpResponse:
    topic, form = _rule(rule), HandsForm(request.POST, prefix=rule)
    if form.is_valid():
        with refusals_on(form):
            votes.record_show_of_hands(season, topic, form.cleaned_data["ayes"], actor=actor_of(request))
            saved = done(
                request,
                _("The show of hands on %(rule)s is recorded.") % {"rule": words(topic.message)},
                "votes",
                season,
            )
            return at_part(saved, rule)
    return _show_ballots(request, season, form)


def _rule(key: str) -> OptionalRule:
    try:
        return OptionalRule(key)
    except ValueError:
        raise Http404(gettext("There is no such optional rule.")) from None


def _own_drivers(request: HttpRequest, season: Season) -> set[Driver]:
    if access_in(request, season.league) < Access.PLAYER:
        return set()
    return set(season.league.drivers.filter(player__user=actor_of(request)))


def _show_ballots(request: HttpRequest, season: Season, refused: HandsForm | None = None) -> HttpResponse:
    voters, own, names = electorate(season), _own_drivers(request, season), season.league.drivers.in_bulk()
    found = [
        Ballot(
            rule,
            str(_GISTS[rule]),
            tally,
            [names[driver] for driver, yes in tally.votes.items() if yes],
            [names[driver] for driver, yes in tally.votes.items() if not yes],
            [(driver, tally.votes.get(driver.pk)) for driver in voters if driver in own],
            refused if refused and refused.prefix == rule else HandsForm(prefix=rule.value),
            tally.ayes < majority(len(voters)),
        )
        for rule, tally in tallies(season).items()
        if season.game == Game.FORMULE_DE
    ]
    return show(
        request, "votes", season, ballots=found, voters=len(voters), needed=majority(len(voters)), refused=refused
    )
