from datetime import UTC, datetime, timedelta

from django.utils import timezone

from config.backups import automatic
from config.backups.automatic import back_up_if_due, worth_keeping
from config.backups.stored import backups_folder, daily_backups
from tests.config.backups.record import KEPT
from tests.support.servers import wait_for

START = datetime(2030, 1, 1, 3, tzinfo=UTC)


def at(monkeypatch, moment):
    monkeypatch.setattr(timezone, "now", lambda: moment)
    back_up_if_due()
    return [each.stored_at for each in daily_backups()]


def test_ten_years_of_daily_backups_thin_to_a_few_of_every_age():
    kept = set()
    for day in range(3650):
        kept = worth_keeping([*kept, now := START + timedelta(day)])
    ages = sorted((now - each).days for each in kept)
    assert ages[:7] == list(range(7))
    assert len({(each.year, each.month) for each in kept if each.year == now.year}) == 12
    assert {each.year for each in kept} == set(range(2030, 2040))
    assert len(kept) <= 32


def test_a_backup_is_made_once_a_day_and_thinned_and_other_files_are_left(club, monkeypatch):
    assert at(monkeypatch, START) == at(monkeypatch, START + timedelta(hours=23)) == [START]
    (backups_folder() / "mine.zip").write_text("mine")
    for day in range(1, 9):
        kept = at(monkeypatch, START + timedelta(day))
    assert kept == [START + timedelta(day) for day in range(8, 1, -1)]
    assert (backups_folder() / "mine.zip").exists()


def test_a_clock_that_was_ahead_holds_up_no_backup(club, monkeypatch):
    at(monkeypatch, START + timedelta(1000))
    assert START in at(monkeypatch, START)


def test_an_empty_installation_is_not_backed_up(db, monkeypatch):
    assert at(monkeypatch, START) == []


def test_a_failure_is_logged_once_an_hour_and_costs_no_backup(club, caplog, monkeypatch):
    earlier = at(monkeypatch, timezone.now() - timedelta(2))
    monkeypatch.undo()

    def fill_the_disk(path):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(automatic, "save_backup", fill_the_disk)
    back_up_if_due()
    back_up_if_due()
    assert ["No space" in each.message for each in caplog.records] == [True]
    assert [each.stored_at for each in daily_backups()] == earlier


def test_a_running_installation_backs_itself_up(new_installation):
    site = new_installation()
    site.run("restore", KEPT)
    site.start("worker", "--queue", "jobs")
    [made] = wait_for(lambda: list(site.home.glob("backups/*.zip")))
    assert "2 leagues" in new_installation().run("restore", made).stderr
