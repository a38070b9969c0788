from argparse import ArgumentParser
from typing import Any

from django.db import connection

from config.management.arguments import positive
from config.processes import running, supervise, until_stopped, worker_command
from league.management.base import PitwallCommand
from races.jobs.kinds import Queue


class Command(PitwallCommand):
    help = "Runs Celery workers, without the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=[queue.value for queue in Queue], help="only this queue (default: all)")
        parser.add_argument("--processes", type=positive, default=1, help="how many for each queue (default: 1)")

    def handle(self, *args: Any, **options: Any) -> None:
        queues = [options["queue"]] if options["queue"] else list(Queue)
        commands = [command for queue in queues for command in worker_command(queue, options["processes"])]
        connection.close()
        with until_stopped(), running(commands) as workers:
            supervise(workers)
