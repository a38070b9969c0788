"""How well the model names the next race's winner, from earlier races only."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np
from django.core.management import CommandError

from league.models import Season
from league.selectors.facts import season_record
from races.imports.reading.choices import Choices
from races.imports.services import import_now
from rules.championship.facts import Car, Entry, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.scoring import score_round
from rules.championship.standings import standings
from rules.championship.terms import Status
from rules.forecast.field import ExpectedDriver
from rules.forecast.pace import Tuning, estimate

TUNINGS = [Tuning(*each) for each in product((1, 2, 3), (0.5, 0.75, 1), (0.5, 1))]
_ROOM = Choices.from_data({"settings": {"max_races": "200", "cars_per_team": "100"}})


class Trial(NamedTuple):
    """One race to forecast. The field is every car that has a row in its result, non-starters too."""

    so_far: SeasonFacts
    last_season: SeasonFacts | None
    field: list[ExpectedDriver]
    winner: int  # an index into `field`

    def loss(self, tuning: Tuning) -> float:
        chances = estimate(self.so_far, self.last_season, self.field, tuning).win_chances(np.random.default_rng(0))
        return -math.log(chances[self.winner])

    def baseline_loss(self) -> float:
        points = {line.id: line.points for line in standings(self.so_far).drivers}
        weights = [points.get(each.driver, 0) + 1 for each in self.field]
        return -math.log(weights[self.winner] / sum(weights))


def score_model(folder: Path) -> dict[str, object]:
    by_year = real_trials(folder)
    pooled = [trial for each in by_year.values() for trial in each]
    losses = {tuning: {year: _losses(each, tuning) for year, each in by_year.items()} for tuning in TUNINGS}
    shipped = losses[Tuning()]
    luck = [trial for seed in range(40) for trial in trials(dice_season(10, 16, seed), None)]
    return {
        "races": len(pooled),
        "baseline_log_loss": fmean(trial.baseline_loss() for trial in pooled),
        "log_loss": fmean(loss for each in shipped.values() for loss in each),
        "log_loss_leaving_one_season_out": fmean(_leave_one_out(losses)) if len(by_year) > 1 else None,
        "log_loss_without_last_season": fmean(trial._replace(last_season=None).loss(Tuning()) for trial in pooled),
        **{f"baseline_{year}": fmean(trial.baseline_loss() for trial in each) for year, each in by_year.items()},
        **{f"log_loss_{year}": fmean(each) for year, each in shipped.items()},
        "pure_luck_baseline_log_loss": fmean(trial.baseline_loss() for trial in luck),
        "pure_luck_log_loss": fmean(_losses(luck, Tuning())),
    }


def real_trials(folder: Path) -> dict[int, list[Trial]]:
    """Imports the folder into one league. A season's predecessor is the year before, if the folder has it."""
    seasons = {}
    for file in sorted(folder.glob("results-[0-9][0-9][0-9][0-9].csv")):
        year = file.stem[-4:]
        import_now("real", year, file.read_bytes(), file_name=file.name, choices=_ROOM)
        seasons[int(year)] = season_record(Season.objects.get(league__slug="real", slug=year)).facts
    by_year = {year: list(trials(season, seasons.get(year - 1))) for year, season in seasons.items()}
    if not any(by_year.values()):
        raise CommandError(f"{folder} has no file of two or more rounds named like results-1994.csv.")
    return {year: each for year, each in by_year.items() if each}


def trials(season: SeasonFacts, last_season: SeasonFacts | None) -> Iterator[Trial]:
    for turn, round_ in enumerate(season.rounds[1:], 1):
        scores = sorted(score_round(season, round_), key=lambda score: score.car.driver)
        field = [ExpectedDriver(score.car.driver, score.car.team) for score in scores]
        so_far = replace(season, rounds=season.rounds[:turn])
        yield from (Trial(so_far, last_season, field, index) for index, score in enumerate(scores) if score.won)


def dice_season(drivers: int, rounds: int, seed: int) -> SeasonFacts:
    """Equal drivers in teams of two, of whom a fifth retire from each race."""
    random = Random(seed)
    entries = [Entry(driver, (driver + 1) // 2) for driver in range(1, drivers + 1)]

    def race() -> RaceFacts:
        order = enumerate(random.sample(entries, drivers), 1)
        cars = [Car(entry.driver, entry.team, Status.FINISHED, place) for place, entry in order]
        finishers = drivers - drivers // 5
        return RaceFacts(
            cars=cars[:finishers] + [c._replace(status=Status.RETIRED, place=None) for c in cars[finishers:]]
        )

    return SeasonFacts(rounds=[RoundFacts(number, [race()]) for number in range(1, rounds + 1)], entries=entries)


def _losses(some: Sequence[Trial], tuning: Tuning) -> list[float]:
    return [trial.loss(tuning) for trial in some]


def _leave_one_out(losses: dict[Tuning, dict[int, list[float]]]) -> Iterator[float]:
    """Each season's losses under the tuning that does best on the other seasons."""
    for year in losses[Tuning()]:
        elsewhere = {
            tuning: sum(sum(each) for other, each in by_year.items() if other != year)
            for tuning, by_year in losses.items()
        }
        yield from losses[min(elsewhere, key=elsewhere.__getitem__)][year]
