"""Real processes for tests: a Redis, and installations of Pitwall with their own data and database."""

import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil
import pytest
from django.db import connection

from benchmarks._faults import RedisServer
from benchmarks._postgres import scratch_database, with_database
from config.web import reserve

CHECKOUT = Path(__file__).resolve().parents[2]


def wait_for(condition, seconds=120):
    """Returns the condition's first true value. The limit only stops a hang; it is no measure of speed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


def free_port():
    return reserve("127.0.0.1", 0)[1]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def kill_9(process):
    """Kills a process and all its descendants, giving none the time to react to the others' end."""
    family = []
    with suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
    for action in (psutil.Process.suspend, psutil.Process.kill):
        for member in family:
            with suppress(psutil.NoSuchProcess):
                action(member)
    wait_for(lambda: not any(map(is_alive, family)))


@pytest.fixture
def redis_server(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("needs Redis: install redis-server")
    server = RedisServer(tmp_path)
    server.start()
    yield server
    server.kill()


class Installation:
    """Runs `pitwall` commands as real processes. Change `env` before starting one."""

    def __init__(self, home, database_url):
        self.home, self.port, self._started = home, free_port(), []
        self.env = os.environ | {"PITWALL_HOME": str(home), "DATABASE_URL": database_url, "PITWALL_JOB_TIMEOUT": "3"}
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # the browser fixture sets it, for this process only

    def run(self, *arguments, check=True):
        done = subprocess.run(self._command(arguments), env=self.env, capture_output=True, text=True, timeout=600)
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    def start(self, *arguments, **options):
        self._started.append(psutil.Popen(self._command(arguments), env=self.env, text=True, **options))
        return self._started[-1]

    def serve(self, command="up", *arguments, **options):
        process = self.start(command, "--port", self.port, *arguments, **options)
        wait_for(lambda: process.poll() is not None or self.health())
        assert process.poll() is None
        return process

    def request(self, method, path, body=None, headers=None):
        """Returns the status and the text."""
        http = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            http.request(method, path, body, headers or {})
            response = http.getresponse()
            return response.status, response.read().decode()
        finally:
            http.close()

    def health(self):
        with suppress(OSError, HTTPException):
            return json.loads(self.request("GET", "/healthz")[1])
        return {}

    def close(self):
        for process in self._started:
            kill_9(process)
            process.communicate()

    def _command(self, arguments):
        return [sys.executable, str(CHECKOUT / "manage.py"), *map(str, arguments)]


@pytest.fixture
def installation(transactional_db, tmp_path, settings):
    """Its processes share the test's database and queues, so a test can set the scene and look on through the ORM."""
    name = connection.settings_dict["NAME"]
    url = f"sqlite:///{name}" if connection.vendor == "sqlite" else with_database(settings.DATABASE_URL, name)
    settings.PITWALL_HOME = tmp_path / "home"
    settings.PITWALL_HOME.mkdir()
    with closing(Installation(settings.PITWALL_HOME, url)) as installation:
        yield installation


@pytest.fixture
def new_installation(tmp_path):
    """Makes installations that have never been used: on SQLite, or with `postgres=True` on a new database."""
    with ExitStack() as stack:

        def new_installation(*, postgres=False):
            url = stack.enter_context(scratch_database(postgres_url())) if postgres else ""
            return stack.enter_context(closing(Installation(tmp_path / uuid.uuid4().hex, url)))

        yield new_installation


def postgres_url():
    url = os.environ.get("PITWALL_TEST_POSTGRES") or os.environ.get("DATABASE_URL", "")
    if not url.startswith("postgres"):
        pytest.skip("needs PostgreSQL: set DATABASE_URL, or PITWALL_TEST_POSTGRES to keep the rest on SQLite")
    return url
