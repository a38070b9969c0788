from typing import Any

from config.management.serving import ServingCommand
from config.processes import worker_command
from races.jobs.kinds import Queue


class Command(ServingCommand):
    help = "Serves the site and runs its workers until Ctrl-C."

    def handle(self, *args: Any, **options: Any) -> None:
        workers = [*worker_command(Queue.JOBS, 2), *worker_command(Queue.LAB, 2)]
        self.serve(options["host"], options["port"], web_processes=2, workers=workers)
