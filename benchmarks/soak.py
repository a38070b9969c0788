"""Seeded Formule Dé races on every circuit, each replayed from its saved form with every step checked."""

from argparse import ArgumentParser, Namespace

from django.core.management import CommandError
from rich.console import Console
from rich.progress import Progress

from benchmarks._measure import peak_megabytes
from config.management.arguments import positive
from rules.championship.accidents import Harm


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--races", type=positive, default=10_000)


def run(options: Namespace) -> dict[str, object]:
    from benchmarks.proving.soak import soak
    from rules.formule_de.engine import ENGINE

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Racing", total=options.races)
        report = soak(options.races, list(ENGINE.tracks().values()), lambda done: bar.update(task, completed=done))
    if report.faults:
        raise CommandError("\n".join([f"{len(report.faults)} faults:", *report.faults[:20]]))
    return {
        "races": report.races,
        "faults": len(report.faults),
        "moves": report.moves,
        "longest_race_turns": report.longest_race_turns,
        "restarts": report.restarts,
        "races_stopped": report.stopped,
        "accident_rolls": len(report.harms),
        "serious_percent": 100 * report.share(Harm.INJURED, Harm.CAREER_OVER),
        "serious_margin_about_5_percent": 100 * report.margin(0.05),
        "career_over_percent": 100 * report.share(Harm.CAREER_OVER),
        "career_over_margin_about_half_a_percent": 100 * report.margin(0.005),
        "peak_megabytes": peak_megabytes(),
    }
