import re
from argparse import ArgumentTypeError

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_SITE = re.compile(r"(?P<scheme>https?://)?(?P<host>[^/:]+)(?P<port>:[0-9]{1,5})?/?")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def site_url(text: str) -> str:
    """A site's address as it is typed or pasted: HTTPS unless it says otherwise, and with no path."""
    parts = _SITE.fullmatch(text.strip().lower())
    host = parts and _host_name(parts["host"])
    if not parts or not host or int((parts["port"] or ":1")[1:]) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a site's address, such as https://pitwall.example.org")
    return f"{parts['scheme'] or 'https://'}{host}{parts['port'] or ''}"


def domain_name(text: str) -> str:
    """A name that a certificate can be had for, even if it is pasted as an address."""
    name = _host_name(re.sub("^https?://", "", text.strip().lower()).removesuffix("/"))
    if "." not in name or name.rpartition(".")[2].isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a domain name, such as pitwall.example.org")
    return name


def _host_name(text: str) -> str:
    """In ASCII, as a browser sends it, or empty if it is none."""
    try:
        name = text.removesuffix(".").encode("idna").decode()
    except UnicodeError:
        return ""
    return name if re.fullmatch(rf"{_LABEL}(\.{_LABEL})*", name) else ""
