from datetime import timedelta
from io import BytesIO

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from config.backups.automatic import back_up_now
from config.backups.stored import BackupReason, stored_backups
from config.installation.reach import LISTENING, Audience, reach
from league.access import access_of
from league.models import Access, League, Link, Logo
from league.services import logos
from league.services.accounts import reset_link, set_password
from league.services.leagues import set_role
from league.services.tokens import find_token, issue_token
from tests.config.backups.record import KEPT
from tests.league.views.test_joining import approve, ask, joined
from tests.support.accounts import PASSWORD, browser_of
from tests.support.browser import assert_accessible
from tests.support.club import Club
from tests.support.forms import error_beside, press
from tests.support.pictures import picture_file


def slugs():
    return sorted(League.objects.values_list("slug", flat=True))


@pytest.mark.parametrize(
    ("listening", "url", "audience", "bypasses_proxy"),
    [
        ("127.0.0.1 8000", "", Audience.THIS_COMPUTER, False),
        ("::1 8000", "", Audience.THIS_COMPUTER, False),
        ("192.168.1.5 8000", "", Audience.NETWORK, False),
        ("192.88.99.1 8000", "", Audience.INTERNET_UNENCRYPTED, False),
        ("127.0.0.1 8000", "http://club.example", Audience.PROXY_UNENCRYPTED, False),
        ("127.0.0.1 8000", "https://club.example", Audience.PROXY, False),
        ("192.168.1.5 8000", "https://club.example", Audience.PROXY, True),
        ("", "", Audience.UNKNOWN, False),
    ],
)
def test_who_can_reach_the_site(monkeypatch, settings, listening, url, audience, bypasses_proxy):
    monkeypatch.setenv(LISTENING, listening)
    settings.PITWALL_URL, settings.PITWALL_BEHIND_PROXY = url, url.startswith("https")
    assert (reach().audience, reach().bypasses_proxy) == (audience, bypasses_proxy)


