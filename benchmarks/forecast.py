"""Times the season simulation or, given real seasons, scores the model's forecasts of each race's winner."""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from benchmarks._measure import peak_megabytes
from config.management.arguments import positive

DRIVERS, ROUNDS_RUN, ROUNDS_LEFT = 10, 8, 8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seasons", type=positive, default=100_000, help="how many seasons to simulate")
    parser.add_argument(
        "--real-seasons", type=Path, metavar="FOLDER", help="score the model on the folder's results-YEAR.csv files"
    )


def run(options: Namespace) -> dict[str, object]:
    # Imported here, because every benchmark's module is loaded to build the command's help.
    from benchmarks._forecast_scores import dice_season, score_model
    from rules.championship.remaining import rounds_left
    from rules.forecast.chances import title_chances

    if options.real_seasons:
        return score_model(options.real_seasons)
    season = dice_season(DRIVERS, ROUNDS_RUN, seed=0)
    started, cpu_started = time.perf_counter(), time.process_time()
    left = rounds_left([season], range(ROUNDS_RUN + 1, ROUNDS_RUN + ROUNDS_LEFT + 1))
    title_chances(season, None, left, options.seasons, seed=0)
    return {
        "seasons": options.seasons,
        "drivers": DRIVERS,
        "rounds_left": ROUNDS_LEFT,
        "seconds": time.perf_counter() - started,
        "cpu_seconds": time.process_time() - cpu_started,
        "peak_megabytes": peak_megabytes(),
    }
