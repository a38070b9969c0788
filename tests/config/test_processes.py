"""Starting and stopping an installation, as real processes."""

import signal
import socket
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from config.web import reachable_at
from tests.support.servers import is_alive, wait_for

HEALTHY = dict.fromkeys(["status", "database", "broker", "worker", "lab_worker", "live_worker", "disk"], "ok")


def test_up_serves_an_empty_installation_and_ctrl_c_leaves_nothing_behind(new_installation):
    site = new_installation()
    up = site.serve(stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert f"http://127.0.0.1:{site.port}/" in up.stdout.readline()
    owner_link = urlsplit(up.stdout.readline().split()[-1])
    assert site.request("GET", owner_link.path)[0] == 200
    wait_for(lambda: site.health() == HEALTHY)
    assert site.request("GET", "/static/league/logo.svg")[0] == 200
    family = up.children(recursive=True)

    up.send_signal(signal.SIGINT)
    _, errors = up.communicate()
    assert (up.returncode, errors) == (0, "")
    assert family
    assert not any(map(is_alive, family))


def test_the_demo_is_there_with_its_replays_as_soon_as_anything_is_served(new_installation):
    site = new_installation()
    site.serve("up", "--demo")
    assert "Lap chart" in site.request("GET", "/leagues/demo/season-3/rounds/5/tables/1/replay/")[1]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_one_that_started_it(installation, ending):
    web = installation.serve("web")
    family = web.children(recursive=True)
    web.send_signal(ending)
    wait_for(lambda: not any(map(is_alive, family)))
    assert len(family) == 2


def test_a_busy_port_gets_a_plain_message(installation):
    installation.serve("web", "--processes", 1)
    second = installation.run("up", "--port", installation.port, check=False)
    assert second.returncode == 1
    assert f"Port {installation.port} is already in use" in second.stderr


def test_the_address_for_phones_comes_from_the_interfaces_that_are_up(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "wifi": "192.168.1.20", "unplugged": "10.0.0.5"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert reachable_at("0.0.0.0") == ["192.168.1.20", "172.17.0.1", "127.0.0.1"]
    assert reachable_at("127.0.0.1") == ["127.0.0.1"]


@pytest.mark.parametrize("postgres", [False, True], ids=["sqlite", "postgres"])
def test_commands_that_start_together_on_an_empty_installation_all_work(new_installation, postgres):
    site = new_installation(postgres=postgres)
    commands = [site.start("new_season", "--league", f"club-{number}", "--season", "2026") for number in range(3)]
    assert [command.wait() for command in commands] == [0, 0, 0]


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("DATABASE_URL", "mysql://localhost/pitwall", "DATABASE_URL must begin with postgres://"),
        ("PITWALL_URL", "pitwall.example", "PITWALL_URL must begin with https://"),
        ("DATABASE_URL", "postgres://me:pass/word@localhost/pitwall", "write / as %2F"),
        ("REDIS_URL", "redis://localhost:port/0", "REDIS_URL has no valid host and port"),
        ("PITWALL_JOB_TIMEOUT", "soon", "PITWALL_JOB_TIMEOUT must be a number"),
        ("PITWALL_HOME", __file__, "Set PITWALL_HOME to a writable folder"),
    ],
)
def test_a_bad_variable_is_named(new_installation, variable, value, message):
    site = new_installation()
    site.env[variable] = value
    refusal = site.run("up", check=False)
    assert refusal.returncode == 1
    assert message in refusal.stderr


def test_a_database_that_is_not_one_gets_a_plain_message(new_installation, tmp_path):
    site = new_installation()
    site.home.mkdir()
    (site.home / "pitwall.sqlite3").write_text("not a database " * 100)
    assert "The database cannot be used" in site.run("backup", tmp_path / "backup.zip", check=False).stderr
