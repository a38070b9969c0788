"""The web server, and the addresses on which it can be reached."""

import errno
import ipaddress
import socket
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import psutil
from django.core.management import CommandError
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

_THREADS = 4  # enough that a request waiting for the database does not hold up the rest
_SECONDS_TO_START = 120


def serve(application: str, host: str, port: int, processes: int) -> None:
    Granian(
        application,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=processes,
        blocking_threads=_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    ).serve()


def reserve(host: str, port: int) -> tuple[str, int]:
    """The numeric address to listen on, or a plain refusal. Port 0 asks for any free port.

    The server shares its port between its processes, so by itself it would share it with another Pitwall too.
    """
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 1 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            address, port = trial.getsockname()[:2]
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Stop what uses it, or choose another --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
    return address, port


def reachable_at(address: str) -> list[str]:
    """The hosts to put in a link, the most widely useful first."""
    if not ipaddress.ip_address(address).is_unspecified:
        return [f"[{address}]" if ":" in address else address]
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    # A club's router most often hands out 192.168.x.x; 172.x.x.x is more often a container's bridge.
    found.sort(key=lambda ip: (ip.packed[0] != 192, ip.packed[0] != 10))
    return [*(str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local), "127.0.0.1"]


def wait_until_serving(address: str, port: int) -> None:
    host = reachable_at(address)[-1].strip("[]")
    deadline = time.monotonic() + _SECONDS_TO_START
    while time.monotonic() < deadline:
        with suppress(OSError, HTTPException), closing(HTTPConnection(host, port, timeout=10)) as connection:
            connection.request("HEAD", "/healthz")
            connection.getresponse()
            return
        time.sleep(0.05)
    raise CommandError("The web server did not start. Its messages are above.")
