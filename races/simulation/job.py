"""The simulation jobs. Each round commits with its checkpoint, so that a retry takes up where a crash left off."""

from django.db import transaction
from django.urls import reverse

from league.models import Season
from races.jobs import Run
from races.simulation.exhibitions import exhibition_weekend, keep_exhibition
from races.simulation.rounds import play_round, simulate_round
from races.simulation.weekends import dice_for, play
from rules.errors import IllegalError, RuleError
from rules.messages import Message, Plural


def run_simulation(run: Run) -> None:
    season, actor = _season(run), run.job.user
    numbers, seed = run.job.payload["rounds"], run.job.payload["seed"]
    races = run.job.result.get("races", [])
    for turn in range(run.job.result.get("rounds_done", 0), len(numbers)):
        number = numbers[turn]
        run.progress(turn, len(numbers), Message("round.heading", "Round {round}", round=number))
        try:
            tables = play_round(season, number, seed)
            with transaction.atomic():
                reports = simulate_round(season, number, seed, tables, actor=actor)
                races = [*races, *(report._asdict() for report in reports)]
                run.checkpoint({"rounds_done": turn + 1, "races": races})
        except RuleError as refusal:
            said = Message(
                "simulation.round_refused",
                "Round {round} was not simulated. {reason}",
                round=number,
                reason=refusal.message,
            )
            raise IllegalError(said, refusal.field) from refusal
    rounds = len({race["round"] for race in races})
    summary = Message("simulation.nothing_left", "Every round already has a result.")
    if rounds:
        summary = Plural(
            "simulation.done",
            "Simulated {count} round with seed {seed}.",
            "Simulated {count} rounds with seed {seed}.",
            count=rounds,
            seed=str(seed),
        )
    url = reverse("standings", args=(season.league.slug, season.slug))
    run.finish({"summary": summary, "url": url, "races": races})


def run_exhibition(run: Run) -> None:
    season, seed = _season(run), run.job.payload["seed"]
    weekend = exhibition_weekend(season, run.job.payload["track"])
    run.progress(0, 1, Message("exhibition.racing", "Racing at {track}", track=weekend.track.label))
    played = play(weekend.setup, dice_for(seed, "exhibition"))
    with transaction.atomic():
        exhibition = keep_exhibition(season, weekend, played, seed)
        summary = Message("exhibition.ready", "The exhibition at {track} is ready to watch.", track=weekend.track.label)
        run.finish({"summary": summary, "url": exhibition.get_absolute_url(), "exhibition": exhibition.pk})


def _season(run: Run) -> Season:
    season = Season.objects.filter(league=run.job.league, pk=run.job.payload["season"]).first()
    if season is None:
        raise IllegalError(Message("simulation.season_deleted", "The season has been deleted."))
    return season
