"""The best Formule Dé bot on every circuit: against the solved optimum, in traffic, and against short-sighted bots."""

import time
from argparse import ArgumentParser, Namespace
from statistics import mean

from rich.console import Console
from rich.progress import track

from benchmarks._measure import peak_megabytes
from config.management.arguments import positive


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--laps", type=positive, default=1000, help="solo laps on each circuit")
    parser.add_argument("--races", type=positive, default=50, help="races of each kind on each circuit")


def run(options: Namespace) -> dict[str, object]:
    from benchmarks.proving import bots
    from rules.formule_de.engine import ENGINE

    figures: dict[str, object] = {}
    solving, off_optimum, off_reference, finishing, winning = [], [], [], [], []
    for name, text in track(ENGINE.tracks().items(), "Racing", console=Console(stderr=True), transient=True):
        solving.append(-time.process_time())
        bots.solve_circuit(text)
        solving[-1] += time.process_time()
        solved, solo = bots.solved_lap(text), bots.solo_lap(text, options.laps)
        off_optimum.append(abs(solo / solved - 1))
        if reference := bots.REFERENCE_MOVES.get(name):
            off_reference.append(abs(solo / reference - 1))
        finishing.append(bots.finishing_rate(text, options.races))
        winning.append(bots.winning_rate(text, options.races))
        figures[name] = f"solved {solved:.2f}, bot {solo:.2f}, finishes {finishing[-1]:.0%}, wins {winning[-1]:.0%}"
    return figures | {
        "worst_percent_from_optimum": 100 * max(off_optimum),
        "mean_percent_from_reference": 100 * mean(off_reference),
        "finishing_percent": 100 * mean(finishing),
        "winning_percent": 100 * mean(winning),
        "slowest_solve_seconds": max(solving),
        "peak_megabytes": peak_megabytes(),
    }
