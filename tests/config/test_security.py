import pytest
from django.contrib.auth.models import User

from config.home import secret_key
from config.web import MAX_REQUEST_BYTES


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
