from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from league.exports.files import export
from league.management.season import SeasonCommand, find_season


class Command(SeasonCommand):
    help = "Saves the whole season as .xlsx or .ods, or its results as .csv. Each can be imported again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--output", required=True, type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        output = Path(options["output"])
        content = export(find_season(options), output.suffix.lower().removeprefix("."))
        # Under another name first, so that a full disk cannot leave half a file in place of a good one.
        partial = output.with_name(f".{output.name}.part")
        try:
            try:
                partial.write_bytes(content)
                partial.replace(output)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from error
        self.stderr.write(f"Saved {output}", style_func=str)
