from types import SimpleNamespace

import pytest

from league import rate_limits
from league.models import Access
from league.rate_limits import CostlyRequest
from tests.support.accounts import browser_of

SEASON = "/leagues/club/2026/"
WHAT_IF = f"{SEASON}title/what-if/"
NO_CACHE = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still, and each allowance is two a minute."""
    clock = SimpleNamespace(now=1000.0, time=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    for costly in CostlyRequest:
        monkeypatch.setattr(costly, "per_minute", 2)
    return clock


@pytest.mark.parametrize(
    "path",
    [SEASON, WHAT_IF, f"{SEASON}standings.png", f"{SEASON}export.csv", "/api/v1/schema/", "/?q=club"],
)
def test_an_address_has_an_allowance_and_members_and_other_addresses_do_not_share_it(club, client, clock, path):
    def status(browser=client, **extra):
        return browser.get(path, headers=NO_CACHE, **extra).status_code

    assert [status(), status(), status()] == [200, 200, 429]
    assert client.get(path, headers=NO_CACHE)["Retry-After"] == "30"
    assert status(browser_of(club.member(Access.PLAYER))) == status(REMOTE_ADDR="192.0.2.1") == 200
    clock.now += 30
    assert [status(), status()] == [200, 429]


@pytest.mark.parametrize("path", ["/login/", "/admin/login/"])
def test_guessing_at_many_names_is_limited(db, client, path):
    answers = [client.post(path, {"username": name, "password": "guess"}).status_code for name in "abc"]
    assert answers[1] != answers[2] == 429
    assert client.get(path).status_code == 200


def test_neither_cached_answers_nor_polls_count(club, client):
    club.league.refresh_from_db()
    for number in range(5):
        assert client.get(f"{SEASON}standings.png", {"fbclid": number}).status_code == 200
        assert client.get(f"{SEASON}tv/", {"seen": club.league.stamp.hex}).status_code == 204


def test_one_ipv6_network_is_one_address(club, client):
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]
    answers = [client.get(WHAT_IF, REMOTE_ADDR=address).status_code for address in addresses]
    assert answers == [200, 200, 429, 200]
