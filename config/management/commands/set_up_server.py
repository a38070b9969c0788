import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config import web
from config.management.arguments import domain_name, positive
from config.server.files import ServerFiles
from config.server.installing import Server, check_can_install, install, write_files


class Command(BaseCommand):
    help = "Makes Pitwall a service on this Linux server, behind Caddy, with HTTPS. Run it again after an upgrade."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("domain", type=domain_name, metavar="DOMAIN", help="such as pitwall.example.org")
        parser.add_argument("--port", type=_port, default=8000, help="where Caddy finds Pitwall (default: 8000)")
        parser.add_argument("--root", type=Path, metavar="DIR", help="only write the files, under this folder")

    def handle(self, *args: Any, **options: Any) -> None:
        program = [sys.executable, str(Path(sys.argv[0]).resolve())]
        files = ServerFiles(options["domain"], options["port"], program, (options["root"] or Path("/")).resolve())
        try:
            if options["root"]:
                self.stdout.write("\n".join(map(str, write_files(files))))
            else:
                check_can_install()
                self.set_up(files, Server(self.stdout.write))
        except OSError as error:
            raise CommandError(f"{error.filename} cannot be written: {error.strerror}.") from error

    def set_up(self, files: ServerFiles, server: Server) -> None:
        install(files, server)
        try:
            web.wait_until_serving("127.0.0.1", files.port)
            server.run("systemctl", "is-active", "pitwall")  # or something else has that port
        except CommandError as error:
            raise CommandError("Pitwall did not start. To see why: journalctl -u pitwall") from error
        self.stdout.write(f"Pitwall is running at https://{files.domain}/, and starts again with the server.")
        script = "from league.services.accounts import first_owner_link; print(first_owner_link() or '')"
        if link := server.run(str(files.command_path), "shell", "--no-imports", "-c", script).strip():
            self.stdout.write(
                f"Create the owner's account with this link, which works once: https://{files.domain}{link}"
            )
        self.stdout.write(
            f"If it does not open in a minute, check that {files.domain} points at this server, "
            "and that ports 80 and 443 are open."
        )


def _port(text: str) -> int:
    if not 1024 <= positive(text) <= 65535:
        raise ArgumentTypeError("a service's port is a number from 1024 to 65535")
    return int(text)
