"""Real servers on loopback, and wrk to drive them."""

import re
import statistics
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

import psutil
from django.core.management import CommandError

from config.processes import running, web_command
from config.web import reserve, wait_until_serving

LOOPBACK = "127.0.0.1"
WEB_PROCESSES = 2
CONNECTIONS = 16
ROUNDS = 3


@dataclass(frozen=True)
class Load:
    requests: int
    per_second: float
    errors: int


@dataclass(frozen=True)
class Speed:
    per_second: float
    cpu_microseconds: float  # the server's, for each request: steadier than the rate on a busy machine


@dataclass(frozen=True)
class Server:
    port: int
    processes: list[psutil.Process]

    def request(self, method: str, path: str, body: str | None = None, **headers: str) -> tuple[int, bytes]:
        with closing(HTTPConnection(LOOPBACK, self.port, timeout=60)) as http:
            # One name for every server, so that their pages can be compared byte for byte.
            http.request(method, path, body, {"Host": "localhost", "Content-Type": "application/json", **headers})
            response = http.getresponse()
            return response.status, response.read()

    @contextmanager
    def wrk(self, path: str, seconds: int, connections: int) -> Iterator["subprocess.Popen[str]"]:
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", "-H", "Host: localhost"]
        with subprocess.Popen(
            [*command, f"http://{LOOPBACK}:{self.port}{path}"], stdout=subprocess.PIPE, text=True
        ) as run:
            try:
                yield run
            finally:
                run.kill()

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.processes)


@contextmanager
def serving(**environment: str) -> Iterator[Server]:
    _, port = reserve(LOOPBACK, 0)
    command = web_command(LOOPBACK, port, WEB_PROCESSES, "benchmarks._site:application")
    with running(command, environment) as processes:
        wait_until_serving(LOOPBACK, port)
        yield Server(port, [psutil.Process(child.pid) for child in processes.children])


def read_report(report: str) -> Load:
    total, rate = re.search(r"(\d+) requests in", report), re.search(r"Requests/sec:\s*([\d.]+)", report)
    if not (total and rate):
        raise CommandError(f"wrk gave no figures: {report}")
    errors = re.findall(r"\b(?:connect|read|write|timeout|responses:) (\d+)", report)
    return Load(int(total[1]), float(rate[1]), sum(map(int, errors)))


def compare(targets: Mapping[str, tuple[Server, str]], seconds: int) -> dict[str, Speed]:
    """Takes the targets in turn, several times over, so that a passing disturbance falls on all of them alike."""
    for server, path in targets.values():
        with server.wrk(path, 1, CONNECTIONS) as warm_up:
            warm_up.communicate()
    rounds = [{name: _measure(*target, seconds) for name, target in targets.items()} for _ in range(ROUNDS)]
    return {
        name: Speed(
            statistics.median(each[name].per_second for each in rounds),
            statistics.median(each[name].cpu_microseconds for each in rounds),
        )
        for name in targets
    }


def _measure(server: Server, path: str, seconds: int) -> Speed:
    before = server.cpu_seconds()
    with server.wrk(path, seconds, CONNECTIONS) as run:
        load = read_report(run.communicate()[0])
    if load.errors or not load.requests:
        raise CommandError(f"{path} failed {load.errors} times, and answered {load.requests}.")
    server.request("GET", path)  # lets the requests that wrk walked away from drain
    return Speed(load.per_second, 1e6 * (server.cpu_seconds() - before) / load.requests)
