"""The `pitwall` command."""

import os
import sys
from contextlib import nullcontext
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError

from config import __version__
from config.home import NO_ROOM, scratch_home

_OUR_APPS = ("benchmarks", "config", "league", "races")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, every name can be printed
    try:
        with scratch_home() if arguments[:1] == ["bench"] else nullcontext():
            _run(arguments)
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (OSError, OperationalError) as error:
        sys.exit(_trouble(error))


def _trouble(error: OSError | OperationalError) -> str:
    """A fault of the machine, in place of a traceback."""
    if isinstance(error, OperationalError):
        return f"The database cannot be used: {error}"
    if error.errno in NO_ROOM:
        return f"The disk is full. Make room on it, or set PITWALL_HOME to a folder on another. ({error})"
    return f"Pitwall cannot go on: {error}"


def _run(arguments: list[str]) -> None:
    django.setup()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
    elif arguments in (["version"], ["--version"]):
        print(__version__)
    else:
        execute_from_command_line(["pitwall", *arguments])


def _overview() -> str:
    ours = sorted((name, app) for name, app in get_commands().items() if app in _OUR_APPS)
    lines = [f"  {name:<16}{load_command_class(app, name).help}" for name, app in ours]
    return "\n".join(["usage: pitwall COMMAND [--help]", "", *lines, "", "Django's own commands work too."])
