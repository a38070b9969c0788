"""Starting, watching and stopping the site's processes, so that none is ever left behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import psutil

Command = Sequence[str]

_SECONDS_TO_STOP = 4


def web_command(host: str, port: int, processes: int, application: str = "config.wsgi:application") -> list[Command]:
    return [_child("web", application, host, str(port), str(processes))]


def worker_command(queue: str, processes: int) -> list[Command]:
    return [_child("worker", queue)] * processes


def compile_command() -> list[Command]:
    """Imports the site and ends, leaving its bytecode for the processes that follow."""
    return [_child("compile")]


def _child(*arguments: str) -> Command:
    # -P keeps a stray `config` in the current folder from standing in for ours.
    return [sys.executable, "-P", "-m", "config.child", *arguments]


class Processes:
    def __init__(self, environment: Mapping[str, str]) -> None:
        search_path = [str(Path(__file__).resolve().parents[1]), os.environ.get("PYTHONPATH", "")]
        self._environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path)), **environment}
        self.children: list[subprocess.Popen[bytes]] = []

    def start(self, commands: Sequence[Command]) -> None:
        self.children.extend(self._start(command) for command in commands)

    def restart_the_dead(self) -> None:
        for index, child in enumerate(self.children):
            if child.poll() is not None:
                print(f"Process {child.pid} ended ({child.returncode}); starting another.", file=sys.stderr)
                _kill(child)
                self.children[index] = self._start(cast("Command", child.args))

    def stop(self) -> None:
        for child in self.children:
            if sys.platform == "win32":  # it has no signal that lets a child stop its own children
                _kill_descendants(child.pid)
            child.terminate()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for child in self.children:
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            _kill(child)

    def _start(self, command: Command) -> subprocess.Popen[bytes]:
        # A session of its own keeps Ctrl-C for the parent, and gathers whatever the child starts in one group.
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=sys.__stderr__, env=self._environment, start_new_session=True
        )


def _kill(child: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.communicate()


def _kill_descendants(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()


@contextmanager
def running(commands: Sequence[Command], environment: Mapping[str, str] | None = None) -> Iterator[Processes]:
    processes = Processes(environment or {})
    try:
        processes.start(commands)
        yield processes
    finally:
        processes.stop()


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C, SIGTERM or a closed terminal ends the block quietly. A second signal does not cut the tidying short."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

    def stop(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        under_nohup = number not in (signal.SIGINT, signal.SIGTERM) and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, stop)
    with suppress(KeyboardInterrupt):
        yield


def supervise(processes: Processes) -> None:
    while True:
        time.sleep(1)
        processes.restart_the_dead()


def end_with_parent() -> None:
    """For a child. However the parent ends, even by `kill -9`, its end of our standard input closes."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        _kill_descendants(os.getpid())
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
