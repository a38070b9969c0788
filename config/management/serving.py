"""What `up` and `web` share: listening on an address, and saying where."""

import socket
import uuid
from argparse import ArgumentParser
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.db import connection

from config import processes, web
from config.installation.reach import LISTENING
from config.management.arguments import site_url
from league.management.base import PitwallCommand
from league.services.accounts import first_owner_link


class ServingCommand(PitwallCommand):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._compiling = ExitStack()

    def execute(self, *args: Any, **options: Any) -> str | None:
        """A first start spends seconds migrating and as many compiling, so another core does the compiling."""
        with self._compiling:
            self._compiling.enter_context(processes.running(processes.compile_command()))
            return super().execute(*args, **options)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            nargs="?",
            const="0.0.0.0",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0, or no value, lets in other devices (default: this machine only)",
        )
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")
        parser.add_argument(
            "--url", type=site_url, help="the address at which a tunnel or proxy serves it (default: PITWALL_URL)"
        )

    def serve(
        self,
        options: Mapping[str, Any],
        web_processes: int,
        workers: Sequence[processes.Command] = (),
        prepare: Callable[[], object] | None = None,
    ) -> None:
        """Runs until it is told to stop. `prepare` runs before the first page.

        The workers start last: on two cores their imports would double the wait, and jobs keep until they come.
        """
        host, url = options["host"], options["url"] or settings.PITWALL_URL
        address, port = web.reserve(host, options["port"])
        hosts = web.reachable_at(address)
        name = socket.gethostname()
        environment = {
            "PITWALL_ALLOWED_HOSTS": ",".join([*settings.ALLOWED_HOSTS, *hosts, host, name, f"{name}.local"]),
            "PITWALL_URL": url,
            LISTENING: f"{address} {port}",
            "_PITWALL_START": uuid.uuid4().hex,
        }
        with processes.until_stopped(), processes.running([], environment) as site:
            if prepare:
                prepare()
            self._compiling.close()
            owner_link = first_owner_link()
            connection.close()  # from here on this process needs no database, and so outlives an outage
            site.start(processes.web_command(address, port, web_processes))
            web.wait_until_serving(address, port)
            site.start(workers)
            self._announce([url] if url else [f"http://{h}:{port}" for h in hosts], owner_link)
            processes.supervise(site)

    def _announce(self, urls: list[str], owner_link: str | None) -> None:
        *on_network, here = urls
        self.stdout.write(f"Pitwall is running at {here}/ (Ctrl-C stops it)")
        for url in on_network:
            self.stdout.write(f"Phones on the same network can open {url}/")
        if owner_link:
            self.stdout.write(f"Create the owner's account with this link, which works once: {here}{owner_link}")
        self.stdout.flush()
