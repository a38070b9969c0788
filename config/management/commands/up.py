from argparse import ArgumentParser
from typing import Any

from config.management.serving import ServingCommand
from config.processes import worker_command
from races.demo import create_demo
from races.jobs.kinds import Queue


class Command(ServingCommand):
    help = "Serves the site and runs its workers until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--demo", action="store_true", help="add two fictional leagues to look round")

    def handle(self, *args: Any, **options: Any) -> None:
        workers = [command for queue in Queue for command in worker_command(queue, 1 if queue == Queue.LIVE else 2)]
        prepare = create_demo if options["demo"] else None
        self.serve(options, web_processes=2, workers=workers, prepare=prepare)
