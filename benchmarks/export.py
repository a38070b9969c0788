"""The time and memory of each kind of export, on a season as large as an import can bring."""

import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor

import django

from benchmarks._measure import peak_megabytes
from benchmarks.import_ import invented_season

_CARS = 500


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rounds", type=int, default=200, help=f"of {_CARS} cars each")


def run(options: Namespace) -> dict[str, object]:
    figures: dict[str, object] = {"rows": options.rounds * _CARS}
    # A process for each step, so that each has a peak of its own.
    with ProcessPoolExecutor(1, initializer=django.setup, max_tasks_per_child=1) as fresh:
        fresh.submit(_fill, options.rounds).result()
        for extension in ("csv", "xlsx", "ods"):
            figures |= fresh.submit(_measured, extension).result()
    return figures


def _fill(rounds: int) -> None:
    from races.imports.reading.choices import Choices
    from races.imports.services import import_now

    import_now("bench", "one", invented_season(rounds, _CARS), choices=Choices(settings={"max_races": "200"}))


def _measured(extension: str) -> dict[str, object]:
    from league.exports.files import export
    from league.models import Season

    season, started = Season.objects.get(), time.process_time()
    content = export(season, extension)
    return {
        f"{extension}_cpu_seconds": time.process_time() - started,
        f"{extension}_peak_megabytes": peak_megabytes(),
        f"{extension}_file_megabytes": len(content) / 1e6,
    }
