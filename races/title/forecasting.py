"""Making a forecast, and the job that keeps a season's up to date."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.urls import reverse

from league.models import Season
from league.selectors.title import SeasonOutlook, season_outlook
from races.jobs import Run
from races.models import Forecast
from races.title.moments import DEFAULT_SEED, ChancesAfterRound, fingerprint
from races.title.selectors import can_forecast, stored_moments
from rules.championship.remaining import rounds_left
from rules.errors import IllegalError
from rules.forecast.chances import title_chances
from rules.forecast.field import MAX_FIELD, as_it_stood
from rules.messages import Message

SEASONS, SEASONS_FOR_THE_CHART = 20_000, 4_000
ROUNDS_CHARTED = 30
_USUAL_CARS = 500  # entries times rounds left; past this, fewer seasons are played
_FEWEST_SEASONS = 500


def forecast(
    ahead: SeasonOutlook, seed: int = DEFAULT_SEED, seasons: int = SEASONS, on_batch: Callable[[], None] = lambda: None
) -> ChancesAfterRound:
    if not can_forecast(ahead):
        raise IllegalError(
            Message(
                "forecast.too_large",
                "Chances are worked out for seasons of at most {most} drivers or teams.",
                most=MAX_FIELD,
            )
        )
    cars = len(ahead.season.entries) * len(ahead.left)
    seasons = max(_FEWEST_SEASONS, seasons * _USUAL_CARS // max(cars, _USUAL_CARS))
    chances = title_chances(ahead.season, ahead.last_season, ahead.left, seasons, seed, on_batch)
    after = next((each.number for each in reversed(ahead.season.rounds) if each.played), 0)
    return ChancesAfterRound(after, fingerprint(ahead), seasons if ahead.left else 0, chances.drivers, chances.teams)


def run_forecast(run: Run) -> None:
    """Brings a season's chances up to date. Earlier rounds whose facts have not changed are not played again."""
    season = Season.objects.filter(pk=run.job.payload["season"], league=run.job.league).first()
    if season is None or not can_forecast(ahead := season_outlook(season)):
        run.finish({"summary": Message("forecast.nothing", "There is nothing to forecast.")})
        return
    stored = stored_moments(season)
    known = {moment.inputs: moment for moment in stored[:-1]}
    earlier, inputs = _earlier(ahead), fingerprint(ahead)
    moments = []
    for done, then in enumerate(earlier):
        report = partial(run.progress, done, len(earlier) + 1)
        moments.append(known.get(fingerprint(then)) or forecast(then, seasons=SEASONS_FOR_THE_CHART, on_batch=report))
    report = partial(run.progress, len(earlier), len(earlier) + 1)
    moments.append(stored[-1] if stored and stored[-1].inputs == inputs else forecast(ahead, on_batch=report))
    with transaction.atomic():
        values = {"moments": [moment.to_data() for moment in moments]}
        Forecast.objects.update_or_create(season=season, defaults=values)
        url = reverse("title-race", args=(season.league.slug, season.slug))
        run.finish(
            {
                "summary": Message("forecast.done", "Worked out the title chances of {season}.", season=season.name),
                "url": url,
            }
        )


def _earlier(ahead: SeasonOutlook) -> list[SeasonOutlook]:
    """The season ahead of each of its results."""
    played = [each.number for each in ahead.season.rounds if each.played]
    to_come = [each.number for each in ahead.left if each.number not in played]
    outlooks = []
    for count in range(len(played))[-ROUNDS_CHARTED:]:
        history = [*ahead.history[:-1], as_it_stood(ahead.season, count)]
        outlooks.append(SeasonOutlook(history, rounds_left(history, played[count:] + to_come)))
    return outlooks
