"""Where the processes of `config.processes` begin."""

import os
import sys
from importlib import import_module

import django

from config.processes import end_with_parent


def main(role: str, *arguments: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    end_with_parent()
    if role == "web":
        from config.web import serve

        application, host, port, processes = arguments
        serve(application, host, int(port), int(processes))
    elif role == "compile":
        import_module("config.wsgi")
    else:
        django.setup()
        from config.worker import work
        from races.jobs.kinds import Queue

        work(Queue(*arguments))


if __name__ == "__main__":
    main(*sys.argv[1:])
