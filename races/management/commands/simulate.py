from argparse import ArgumentParser
from typing import Any

from league.management.season import SeasonCommand, find_season
from races.jobs import Progress
from races.simulation.services import simulate_now
from rules.messages import from_json


class Command(SeasonCommand):
    help = "Has bots race rounds that have no result, and records them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--round", type=int, metavar="N", help="this round, which must be the next to run")
        which.add_argument("--rest", action="store_true", help="every round that is left")
        parser.add_argument(
            "--seed", type=int, metavar="N", help="supplies every roll not yet made (default: a new one)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        job = simulate_now(find_season(options), options["round"], seed=options["seed"], on_progress=self._report)
        for race in job.result["races"]:
            table = f", table {race['table']}" if race["table"] > 1 else ""
            ending = f"won by {race['winner']}" if race["winner"] else "nobody finished"
            self.stdout.write(f"Round {race['round']}{table}, {race['track']}: {ending}")
            if race["warning"]:
                self.stderr.write(str(from_json(race["warning"])))
        self.stdout.write(str(job.summary))

    def _report(self, progress: Progress) -> None:
        self.stderr.write(f"{progress.percent:3}% {progress.note or ''}", style_func=str)
