"""Setting up a server, under a scratch root. No test installs a service or changes this machine."""

import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
from argparse import ArgumentTypeError
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPSConnection
from io import StringIO

import pytest
from django.core.management import CommandError

from config import web
from config.management.arguments import domain_name
from config.management.commands.set_up_server import Command
from config.server.files import ServerFiles
from config.server.installing import Server
from tests.config.server.visiting import DOMAIN, SITE, Visitor, check_the_site_through
from tests.support.servers import free_port, wait_for

# Caddy on loopback alone, signing its own certificates, and touching nothing outside the scratch root.
ON_LOOPBACK = """{{
\tadmin off
\tlocal_certs
\tskip_install_trust
\tdefault_bind 127.0.0.1
\thttp_port {http}
\thttps_port {https}
\tstorage file_system {storage}
}}
"""


class StandInServer(Server):
    """Notes each command and runs none. Those that begin with one of `failing` fail."""

    def __init__(self, programs=("apt-get",), failing=("id",)):
        super().__init__(lambda text: None)
        self.programs, self.failing, self.commands = programs, failing, []

    def has(self, program):
        return program in self.programs

    def attempt(self, *command):
        self.commands.append(" ".join(command))
        printed = "/welcome/secret/\n" if "shell" in command else ""
        return subprocess.CompletedProcess(command, int(self.commands[-1].startswith(self.failing)), printed, "no")


def set_up(root, server, domain=DOMAIN):
    Command(stdout=(said := StringIO())).set_up(ServerFiles(domain, 8000, ["python", "pitwall"], root), server)
    return said.getvalue()


def written_under(root):
    return {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(web, "wait_until_serving", lambda *_: None)
    (tmp_path / "root/etc/caddy").mkdir(parents=True)
    (tmp_path / "root/etc/caddy/Caddyfile").write_text("other.test {\n\trespond hello\n}\n")
    return tmp_path / "root"


def test_a_new_server_gets_caddy_a_user_and_the_service_and_the_owner_gets_a_link(root):
    server = StandInServer()
    assert f"{SITE}/welcome/secret/" in set_up(root, server)
    steps = (
        "apt-get install",
        "useradd",
        "caddy validate",
        "systemctl enable",
        "systemctl restart",
        "systemctl reload-or",
    )
    found = [next(at for at, command in enumerate(server.commands) if command.startswith(step)) for step in steps]
    assert found == sorted(found)
    assert (root / "etc/pitwall/environment").stat().st_mode & 0o077 == 0


def test_missing_fonts_are_installed_and_a_failure_there_stops_nothing(root):
    set_up(root, server := StandInServer(["apt-get", "caddy"], failing=("dpkg", "apt-get install")))
    assert [each for each in server.commands if each.startswith("apt-get install") and "fonts-noto-cjk" in each]
    assert "systemctl restart pitwall" in server.commands


def test_running_it_again_keeps_the_settings_and_the_other_sites(root):
    set_up(root, StandInServer())
    with (root / "etc/pitwall/environment").open("a") as settings:
        settings.write("PITWALL_BACKUPS='/mnt/backups'\n")
    set_up(root, again := StandInServer(programs=["caddy"], failing=()), "new.test")
    assert not [each for each in again.commands if each.startswith(("apt-get", "useradd"))]
    written = written_under(root)
    assert not [name for name, text in written.items() if DOMAIN in text]
    assert "/mnt/backups" in written["etc/pitwall/environment"]
    assert written["etc/caddy/Caddyfile"] == "other.test {\n\trespond hello\n}\n\nimport pitwall.caddy\n"


@pytest.mark.parametrize("failing", ["apt-get install", "runuser", "caddy validate"])
def test_a_step_that_fails_is_named_and_leaves_the_configuration_alone(root, failing):
    before = written_under(root)
    with pytest.raises(CommandError, match=failing):
        set_up(root, server := StandInServer(failing=failing))
    assert written_under(root) == before
    assert not [each for each in server.commands if each.startswith("systemctl")]


@pytest.mark.parametrize(
    "typed", ["localhost", "192.0.2.1", "a.test {", "a.test\nb.test", "a.test:80", "*.a.test", "-a.test"]
)
def test_nothing_but_a_domain_name_reaches_caddys_configuration(typed):
    with pytest.raises(ArgumentTypeError):
        domain_name(typed)


def test_systemd_accepts_the_unit(new_installation, root):
    if not shutil.which("systemd-analyze"):
        pytest.skip("needs systemd-analyze: install systemd")
    new_installation().run("set_up_server", DOMAIN, "--root", root)
    unit = root / "etc/systemd/system/pitwall.service"
    done = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True, text=True)
    assert (done.returncode, "pitwall.service" in done.stderr) == (0, False), done.stderr
    subprocess.run(["sh", "-n", root / "usr/local/bin/pitwall-server"], check=True)


def test_the_service_serves_https_behind_a_real_caddy(new_installation, root):
    if not shutil.which("caddy"):
        pytest.skip("needs Caddy: install caddy")
    site, http, https, storage = new_installation(), free_port(), free_port(), root / "caddy"
    (root / "etc/caddy/Caddyfile").write_text(ON_LOOPBACK.format(http=http, https=https, storage=storage))
    site.run("set_up_server", f"https://{DOMAIN.upper()}/", "--root", root, "--port", site.port)

    written = written_under(root)
    site.env |= dict(each.split("=", 1) for each in shlex.split(written["etc/pitwall/environment"], comments=True))
    python, program, *arguments = shlex.split(
        re.search("ExecStart=(.*)", written["etc/systemd/system/pitwall.service"])[1]
    )
    assert os.access(python, os.X_OK)
    assert program.endswith("manage.py")
    site.start(*arguments)
    wait_for(site.health)

    class ThroughCaddy(HTTPSConnection):
        def connect(self):
            trusted = ssl.create_default_context(cafile=storage / "pki/authorities/local/root.crt")
            self.sock = trusted.wrap_socket(socket.create_connection(("127.0.0.1", https), 60), server_hostname=DOMAIN)

    def answers():
        with suppress(OSError):
            return Visitor(lambda: ThroughCaddy(DOMAIN)).request("/healthz").status == 200

    own_folders = {"PATH": os.environ["PATH"], "HOME": str(storage)}
    caddy = subprocess.Popen(["caddy", "run", "--config", root / "etc/caddy/Caddyfile"], env=own_folders)
    try:
        wait_for(lambda: caddy.poll() is not None or answers())
        check_the_site_through(lambda: ThroughCaddy(DOMAIN), site, "127.0.0.1")
        with closing(HTTPConnection("127.0.0.1", http)) as plain:
            plain.request("GET", "/login/", headers={"Host": DOMAIN})
            assert plain.getresponse().headers["Location"].startswith(SITE)
    finally:
        caddy.kill()
        caddy.wait()
    assert (root / "var/lib/pitwall/pitwall.sqlite3").exists()
