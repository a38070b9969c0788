"""Which rounds can be simulated."""

from typing import Any

from django.db.models import QuerySet

from league.models import Round, Season
from league.selectors.seasons import calendar_of, last_played, rounds_to_add, rounds_to_run, slot
from races.models import UNFINISHED, Job
from races.replays.selectors import simulated_races
from rules.championship.calendar import check_new_round
from rules.errors import IllegalError
from rules.messages import Message, from_json


def rounds_left(season: Season) -> list[int]:
    """The rounds still to simulate, in order. A season with no calendar of its own runs to its `max_races`."""
    if season.closed:
        return []
    numbers = [round_.number for round_ in rounds_to_run(season)]
    last = season.rounds.order_by("number").last()
    if last is None or not last.planned:
        numbers += [each for each in rounds_to_add(season, calendar_of(season)) if last is None or each > last.number]
    return numbers


def rounds_to_simulate(season: Season, number: int | None) -> list[int]:
    """Round `number` alone, refused unless it is due, or with None all that are left."""
    if season.closed:
        raise IllegalError(
            Message(
                "simulation.season_closed", "{season} is closed. Reopen it to simulate a round.", season=season.name
            )
        )
    left = rounds_left(season)
    if number is None:
        return left
    round_ = season.rounds.filter(number=number).first()
    if number not in left:
        raise IllegalError(_why_not(season, number, round_), "round")
    if round_ is None or round_.state != Round.State.POSTPONED:
        _check_due(season, number, left)
    return [number]


def jobs_under_way(season: Season) -> QuerySet[Job]:
    return season.league.jobs.filter(kind="simulation", state__in=UNFINISHED, payload__season=season.pk)


def races_of(job: Job) -> list[dict[str, Any]]:
    """A finished simulation's races. One that has since been undone or corrected has no `replay`."""
    season = Season.objects.filter(league=job.league, pk=job.payload["season"]).first()
    standing = simulated_races(season).filter(seed=job.payload["seed"]) if season else []
    replays = {each.get_absolute_url() for each in standing}
    return [
        race
        | {
            "replay": race["replay"] in replays and race["replay"],
            "warning": race["warning"] and from_json(race["warning"]),
        }
        for race in job.result["races"]
    ]


def _why_not(season: Season, number: int, round_: Round | None) -> Message:
    if round_ is None:
        check_new_round(calendar_of(season), number, season.rules)
        return Message(
            "simulation.not_on_calendar",
            "Round {round} is not on the calendar of {season}.",
            round=number,
            season=season.name,
        )
    if round_.state == Round.State.CANCELLED:
        return Message("simulation.round_cancelled", "Round {round} is cancelled.", round=number)
    return Message(
        "simulation.has_result",
        "Round {round} already has a result, and a simulation never replaces one.",
        round=number,
    )


def _check_due(season: Season, number: int, left: list[int]) -> None:
    """A postponed round, or a gap that the season has already gone past, holds nothing up."""
    last = last_played(season)
    postponed = set(season.rounds.filter(state=Round.State.POSTPONED).values_list("number", flat=True))
    for earlier in left:
        if (slot(last) if last else 0) <= earlier < number and earlier not in postponed:
            raise IllegalError(
                Message(
                    "simulation.out_of_order",
                    "Round {round} comes first: rounds run in order, since pits, points and injuries carry on.",
                    round=earlier,
                ),
                "round",
            )
