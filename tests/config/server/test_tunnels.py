"""A computer at home, behind a stand-in that adds the headers of each tunnel."""

import threading
from argparse import ArgumentTypeError
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from config.management.arguments import site_url
from tests.config.server.visiting import DOMAIN, SITE, check_the_site_through

VISITOR = "203.0.113.7"


def tailscale_funnel(sent):
    """Replaces what the visitor sent."""
    return {"X-Forwarded-Host": sent["Host"], "X-Forwarded-Proto": "https", "X-Forwarded-For": VISITOR}


def cloudflare_tunnel(sent):
    """Adds to what the visitor sent."""
    chain = ",".join(filter(None, [sent.get("X-Forwarded-For"), VISITOR]))
    return {"X-Forwarded-Proto": "https", "X-Forwarded-For": chain, "CF-Connecting-IP": VISITOR}


@contextmanager
def tunnel_to(port, added_headers):
    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as origin:
                origin.request(self.command, self.path, body or None, dict(self.headers) | added_headers(self.headers))
                answer = origin.getresponse()
                self.send_response_only(answer.status)
                for name, value in answer.getheaders():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(answer.read())

        do_GET = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield lambda: HTTPConnection("127.0.0.1", server.server_port, timeout=60)
        finally:
            server.shutdown()


@pytest.mark.parametrize("added_headers", [tailscale_funnel, cloudflare_tunnel])
def test_the_site_works_through_a_tunnel_given_only_its_address(new_installation, added_headers):
    site = new_installation()
    site.serve("web", "--processes", 1, "--url", DOMAIN)
    with tunnel_to(site.port, added_headers) as connect:
        check_the_site_through(connect, site, VISITOR)
    with closing(HTTPConnection("127.0.0.1", site.port)) as at_home:
        at_home.request("GET", "/login/")
        assert at_home.getresponse().headers["Location"] == f"{SITE}/login/"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" https://Laptop.tail1.ts.net/ ", "https://laptop.tail1.ts.net"),
        ("club.example:8443", "https://club.example:8443"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("écurie.example", "https://xn--curie-9ra.example"),
    ],
)
def test_an_address_is_taken_as_it_is_pasted(typed, url):
    assert site_url(typed) == url


@pytest.mark.parametrize("typed", ["", "https://club.example/pitwall", "ftp://club.example", "a b", "a.example:99999"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ArgumentTypeError):
        site_url(typed)
