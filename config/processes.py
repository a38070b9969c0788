"""Starting, watching and stopping the site's processes, so that none is ever left behind."""

import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from config import lifeline, web

_SECONDS_TO_STOP = 4
_SECONDS_TO_START = 120
_SHORTEST_SILENCE = 15  # a busy machine may keep a sound process waiting for seconds


@dataclass(frozen=True)
class Command:
    """What `config.child` is to run."""

    arguments: tuple[str, ...]
    listener: socket.socket | None = None  # the child inherits it
    shows_life: bool = False  # the child is replaced when it falls silent


def web_command(host: str, port: int, processes: int, application: str = "config.wsgi:application") -> list[Command]:
    """The commands that start the web processes.

    They share a socket that stays open here, so that a visitor waits while one is replaced, and is not refused.
    """
    if sys.platform == "win32":  # where processes cannot take turns at a non-blocking socket
        return [Command(("web", application, host, str(port)))]
    listener = web.listen(host, port)
    return [Command(("web", application, str(listener.fileno())), listener)] * processes


def worker_command(queue: str, processes: int) -> list[Command]:
    return [Command(("worker", queue), shows_life=True)] * processes


def compile_command() -> list[Command]:
    """Imports the site and ends, leaving its bytecode for the processes that follow."""
    return [Command(("compile",))]


class Child(subprocess.Popen[bytes]):
    """A running command, in a session of its own: that keeps Ctrl-C for the parent, and groups what it starts."""

    def __init__(self, command: Command, environment: Mapping[str, str]) -> None:
        self.command = command
        self._sign = Path(settings.PITWALL_HOME, "running", f"{uuid.uuid4().hex}.worker")
        if command.shows_life:
            with suppress(OSError):
                self._sign.parent.mkdir(mode=0o700, exist_ok=True)
                self._sign.touch()
        self._last_sign, self._seconds_left = self._read_sign(), float(_SECONDS_TO_START)
        super().__init__(
            # -P keeps a stray `config` in the current folder from standing in for ours.
            [sys.executable, "-P", "-m", "config.child", *command.arguments],
            stdin=subprocess.DEVNULL,
            stdout=sys.__stderr__,
            env={**environment, lifeline.PARENT: str(os.getpid()), lifeline.SIGN_OF_LIFE: str(self._sign)},
            pass_fds=[command.listener.fileno()] if command.listener else [],
            start_new_session=True,
        )

    def is_stuck(self) -> bool:
        """Ask once a second. It counts the askings and not the clock, so a laptop may sleep."""
        sign = self._read_sign()
        if sign != self._last_sign:
            self._last_sign, self._seconds_left = sign, max(settings.PITWALL_JOB_TIMEOUT, _SHORTEST_SILENCE)
        self._seconds_left -= 1
        return self.command.shows_life and self._seconds_left < 0

    def destroy(self) -> None:
        """Kills it, and whatever it started."""
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        elif self.poll() is None:
            lifeline.kill_descendants(self.pid)
        self.kill()
        self.wait()
        with suppress(OSError):
            self._sign.unlink()

    def _read_sign(self) -> int | None:
        with suppress(OSError):
            return self._sign.stat().st_mtime_ns
        return None


class Processes:
    def __init__(self, environment: Mapping[str, str]) -> None:
        search_path = [str(Path(__file__).resolve().parents[1]), os.environ.get("PYTHONPATH", "")]
        self._environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, search_path)), **environment}
        self.children: list[Child] = []

    def start(self, commands: Sequence[Command]) -> None:
        self.children.extend(Child(command, self._environment) for command in commands)

    def replace_the_dead_and_the_stuck(self) -> None:
        for index, child in enumerate(self.children):
            if child.poll() is not None:
                news = f"Process {child.pid} ended ({child.returncode}); starting another."
            elif child.is_stuck():
                news = f"Worker {child.pid} has stopped taking jobs; starting another."
            else:
                continue
            with suppress(OSError):  # the log may be on a full disk
                print(news, file=sys.stderr)
            child.destroy()
            self.children[index] = Child(child.command, self._environment)

    def stop(self) -> None:
        if sys.platform != "win32":  # it has no signal that asks a process to stop
            for child in self.children:
                child.terminate()
            deadline = time.monotonic() + _SECONDS_TO_STOP
            for child in self.children:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(max(0, deadline - time.monotonic()))
        for child in self.children:
            child.destroy()
            if child.command.listener:
                child.command.listener.close()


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
        processes.replace_the_dead_and_the_stuck()
