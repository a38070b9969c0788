"""The backup and restore commands as real processes, on the days when they are needed."""

import sqlite3
from contextlib import closing

import pytest

from tests.config.backups.conftest import leagues_of, rewritten
from tests.config.backups.record import KEPT

NEW_LEAGUE = ("new_season", "--league", "other", "--season", "2031", "--rounds", "1")


def test_a_backup_run_without_the_sites_database_leaves_the_good_file(new_installation, tmp_path):
    site, nightly = new_installation(postgres=True), tmp_path / "nightly.zip"
    site.run("restore", KEPT)
    assert "2 leagues, 2 seasons, 10 results and 0 accounts" in site.run("backup", nightly).stderr
    good = nightly.read_bytes()

    site.env["DATABASE_URL"] = ""
    assert "no league and no account" in site.run("backup", nightly, check=False).stderr
    assert not (site.home / "pitwall.sqlite3").exists()
    site.run(*NEW_LEAGUE)  # as is left behind by a move to PostgreSQL
    assert "backup of a PostgreSQL database" in site.run("backup", nightly, check=False).stderr
    assert nightly.read_bytes() == good


@pytest.mark.parametrize("postgres", [False, True], ids=["sqlite", "postgresql"])
def test_what_a_restore_overwrites_can_be_had_back(new_installation, postgres):
    site = new_installation(postgres=postgres)
    site.run(*NEW_LEAGUE)
    said = site.run("restore", KEPT, "--overwrite").stderr
    [copy] = (site.home / "copies").iterdir()
    assert str(copy) in said
    site.run("restore", copy, "--overwrite")
    assert leagues_of(site) == ["other"]


def overwrite_header(database):
    database.write_bytes(b"x" * 4096 + database.read_bytes()[4096:])


def overwrite_a_table(database):
    with closing(sqlite3.connect(database)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'league_round'")
    whole = database.read_bytes()
    database.write_bytes(whole[: (page - 1) * 4096] + b"x" * 4096 + whole[page * 4096 :])


def forget_a_migration(database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("DELETE FROM django_migrations WHERE app = 'races'")


@pytest.mark.parametrize("damage", [overwrite_header, overwrite_a_table, forget_a_migration])
def test_a_restore_replaces_a_damaged_database_and_keeps_it(new_installation, damage):
    site = new_installation()
    site.run(*NEW_LEAGUE)
    damage(site.home / "pitwall.sqlite3")
    damaged = (site.home / "pitwall.sqlite3").read_bytes()

    assert "add --overwrite" in site.run("restore", KEPT, check=False).stderr
    site.run("restore", KEPT, "--overwrite")
    assert leagues_of(site) == ["bots", "club"]
    [kept] = (site.home / "copies").iterdir()
    assert kept.read_bytes() == damaged


def test_a_damaged_database_stays_while_it_is_open_or_the_backup_is_no_better(new_installation, tmp_path):
    site = new_installation()
    site.run(*NEW_LEAGUE)
    database = site.home / "pitwall.sqlite3"
    overwrite_header(database)
    damaged = database.read_bytes()
    assert "pitwall restore" in site.run(*NEW_LEAGUE, check=False).stderr
    with database.open("rb"):
        assert "Stop Pitwall first" in site.run("restore", KEPT, "--overwrite", check=False).stderr

    (tmp_path / "kept.zip").write_bytes(KEPT.read_bytes())
    short = rewritten(tmp_path / "kept.zip", {"tables/league_result.jsonl": ""})
    assert "Nothing was changed" in site.run("restore", short, "--overwrite", check=False).stderr
    assert database.read_bytes() == damaged


@pytest.mark.parametrize("postgres", [False, True], ids=["sqlite", "postgresql"])
def test_a_result_cleared_before_a_backup_can_be_had_back_after_later_results(new_installation, tmp_path, postgres):
    def do(site, script):
        start = "from league.models import *; from league.services import results, undo\n"
        return site.run("shell", "--no-imports", "-c", start + script).stdout

    old, new = new_installation(), new_installation(postgres=postgres)
    old.run("restore", KEPT)
    do(old, "results.clear_result(Result.objects.latest('pk').race, actor=None)")
    old.run("backup", tmp_path / "backup.zip")
    new.run("restore", tmp_path / "backup.zip")
    (later := tmp_path / "later.csv").write_text("round,driver,position\n1,Ada,1\n1,Bo,2\n")
    new.run("import_results", later, "--league", "other", "--season", "2031")
    cleared = "Change.objects.filter(league__slug='bots').first()"
    assert do(new, f"undo.undo({cleared}, actor=None); print(Result.objects.count())").strip() == "12"
