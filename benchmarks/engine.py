"""A full field of the best bots, under every optional rule: CPU time per move."""

import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from statistics import median

from django.core.management import CommandError

from benchmarks._measure import peak_megabytes
from config.management.arguments import positive
from rules.championship.accidents import AccidentRules
from rules.championship.terms import Game, OptionalRule
from rules.engine.game import Engine
from rules.engine.sample import sample_field, seeded_race
from rules.engine.weekend import Setup
from rules.games import engine_for

_WARM_UP_RACES = 200  # untimed, on other seeds: they solve the tables for each weather and choice of fittings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--game", type=Game, choices=list(Game), default=Game.FORMULE_DE)
    parser.add_argument("--races", type=positive, default=100, help="timed races on each track")
    parser.add_argument("--tracks", type=positive, default=4, help="how many bundled tracks, spread over the calendar")
    parser.add_argument("--floor", type=Path, help="a Python script that prints its microseconds per move, to compare")


def run(options: Namespace) -> dict[str, object]:
    if options.floor and not options.floor.is_file():
        raise CommandError(f"There is no file {options.floor}.")
    engine = engine_for(options.game)
    tracks = list(engine.tracks().values())
    tracks = tracks[:: max(1, len(tracks) // options.tracks)][: options.tracks]
    first_races, floors, seconds, moves = [], [], 0.0, 0
    for track in tracks:
        setup = _setup(engine, options.game, track)
        first_races.append(_time(engine, setup, range(1))[0])
        _time(engine, setup, range(1, _WARM_UP_RACES))
        spent, made = _time(engine, setup, range(_WARM_UP_RACES, _WARM_UP_RACES + options.races))
        seconds, moves = seconds + spent, moves + made
        if options.floor:
            floors.append(_floor(options.floor))
    races, per_move = len(tracks) * options.races, seconds / moves * 1e6
    figures: dict[str, object] = {
        "game": options.game.value,
        "races": races,
        "moves_per_race": moves / races,
        "microseconds_per_move": per_move,
        "races_per_second": races / seconds,
        "slowest_first_race_seconds": max(first_races),
        "peak_megabytes": peak_megabytes(),
    }
    if floors:
        figures |= {"floor_microseconds_per_move": median(floors), "times_the_floor": per_move / median(floors)}
    return figures


def _setup(engine: Engine, game: Game, track: str) -> Setup:
    if game is not Game.FORMULE_DE:
        return Setup(game, track, sample_field(engine.max_cars))
    field = sample_field(engine.max_cars, points=1)
    return Setup(game, track, field, options=frozenset(OptionalRule), accidents=AccidentRules())


def _time(engine: Engine, setup: Setup, seeds: range) -> tuple[float, int]:
    started = time.process_time()
    moves = sum(seeded_race(engine, setup, seed).outcome().moves for seed in seeds)
    return time.process_time() - started, moves


def _floor(script: Path) -> float:
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    try:
        return float(done.stdout)
    except ValueError:
        raise CommandError(f"{script} should print one number: its microseconds per move.") from None