def test_the_overview_says_when_the_last_backup_is_overdue(owner, monkeypatch):
    page = owner.get(reverse("installation"))
    assert (page.context["last_backup"], page.context["backup_overdue"]) == (None, True)
    assert page.context["idle_queues"]
    press(page, "Back up now")
    assert not owner.get(reverse("installation")).context["backup_overdue"]
    later = timezone.now() + timedelta(days=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert owner.get(reverse("installation")).context["backup_overdue"]


def test_a_backup_that_fails_says_why(owner, settings, tmp_path):
    settings.PITWALL_BACKUPS = str(tmp_path / "unplugged" / "backups")
    assert "unplugged" in str(*press(owner.get(reverse("backups")), "Back up now").context["messages"])


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_restore_needs_the_password_keeps_todays_owner_and_can_be_taken_back(owner):
    member = browser_of(Club("first").member(Access.PLAYER))
    backup = back_up_now()
    Club("second")
    heir = User.objects.create_user("heir", password="another password")
    press(owner.get(reverse("hand-over")), "Hand over", {"successor": "heir", "password": PASSWORD})

    page = browser_of(heir).get(reverse("restore-backup", args=[backup.name]))
    error_beside(press(page, "Restore", {"password": PASSWORD}), "password")
    assert slugs() == ["first", "second"]
    page = press(page, "Restore", {"password": "another password"})
    assert (page.status_code, slugs()) == (200, ["first"])
    assert User.objects.get(is_superuser=True).check_password("another password")
    assert member.get(reverse("account")).status_code == 302

    [copy] = [each for each in stored_backups() if each.occasion is BackupReason.BEFORE_RESTORE]
    press(page.client.get(reverse("restore-backup", args=[copy.name])), "Restore", {"password": "another password"})
    assert slugs() == ["first", "second"]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_after_a_restore_a_member_with_no_password_is_approved_again_and_keeps_their_driver(owner):
    club = Club(is_public=False)
    phone, backup = joined(club, "Ada"), back_up_now()
    page = owner.get(reverse("restore-backup", args=[backup.name]))
    assert "Members with no password" in page.text
    press(page, "Restore", {"password": PASSWORD})
    assert phone.get("/leagues/club/").status_code == 404
    ask(club, "Ada", phone)
    approve(club, new_phone=True)
    assert phone.get("/leagues/club/").status_code == 200
    assert club.league.drivers.get(player__user=get_user(phone)).name == "Ada"


def test_an_upload_is_only_looked_at_and_a_bad_one_is_not_kept(owner):
    page = owner.get(reverse("backups"))
    assert press(page, "Upload", {"file": SimpleUploadedFile("a.zip", b"PK")}).status_code == 422
    assert not stored_backups()
    for name in ("a.zip", "b.zip"):
        shown = press(page, "Upload", {"file": SimpleUploadedFile(name, KEPT.read_bytes())})
    assert (shown.context["made_at"].year, slugs(), len(stored_backups())) == (2026, [], 1)


def test_handing_over_passes_on_the_installation_and_its_leagues(owner, club):
    heir = User.objects.create_user("Heir", password="another password")
    set_role(club.league, owner.user, Access.OWNER, actor=None)
    page = owner.get(reverse("hand-over"))
    for successor, password, field in (
        ("nobody", PASSWORD, "successor"),
        ("root", PASSWORD, "successor"),
        ("heir", "x", "password"),
    ):
        error_beside(press(page, "Hand over", {"successor": successor, "password": password}), field)
    press(page, "Hand over", {"successor": "heir", "password": PASSWORD})
    assert User.objects.get(is_superuser=True) == User.objects.get(is_staff=True) == heir
    assert access_of(heir, club.league) is Access.OWNER
    assert owner.get(reverse("installation")).status_code == 403


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_an_owner_downloads_and_restores_a_backup_and_moves_a_league_in_a_browser(open_page, owner, phone, tmp_path):
    Club()
    page = open_page(phone=phone, user=owner.user)

    def look():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def download(label, name):
        with page.expect_download() as started:
            page.get_by_role("link", name=label).click()
        started.value.save_as(tmp_path / name)
        return tmp_path / name

    page.goto("/account/")
    page.get_by_role("link", name="This installation").click()
    look()
    page.get_by_role("button", name="Back up now").click()
    backup = download("Download", "backup.zip")
    look()

    page.goto("/leagues/club/-/settings/")
    look()
    league = download("Download the league", "league.zip")
    page.goto("/new-league/")
    page.get_by_role("link", name="Load a league").click()
    page.get_by_label("file").set_input_files(league)
    page.get_by_label("Address").fill("moved")
    look()
    page.get_by_role("button", name="Load the league").click()
    page.wait_for_url("**/members/")
    assert slugs() == ["club", "moved"]

    page.goto("/installation/backups/")
    page.get_by_label("Backup file").set_input_files(backup)
    page.get_by_role("button", name="Upload").click()
    page.get_by_label("Your password").fill(PASSWORD)
    look()
    page.get_by_role("button", name="Restore").click(timeout=120_000)
    page.wait_for_url("**/backups/")
    assert slugs() == ["club"]
    look()
    page.get_by_role("link", name="Hand over").click()
    look()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_restore_revives_nothing_that_the_owners_new_password_ended_and_redraws_logos(owner):
    first, second = Club("first").league, Club("second").league
    logos.set_logo(first, BytesIO(picture_file()), actor=None)
    clean = bytes(first.logo.png)
    Logo.objects.update(png=clean + b"<script>")
    Logo.objects.create(league=second, png=b"no picture")
    writing, reading = (issue_token(first, owner.user, "bot", read_only=each) for each in (False, True))
    reset_link(owner.user, actor=None)
    backup = back_up_now()
    set_password(owner.user, "a newer password")
    page = browser_of(owner.user).get(reverse("restore-backup", args=[backup.name]))
    press(page, "Restore", {"password": "a newer password"})
    assert (find_token(writing), find_token(reading).name, Link.objects.count()) == (None, "bot", 0)
    assert [bytes(each.png) for each in Logo.objects.all()] == [clean]
