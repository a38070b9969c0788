import sys
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from league.management.base import PitwallCommand
from races.imports.job import RefusedError
from races.imports.reading.choices import SEPARATORS, Cells, Choices, DateOrder
from races.imports.reading.loading import MAX_BYTES
from races.imports.services import import_now
from races.imports.settings import gather
from races.imports.text import objections, print_changes, print_preview, warnings
from races.jobs import Progress


def _pair(text: str) -> tuple[str, str]:
    at = text.find("=", 1)  # a name may itself start with the sign
    if at < 0:
        raise ArgumentTypeError(f'"{text}" is not in the form KEY=VALUE')
    return text[:at].strip(), text[at + 1 :].strip()


class Command(PitwallCommand):
    help = "Imports results from CSV, TSV, xlsx, xls, ods or a list of names, making league and season as needed."

    def add_arguments(self, parser: CommandParser) -> None:
        def add_pairs(flag: str, form: str, help_: str) -> None:
            parser.add_argument(flag, type=_pair, action="append", default=[], metavar=form, help=help_)

        parser.add_argument("file", metavar="FILE", help="the file, or - for standard input")
        parser.add_argument("--league", required=True, metavar="L")
        parser.add_argument("--season", default="", metavar="S", help="(default: each season that the file names)")
        parser.add_argument("--round", type=int, metavar="N", help="for a single race (default: the next unplayed)")
        parser.add_argument("--dry-run", action="store_true", help="print the preview and change nothing")
        parser.add_argument("--no-players", action="store_true", help="give new drivers no player of their own name")
        parser.add_argument("--overwrite", action="store_true", help="let the file win where it conflicts with Pitwall")
        add_pairs("--answer", "KEY=VALUE", "settle one question of the merge, such as round-3=pitwall")
        add_pairs("--set", "KEY=VALUE", "a rule of the season, such as max_races=17 or team_adjustment=Volpe:-3")
        parser.add_argument("--sheet", default="", metavar="NAME", help="the sheet to read, or * for a sheet a race")
        parser.add_argument("--encoding", default="", help="of a text file, such as cp1250")
        parser.add_argument("--separator", default="", choices=list(SEPARATORS))
        parser.add_argument("--cells", default="", choices=list(map(str, Cells)), help="what a grid of races holds")
        parser.add_argument("--dates", default="", choices=list(map(str, DateOrder)))
        add_pairs("--column", "HEADER=ROLE", "what a column holds, such as Rijder=driver, C=position or Notes=ignore")
        add_pairs("--line", "NUMBER=ROLE", "what a line holds, such as 7=ignore or 3=header")
        add_pairs("--status", "WORD=MEANING", "a status word, such as Boom=retired or 0=absent")
        add_pairs("--driver", "NAME=DRIVER", "the driver that a name in the file means")
        add_pairs("--team", "NAME=TEAM", "the team that a name in the file means")

    def handle(self, *args: Any, **options: Any) -> None:
        dry_run, name = options["dry_run"], options["file"]
        try:
            report = import_now(
                options["league"],
                options["season"],
                self._read(name),
                file_name="" if name == "-" else Path(name).name,
                choices=self._choices(options),
                dry_run=dry_run,
                on_progress=self._show_progress if self.stderr.isatty() else None,
            )
        except RefusedError as refusal:
            report = refusal.report
        if self.stderr.isatty():
            self.stderr.write("\r\x1b[K", ending="")
        if dry_run:
            print_preview(report, self.stdout)
        if not report.blocked:
            print_changes(report, self.stdout)
        for line in warnings(report):
            self.stderr.write(line, self.style.WARNING)
        if report.blocked:
            raise CommandError("\n  ".join([str(report.summary(dry_run=dry_run)), *objections(report)]))
        for sentence in (report.summary(dry_run=dry_run), *report.notices):
            self.stdout.write(str(sentence))

    def _choices(self, options: dict[str, Any]) -> Choices:
        return Choices(
            **{name: options[name] for name in ("round", "sheet", "encoding", "separator", "cells", "dates")},
            columns={header: role.lower() for header, role in options["column"]},
            lines={number: role.lower() for number, role in options["line"]},
            answers=dict(options["answer"]),
            overwrite=options["overwrite"],
            no_players=options["no_players"],
            statuses={word: meaning.lower() for word, meaning in options["status"]},
            drivers=dict(options["driver"]),
            teams=dict(options["team"]),
            settings=gather(options["set"]),
        )

    def _read(self, name: str) -> bytes:
        """One byte past the limit is enough to refuse it."""
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        try:
            with Path(name).open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"{name} cannot be read: {error.strerror}.") from error

    def _show_progress(self, progress: Progress) -> None:
        self.stderr.write(f"\r\x1b[K{progress.percent:3}% {progress.note or ''}", str, ending="")
