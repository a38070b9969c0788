from datetime import timedelta
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F

from config.home import secret_key
from config.web import MAX_REQUEST_BYTES
from tests.support.servers import wait_for


def log_in(client, password, **extra):
    return client.post("/login/", {"username": "ada", "password": password}, **extra).status_code


def test_the_deployment_checks_find_nothing_behind_https(new_installation):
    site = new_installation()
    site.env["PITWALL_URL"] = "https://pitwall.example.org"
    assert "no issues (1 silenced)" in site.run("check", "--deploy", "--fail-level", "DEBUG").stdout


def test_more_host_names_can_be_listed_with_spaces_after_the_commas(new_installation):
    site = new_installation()
    site.env["PITWALL_ALLOWED_HOSTS"] = "nas.lan, club.lan"
    assert "'nas.lan', 'club.lan']" in site.run("diffsettings").stdout


def test_each_installation_makes_its_own_key_and_keeps_it_private(tmp_path):
    first, second = tmp_path, tmp_path / "second"
    second.mkdir()
    assert secret_key(first) == secret_key(first) != secret_key(second)
    assert (first / "secret-key").stat().st_mode & 0o077 == 0


def test_pages_forbid_inline_code_other_sites_and_shared_caches(client, db):
    headers = client.get("/login/").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "private" in client.get("/no-such-page/").headers["Cache-Control"]


def test_a_request_past_the_size_limit_is_refused_unread(client):
    assert client.post("/login/", CONTENT_LENGTH=str(MAX_REQUEST_BYTES + 1)).status_code == 413


@pytest.mark.parametrize(("behind_proxy", "elsewhere"), [(False, 429), (True, 302)])
def test_guessing_locks_out_the_guesser_and_only_our_proxy_says_who_that_is(
    client, db, settings, behind_proxy, elsewhere
):
    settings.PITWALL_BEHIND_PROXY = behind_proxy
    User.objects.create_user("ada", password="right")
    for guess in range(settings.AXES_FAILURE_LIMIT):
        log_in(client, "wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{guess}, 198.51.100.1")
    assert log_in(client, "right", HTTP_X_FORWARDED_FOR="198.51.100.1") == 429
    assert log_in(client, "right", HTTP_X_FORWARDED_FOR="198.51.100.2") == elsewhere


def test_trying_during_a_lockout_does_not_make_it_longer(client, db, settings):
    User.objects.create_user("ada", password="right")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        log_in(client, "wrong")

    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    wait(14)
    assert [log_in(client, "wrong"), log_in(client, "right")] == [429, 429]
    wait(2)
    assert log_in(client, "right") == 302


def test_a_body_of_unstated_length_is_refused_where_the_server_has_not_gathered_it(client):
    answer = client.generic("PATCH", "/api/v1/leagues/club/", headers={"Transfer-Encoding": "chunked"})
    assert (answer.status_code, answer.json()["error"]["code"]) == (411, "length_required")


@pytest.mark.parametrize("asked", ["", "on"])
def test_hsts_asks_for_preloading_only_when_told_to(installation, asked):
    installation.env |= {"PITWALL_URL": "https://localhost", "PITWALL_HSTS_PRELOAD": asked}
    installation.serve("web", "--processes", 1)
    request = Request(f"http://127.0.0.1:{installation.port}/healthz", headers={"X-Forwarded-Proto": "https"})
    with build_opener(ProxyHandler({})).open(request) as answer:
        assert ("preload" in answer.headers["Strict-Transport-Security"]) == bool(asked)


def test_nothing_in_a_folder_that_was_already_there_can_be_read_by_others(new_installation):
    site = new_installation()
    (site.home / "copies").mkdir(parents=True)
    (site.home / "pitwall.sqlite3").touch()
    for path in (site.home, *site.home.iterdir()):
        path.chmod(0o755)
    site.serve()
    wait_for(lambda: site.health()["status"] == "ok")
    kept = {path.name: path.stat().st_mode & 0o077 for path in site.home.iterdir() if path.suffix != ".lock"}
    assert {"pitwall.sqlite3", "pitwall.sqlite3-wal", "copies", "queues", "running", "secret-key"} <= kept.keys()
    assert not any(kept.values()), kept
    assert site.home.stat().st_mode & 0o777 == 0o755
