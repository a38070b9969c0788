"""The web server, and the addresses on which it can be reached."""

import errno
import ipaddress
import signal
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import psutil
from django.core.management import CommandError
from waitress.server import create_server

MAX_REQUEST_BYTES = 64 * 1024 * 1024

_THREADS = 4  # each keeps one database connection, for as long as the process lives
_CONNECTIONS = 500 if sys.platform == "win32" else 1000  # Windows can wait on 512 sockets at once
_IDLE_SECONDS = 130  # proxies reuse a connection for two minutes, and must be the first to let it go
_SECONDS_TO_START = 120


def serve(application: WSGIApplication, listener: socket.socket) -> None:
    """Runs until SIGTERM. waitress gathers a whole request before a thread sees it, and sends the answer afterwards,
    so a phone on a bad signal holds a socket and nothing more.
    """
    _allow_open_files(4 * _CONNECTIONS)  # each may have a temporary file, in and out
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # waitress then lets the requests in hand finish
    create_server(
        _without_head_bodies(application),
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        channel_timeout=_IDLE_SECONDS,
        max_request_body_size=MAX_REQUEST_BYTES + 1,
        recv_bytes=64 * 1024,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=False,  # the settings decide whether to believe them
        ident=None,
    ).run()


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _without_head_bodies(application: WSGIApplication) -> WSGIApplication:
    """Django leaves it to the server to drop the body of an answer to HEAD, and waitress leaves it to Django."""

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body = application(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return body
        if hasattr(body, "close"):
            body.close()
        return ()

    return respond


def listen(host: str, port: int) -> socket.socket:
    """A socket that is listening, or a plain refusal. Port 0 asks for any free port."""
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 1 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_CONNECTIONS)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Stop what uses it, or choose another --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None


def reserve(host: str, port: int) -> tuple[str, int]:
    """The numeric address and the port that `listen` would get, so that a refusal can come before any slow work."""
    with listen(host, port) as trial:
        address, port = trial.getsockname()[:2]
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
