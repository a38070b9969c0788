"""What the benchmarks of staying up, and their tests, do to a site on loopback."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import redis
from django.core.management import CommandError

from benchmarks._load import LOOPBACK
from config.web import reserve

_SECONDS_TO_START = 60


class RedisServer:
    """A Redis that saves nothing, and can be killed and started again on the same port."""

    def __init__(self, folder: Path, *options: str) -> None:
        self.folder, self.port, self._options = folder, reserve(LOOPBACK, 0)[1], options
        self.url = f"redis://{LOOPBACK}:{self.port}/0"

    def start(self) -> None:
        command = ["redis-server", "--bind", LOOPBACK, "--port", str(self.port), "--save", "", *self._options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + _SECONDS_TO_START
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
                client.ping()
                return
            time.sleep(0.05)
        self.kill()
        raise CommandError("Redis did not start.")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def pitwall(*arguments: str, **environment: str) -> Iterator[psutil.Process]:
    """Runs a command as a user would, until the block ends."""
    command = [sys.executable, "-c", "from config.cli import main; main()", *arguments]
    folder = Path(__file__).parents[1]
    with subprocess.Popen(command, env=os.environ | environment, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


@contextmanager
def stalled_uploads(port: int, count: int) -> Iterator[list[socket.socket]]:
    """Forms that stop in mid-body, as from phones that have lost their signal."""
    start = (
        "POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Cookie: csrftoken={'a' * 32}\r\nContent-Length: 100000\r\n\r\nusername=ada"
    )
    with ExitStack() as stack:
        phones = [stack.enter_context(socket.create_connection((LOOPBACK, port))) for _ in range(count)]
        for phone in phones:
            phone.sendall(start.encode())
        yield phones


def is_still_open(phone: socket.socket) -> bool:
    """Whether the server has neither answered nor hung up."""
    phone.setblocking(False)
    try:
        phone.recv(1)
    except BlockingIOError:
        return True
    except ConnectionError:
        pass
    return False
