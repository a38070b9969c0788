import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from league.management.base import PitwallCommand

_CHECKOUT = Path(__file__).resolve().parents[3]


class Command(PitwallCommand):
    help = "Runs the quick tests, or with --all every test. Other arguments are pytest's."

    def run_from_argv(self, argv: list[str]) -> None:
        if not (_CHECKOUT / "tests" / "settings.py").exists() or not find_spec("pytest"):
            sys.exit("The tests come with the source. Run `./pitwall test` in a checkout.")
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *argv[2:]], cwd=_CHECKOUT))
