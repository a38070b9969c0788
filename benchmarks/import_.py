"""How long an import takes, how that grows with the rows, and its memory at the row limit."""

import time
from argparse import ArgumentParser, Namespace
from itertools import count
from pathlib import Path
from random import Random

from benchmarks._measure import peak_megabytes

_ROUNDS, _CARS = 16, 28  # a Formula One season of the 1990s
_REPEATS = 3
_leagues = count()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--file", type=Path, help="time this season instead of an invented one of 448 rows")
    parser.add_argument("--quick", action="store_true", help="leave out the file at the row limit")


def run(options: Namespace) -> dict[str, object]:
    from races.imports.reading.loading import MAX_ROWS

    season = options.file.read_bytes() if options.file else invented_season(_ROUNDS, _CARS)
    first = _timed(season)
    rows, seconds, cpu = _best(season)
    figures: dict[str, object] = {"rows": rows, "first_seconds": first[1], "seconds": seconds, "cpu_seconds": cpu}
    plain = _best(invented_season(_ROUNDS, _CARS))[2]
    figures["ten_times_the_rounds_ratio"] = _best(invented_season(10 * _ROUNDS, _CARS))[2] / plain
    figures["ten_times_the_cars_ratio"] = _best(invented_season(_ROUNDS, 10 * _CARS))[2] / plain
    if not options.quick:
        rows, seconds, cpu = _timed(invented_season(200, MAX_ROWS // 200))
        figures |= {"limit_rows": rows, "limit_seconds": seconds, "limit_cpu_seconds": cpu}
        figures["limit_peak_megabytes"] = peak_megabytes()
    return figures


def _best(data: bytes) -> tuple[int, float, float]:
    return min((_timed(data) for _ in range(_REPEATS)), key=lambda figures: figures[2])


def _timed(data: bytes) -> tuple[int, float, float]:
    """Rows, seconds and CPU seconds of the whole job, into a new league."""
    from races.imports.reading.choices import Choices
    from races.imports.services import import_now

    started, cpu = time.perf_counter(), time.process_time()
    report = import_now(f"bench-{next(_leagues)}", "one", data, choices=Choices(settings={"max_races": "200"}))
    return sum(each.cars for each in report.rounds), time.perf_counter() - started, time.process_time() - cpu


def invented_season(rounds: int, cars: int) -> bytes:
    dice, lines = Random(1), ["round,race,date,driver,team,grid,position,laps,reason"]
    for number in range(1, rounds + 1):
        race = f"{number},Grand Prix {number},2026-01-{number % 28 + 1:02}"
        for place, car in enumerate(dice.sample(range(cars), cars), 1):
            ending = f"{place},70," if 2 * place <= cars else f"DNF,{dice.randrange(70)},Engine"
            lines.append(f"{race},Invented Driver {car},Team {car // 2},{car + 1},{ending}")
    return "\n".join(lines).encode()
