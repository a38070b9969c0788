from argparse import ArgumentParser
from typing import Any

from config.management.arguments import positive
from config.management.serving import ServingCommand


class Command(ServingCommand):
    help = "Serves the site, without a worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--processes", type=positive, default=2, help="how many web processes (default: 2)")

    def handle(self, *args: Any, **options: Any) -> None:
        self.serve(options, options["processes"])
