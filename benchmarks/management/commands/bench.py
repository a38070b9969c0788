import json
import pkgutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from rich.console import Console
from rich.table import Table

import benchmarks
from config.home import SCRATCH_PREFIX
from league.management.base import PitwallCommand


class Command(PitwallCommand):
    help = "Measures speed, on scratch data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = parser.add_subparsers(dest="name", required=True, metavar="NAME")
        for name, module in _benchmarks().items():
            benchmark = names.add_parser(name, help=(module.__doc__ or "").partition("\n")[0].replace("%", "%%"))
            benchmark.add_argument("--format", choices=["table", "json"], default="table")
            if hasattr(module, "add_arguments"):
                module.add_arguments(benchmark)

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.PITWALL_HOME.name.startswith(SCRATCH_PREFIX):
            raise CommandError("Run it as `pitwall bench`, which gives it scratch data.")
        figures = _benchmarks()[options["name"]].run(Namespace(**options))
        if options["format"] == "json":
            self.stdout.write(json.dumps(figures, indent=2))
            return
        table = Table("Figure", "Value", box=None)
        for name, value in _flattened(figures):
            table.add_row(name, f"{value:,.3f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value))
        Console(markup=False, highlight=False).print(table)


def _flattened(figures: dict[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in figures.items():
        yield from _flattened(value, f"{prefix}{name} ") if isinstance(value, dict) else [(prefix + name, value)]


def _benchmarks() -> dict[str, ModuleType]:
    """The benchmarks by name: each public module of the package. A trailing underscore lets `import` be a name."""
    return {
        found.name.rstrip("_"): import_module(f"{benchmarks.__name__}.{found.name}")
        for found in pkgutil.iter_modules(benchmarks.__path__)
        if not (found.ispkg or found.name.startswith("_"))
    }
