"""Opening, ordering and closing seasons."""

import re
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from league.access import needs
from league.forms.refusals import posted, refusals_as_messages, refusals_on
from league.forms.seasons import NewSeasonForm, SeasonNameForm
from league.models import Access, League, Season
from league.names import slug_from
from league.selectors.seasons import following_season, next_round_number, rounds_to_run, seasons_in_order
from league.selectors.tables import tables
from league.services import planning, seasons
from league.services.changes import change
from league.views.shared import actor_of, done, go, sent, show
from rules.championship.presets import PRESETS
from rules.championship.standings import champions


@needs(Access.ORGANISER)
def new_season(request: HttpRequest, league: League) -> HttpResponse:
    earlier = seasons_in_order(league)
    last = next(reversed(earlier), None)
    form = NewSeasonForm(posted(request), earlier, _likely_name(league, last))
    if form.is_valid():
        with refusals_on(form, slug="name", number="rounds"):
            season = _open(league, form.cleaned_data, actor_of(request))
            return done(
                request,
                _("%(season)s is open.") % {"season": season},
                "set-up" if season.entries.exists() else "field",
                season,
            )
    return show(request, "setup/new_season", league, form=form, last=last)


@needs(Access.ORGANISER)
def order_seasons(request: HttpRequest, league: League) -> HttpResponse:
    order = seasons_in_order(league)
    if request.method == "POST":
        # Each button carries the whole order, so a double tap moves a season once.
        by_slug = {season.slug: season for season in order}
        wanted = [by_slug[slug] for slug in request.POST.get("order", "").split() if slug in by_slug]
        with refusals_as_messages(request):
            seasons.reorder_seasons(league, wanted, actor=actor_of(request))
        return go("order-seasons", league)
    rows = [(season, _swapped(order, index - 1), _swapped(order, index)) for index, season in enumerate(order)]
    return show(request, "setup/seasons", league, rows=rows)


@needs(Access.ORGANISER)
def set_up(request: HttpRequest, season: Season) -> HttpResponse:
    actor, form = actor_of(request), SeasonNameForm(sent(request, "rename"), initial={"name": season.name})
    if form.is_valid():
        with refusals_on(form):
            seasons.rename_season(season, form.cleaned_data["name"], actor=actor)
            return done(request, _("The season is renamed."), "set-up", season)
    with refusals_as_messages(request):
        if sent(request, "close"):
            seasons.close_season(season, actor=actor)
            return done(
                request,
                _("%(season)s is closed, and its champions are crowned.") % {"season": season},
                "set-up",
                season,
            )
        if sent(request, "reopen"):
            seasons.reopen_season(season, actor=actor)
            return done(request, _("%(season)s is open again.") % {"season": season}, "set-up", season)
        if sent(request, "delete"):
            seasons.delete_season(season, actor=actor)
            return done(
                request,
                _("%(season)s is deleted. You can undo that here.") % {"season": season},
                "history",
                season.league,
            )
    table = tables(season)
    return show(
        request,
        "setup/season",
        season,
        form=form,
        table=table,
        next_round=next_round_number(season),
        unrun=rounds_to_run(season),
        following=following_season(season),
        leaders=[table.roster.drivers[each.id] for each in champions([line.standing for line in table.drivers])],
        leading_teams=[table.roster.teams[each.id] for each in champions([line.standing for line in table.teams])],
    )


def _open(league: League, typed: dict[str, Any], actor: User) -> Season:
    rules = PRESETS[typed["preset"]].rules(typed["game"]) if typed["preset"] else None
    with change(league, actor):
        season = seasons.next_season(
            league,
            slug_from(typed["name"], "season"),
            typed["name"],
            actor=actor,
            game=typed["game"],
            rules=rules,
            carry_field=typed.get("carry_field", False),
        )
        if typed["rounds"] != 0:
            planning.lay_out_calendar(season, typed["rounds"], actor=actor, circuits=typed["circuits"])
        if typed["first"]:
            planning.spread_dates(
                season, typed["first"], typed["rhythm"], typed["time"], actor=actor, weeks=typed["weeks"]
            )
    return season


def _likely_name(league: League, last: Season | None) -> str:
    """The name to suggest: “2027” after “2026”, and “Winter 2027/28” after “Winter 2026/27”."""
    if last is None:
        return str(timezone.localdate(timezone=league.zone).year)
    following = re.sub(r"[0-9]+", lambda digits: str(int(digits[0]) + 1).zfill(len(digits[0])), last.name)
    return "" if following == last.name else following


def _swapped(order: list[Season], index: int) -> str:
    """The order with the season at `index` and the next one changing places."""
    if not 0 <= index < len(order) - 1:
        return ""
    return " ".join(each.slug for each in (*order[:index], order[index + 1], order[index], *order[index + 2 :]))
