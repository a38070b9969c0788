"""The steps that install the service. Each is safe to repeat, which is also how a server is upgraded."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError

from config.server.files import USER, ServerFiles

FONT_PACKAGES = ("fonts-noto-cjk", "fonts-noto-color-emoji", "fonts-noto-core")


class Server:
    """The machine that is being set up."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say

    def has(self, program: str) -> bool:
        return shutil.which(program) is not None

    def attempt(self, *command: str) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, cwd="/")
        except OSError as error:
            return subprocess.CompletedProcess(command, 127, "", str(error))

    def run(self, *command: str, advice: str = "") -> str:
        done = self.attempt(*command)
        if done.returncode:
            said = "\n".join(done.stderr.strip().splitlines()[-5:])
            raise CommandError(f"This step failed: {shlex.join(command)}\n{said}\n{advice}".strip())
        return done.stdout


def check_can_install() -> None:
    if not Path("/run/systemd/system").is_dir():
        raise CommandError("This needs a Linux server that runs systemd, such as Debian or Ubuntu.")
    if os.geteuid() != 0:
        raise CommandError("This changes the server, so put sudo before it.")


def install(files: ServerFiles, server: Server) -> None:
    if not server.has("caddy"):
        if not server.has("apt-get"):
            raise CommandError("Install Caddy with this system's package manager, and run this again.")
        server.say("Installing Caddy.")
        server.run("apt-get", "update")
        server.run(
            "apt-get", "install", "--yes", "caddy", advice="Install Caddy from caddyserver.com, and run this again."
        )
    _install_fonts(server)
    if server.attempt("id", USER).returncode:
        server.run("useradd", "--system", "--user-group", "--home-dir", str(files.home), "--shell", "/bin/false", USER)
    server.run("install", "-d", "-o", USER, "-g", USER, "-m", "700", str(files.home))
    server.run(
        *("runuser", "-u", USER, "--", "env", f"PITWALL_HOME={files.home}", *files.program, "--version"),
        advice="The service cannot read a home folder. Put Pitwall in /opt/pitwall, and run this from there.",
    )
    with _taken_back_on_failure(_texts(files)):
        write_files(files)
        server.run("caddy", "validate", "--adapter", "caddyfile", "--config", str(files.caddyfile_path))
    server.say("Starting Pitwall and Caddy.")
    server.run("systemctl", "daemon-reload")
    server.run("systemctl", "enable", "pitwall", "caddy")
    server.run("systemctl", "restart", "pitwall")
    server.run("systemctl", "reload-or-restart", "caddy", advice="Another web server may be using port 80 or 443.")


def _install_fonts(server: Server) -> None:
    """For other scripts and emoji in pictures. The site works without them, so a failure stops nothing."""
    if server.has("apt-get") and server.attempt("dpkg", "--status", *FONT_PACKAGES).returncode:
        server.say("Installing fonts.")
        server.attempt("apt-get", "update")
        if server.attempt("apt-get", "install", "--yes", "--no-install-recommends", *FONT_PACKAGES).returncode:
            server.say(f"Could not install {', '.join(FONT_PACKAGES)}. Pictures will respell some names.")


def write_files(files: ServerFiles) -> list[Path]:
    texts = _texts(files)
    modes = {files.environment_path: 0o600, files.command_path: 0o755}  # the settings may hold a password
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
            path.chmod(modes.get(path, 0o644))
        path.write_text(text, encoding="utf-8")
    return list(texts)


def _texts(files: ServerFiles) -> dict[Path, str]:
    return {
        files.environment_path: files.environment(_text_of(files.environment_path) or ""),
        files.unit_path: files.unit(),
        files.command_path: files.command(),
        files.site_path: files.site(),
        files.caddyfile_path: files.caddyfile(_text_of(files.caddyfile_path) or ""),
    }


def _text_of(path: Path) -> str | None:
    return path.read_text(encoding="utf-8") if path.exists() else None


@contextmanager
def _taken_back_on_failure(paths: Iterable[Path]) -> Iterator[None]:
    """Or Caddy, and every site that it serves, would not come back after the next reboot."""
    before = {path: _text_of(path) for path in paths}
    try:
        yield
    except BaseException:
        for path, text in before.items():
            if text is None:
                path.unlink(missing_ok=True)
            else:
                path.write_text(text, encoding="utf-8")
        raise
