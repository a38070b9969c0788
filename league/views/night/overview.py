"""A round at a glance: what is done, and what comes next."""

from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from league.access import access_in, needs
from league.caching import cached
from league.display.night import NightStep, has_tables, progress
from league.models import Access, Accident, Draft, Race, Round, Season
from league.selectors.accidents import DueRoll, awaits_restart, rolls_due, without_successor
from league.selectors.conflicts import conflicts
from league.selectors.results import classifications
from league.selectors.seasons import rounds_to_run, soonest_first
from league.selectors.sheets import race_sheet
from league.views.night.frame import back_to
from league.views.shared import actor_of, go
from rules.championship.accidents import RaceState
from rules.championship.league_state import BanReason


@dataclass(frozen=True)
class TableCard:
    race: Race
    state: RaceState
    cars: int
    steps: list[NightStep]
    accidents: list[Accident]
    rolls_due: list[DueRoll]
    awaits_restart: bool


@needs(Access.PLAYER)
def next_race_night(request: HttpRequest, season: Season) -> HttpResponse:
    """The round to run next, or else the last one."""
    organises = access_in(request, season.league) >= Access.ORGANISER
    round_ = next(iter(soonest_first(rounds_to_run(season))), None) or season.rounds.order_by("number").last()
    if round_ is None:
        messages.info(request, gettext("This season has no round on its calendar yet."))
        return go("set-up" if organises else "standings", season)
    return back_to(request, round_, "race-night" if organises else "my-race")


def organisers_steps(request: HttpRequest, round_: Round) -> dict[str, object]:
    """What the round's page shows to an organiser alone."""
    drafts = Draft.objects.filter(race__round=round_, user=actor_of(request))
    recorded = cached(round_.season.league, f"race night {round_.pk}", partial(_as_recorded, round_))
    return recorded | {"drafted": set(drafts.values_list("race", flat=True))}


def _as_recorded(round_: Round) -> dict[str, object]:
    """The part of the page that follows from the record alone, and so is the same for every organiser."""
    season = round_.season
    sheet = race_sheet(season, round_.number)
    cards = [
        TableCard(
            each.race,
            each.race.state,
            len(sheet.table(each.race.table).starters),
            [] if each.race.has_result else progress(each.race, sheet),
            each.accidents if season.rules.accidents else [],
            rolls_due(each.race),
            awaits_restart(each.race),
        )
        for each in classifications(round_, sheet.record)
    ]
    return {
        "cards": cards,
        "starters": sum(card.cars for card in cards),
        "banned": [
            car
            for car in sheet.everyone
            if car.ban and car.ban.reason not in (BanReason.CAREER_OVER, BanReason.NOT_YET)
        ],
        "needs_seating": sheet.needs_seating,
        "warnings": sheet.warnings,
        "conflicts": conflicts(season.league),
        "without_successor": list(without_successor(season)),
        "has_tables": has_tables(round_),
        "has_field": bool(sheet.record.facts.entries),
    }
