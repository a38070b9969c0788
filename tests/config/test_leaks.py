"""What an outsider, or the installation's owner, can get from a running site."""

import json
import logging
import re
from io import StringIO
from urllib.parse import urlencode

from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.test import Client

from league.models import Access, Round
from league.services.accounts import reset_link
from league.services.tokens import issue_address_key, issue_token
from races.models import Job
from tests.support.club import Club
from tests.support.servers import wait_for

SEASON, API = "/leagues/club/2026/", "/api/v1/leagues/club/"
CSRF = "a" * 32


def post(site, path, **fields):
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
    return site.request("POST", path, urlencode(fields), headers)[0]


def bearer(secret):
    return {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}


def test_a_private_league_opens_only_as_far_as_each_secret_should(installation, settings):
    installation.env["PITWALL_SECRET_KEY"] = settings.SECRET_KEY  # so that it honours a session made here
    club = Club(is_public=False)
    owner = club.member(Access.OWNER)
    Round.objects.update(date="2026-03-01")
    key, token = issue_address_key(club.league, owner, "sheet"), issue_token(club.league, owner, "bot")
    installation.serve("web", "--processes", 1)

    def get(path, headers=None):
        return installation.request("GET", path, None, headers)

    assert [get(f"{SEASON}tables/drivers.csv?key={secret}")[0] for secret in (key, token)] == [200, 403]
    assert [get(f"{API}history/", bearer(secret))[0] for secret in (key, token)] == [401, 200]
    feeds = [get(f"{SEASON}calendar.ics?key={key}", {"Host": host})[1] for host in ("localhost", "127.0.0.1")]
    assert re.findall("UID:.*", feeds[0]) == re.findall("UID:.*", feeds[1]) != []

    browser = Client()
    browser.force_login(User.objects.create_superuser("keeper"))
    status, drivers = get("/admin/league/driver/", {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"})
    assert (status, "Ada" in drivers) == (200, False)

    password = "a long new passphrase"
    assert post(installation, reset_link(owner, actor=None), new_password1=password, new_password2=password) == 302
    assert get(f"{API}history/", bearer(token))[0] == 401


def test_a_lockout_is_not_renewed_by_further_tries(installation, settings):
    installation.serve("web", "--processes", 1)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        post(installation, "/login/", username="ada", password="wrong")
    locked_at = AccessAttempt.objects.get().attempt_time
    assert post(installation, "/login/", username="ada", password="right") == 429
    assert AccessAttempt.objects.get().attempt_time == locked_at


def test_what_is_refused_is_neither_worked_through_nor_kept(installation):
    club = Club()
    headers = bearer(issue_token(club.league, club.member(Access.OWNER), "bot"))
    installation.serve("web", "--processes", 1)
    installation.start("worker", "--queue", "jobs")
    cars = json.dumps({"cars": [{"driver_id": 0, "place": 1}] * 20_000})
    status, answer = installation.request("PUT", f"{API}seasons/2026/rounds/1/tables/1/", cars, headers)
    assert (status, list(json.loads(answer)["error"]["fields"])) == (400, ["cars"])

    page = json.dumps({"text": "<!doctype html><html><body>Sign in to see this sheet</body></html>"})
    assert installation.request("POST", f"{API}seasons/2026/imports/", page, headers)[0] == 202
    refused = wait_for(Job.objects.filter(kind="import", state="failed").first)
    assert not refused.upload


def test_the_log_holds_no_secret_of_a_link_that_failed(db, monkeypatch):
    log = StringIO()
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    monkeypatch.setattr(handler, "stream", log)
    link = reset_link(User.objects.create_user("ada"), actor=None)
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert "/reset/SECRET/" in log.getvalue()
    assert link not in log.getvalue()
