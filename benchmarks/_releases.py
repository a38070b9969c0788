"""This release and another, each timing the same pages in a process and a data directory of its own."""

import json
import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from django.conf import settings
from django.core.management import CommandError

Figures = dict[str, dict[str, float]]  # `cpu_ms` and `queries`, by what was timed
_HERE = Path(__file__).resolve().parent
_RUN_TIMER = f"import runpy; runpy.run_path({str(_HERE / '_page_timer.py')!r}, run_name='__main__')"


def add_against(parser: ArgumentParser) -> None:
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="also time another release, in the same run")


def time_pages(trial: str, repeats: int, against: Path | None, **environment: str) -> list[Figures]:
    """The medians for this release, and then for the other. They take turns, so a disturbance falls on both alike."""
    launchers = [[sys.executable, "-c", "from config.cli import main; main()"]]
    if against:
        if not (against / "pitwall").is_file():
            raise CommandError(f"{against} is not a checkout of Pitwall.")
        launchers.append([sys.executable, str(against.resolve() / "pitwall")])
    with ExitStack() as stack:
        timers = [stack.enter_context(_timer(launcher, environment)) for launcher in launchers]
        # The first turn builds the leagues, and loads the code and templates.
        turns = [[_ask(timer, trial) for timer in timers] for _ in range(1 + repeats)][1:]
    return [
        {
            name: {
                "cpu_ms": round(median(run[name][0] for run in runs), 2),
                "queries": max(run[name][1] for run in runs),
            }
            for name in runs[0]
        }
        for runs in zip(*turns, strict=True)
    ]


@contextmanager
def _timer(launcher: list[str], environment: dict[str, str]) -> Iterator["subprocess.Popen[str]"]:
    with (
        tempfile.TemporaryDirectory(dir=settings.PITWALL_HOME) as home,
        subprocess.Popen(
            [*launcher, "shell", "--no-imports", "--command", _RUN_TIMER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=_HERE.parent,
            env=os.environ | environment | {"PITWALL_HOME": home},
        ) as timer,
    ):
        yield timer


def _ask(timer: "subprocess.Popen[str]", trial: str) -> dict[str, list[float]]:
    assert timer.stdin is not None
    assert timer.stdout is not None
    print(trial, file=timer.stdin, flush=True)
    if not (answer := timer.stdout.readline()):
        raise CommandError("The pages could not be timed. The reason is above.")
    costs: dict[str, list[float]] = json.loads(answer)
    return costs
