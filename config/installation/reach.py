"""Who can reach the site, as far as Pitwall can tell from where it listens and the address that it was given."""

import ipaddress
import os
from dataclasses import dataclass
from enum import StrEnum

from django.conf import settings

from config.web import reachable_at

LISTENING = "_PITWALL_LISTENING"  # the address and the port, which the command that serves gives its processes


class Audience(StrEnum):
    THIS_COMPUTER = "this_computer"
    NETWORK = "network"
    INTERNET_UNENCRYPTED = "internet_unencrypted"
    PROXY = "proxy"
    PROXY_UNENCRYPTED = "proxy_unencrypted"
    UNKNOWN = "unknown"  # under another web server


@dataclass(frozen=True)
class Reach:
    audience: Audience
    urls: list[str]
    bypasses_proxy: bool = False  # other computers can reach the port itself, and Pitwall believes their headers


def reach() -> Reach:
    address, _, port = os.environ.get(LISTENING, "").partition(" ")
    hosts = [host for host in (reachable_at(address) if address else []) if not _ip(host).is_loopback]
    if settings.PITWALL_BEHIND_PROXY:
        return Reach(Audience.PROXY, [settings.PITWALL_URL], bypasses_proxy=bool(hosts))
    urls = [settings.PITWALL_URL] if settings.PITWALL_URL else [f"http://{host}:{port}" for host in hosts]
    if any(_ip(host).is_global for host in hosts):
        return Reach(Audience.INTERNET_UNENCRYPTED, urls)
    if settings.PITWALL_URL:
        return Reach(Audience.PROXY_UNENCRYPTED, urls)
    return Reach(Audience.NETWORK if hosts else Audience.THIS_COMPUTER if address else Audience.UNKNOWN, urls)


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    return ipaddress.ip_address(host.strip("[]"))
