"""Where the processes of `config.processes` begin."""

import gc
import os
import pkgutil
import socket
import sys
from importlib import import_module

import django
from django.conf import settings

from config.lifeline import end_with_parent


def main(role: str, *arguments: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    end_with_parent()
    if role == "web":
        _serve(*arguments)
    elif role == "compile":
        import_module("config.wsgi")
    else:
        django.setup()
        from config.worker import work
        from races.jobs.kinds import Queue

        work(Queue(*arguments))


def _serve(application: str, *where: str) -> None:
    """Serves the site. `where` is an inherited socket's number, or a host and a port."""
    from config import web

    site = pkgutil.resolve_name(application)
    import_module(settings.ROOT_URLCONF)
    # A full collection stops every request for up to a quarter of a second. These make it short, and rare.
    gc.freeze()
    gc.set_threshold(10_000, 5, 5)
    web.serve(site, socket.socket(fileno=int(where[0])) if len(where) == 1 else web.listen(where[0], int(where[1])))


if __name__ == "__main__":
    main(*sys.argv[1:])
