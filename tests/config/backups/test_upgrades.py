"""An upgrade completes, or leaves the old database."""

import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.config.backups.conftest import leagues_of
from tests.config.backups.record import KEPT

ANY_COMMAND = ("standings", "--league", "club", "--season", "2030")
AS_FIRST_RELEASED = f"""
from config.backups import archive, database, ids, restoring
backup = restoring.open_backup(open({str(KEPT)!r}, "rb"))
with database.schema_transaction():
    for name, model in restoring.wind_back(backup.manifest.migrations).items():
        database.insert_rows(model, archive.read_table(backup.folder, model, backup.manifest.tables[name]))
    ids.count_on_from(dict.fromkeys(backup.manifest.tables, 1000))
"""
STOP_BEFORE_RECORDING = """
import os
from django.db.migrations.recorder import MigrationRecorder
from league.management.base import prepare_database
record = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda self, app, name: os._exit(0) if app == "races" else record(self, app, name)
prepare_database()
"""


def shell(site, script):
    return site.run("shell", "--no-imports", "-c", script).stdout


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def copies_of(site):
    return list(site.home.glob("copies/*"))


@pytest.fixture
def old_site(new_installation):
    site = new_installation()
    shell(site, AS_FIRST_RELEASED)
    return site


def test_the_embedded_database_is_copied_before_an_upgrade_and_only_then(old_site):
    old = dump(old_site.home / "pitwall.sqlite3")
    assert "first copied" in old_site.run(*ANY_COMMAND).stderr
    old_site.run(*ANY_COMMAND)
    [copy] = copies_of(old_site)
    assert dump(copy) == old


def test_an_upgrade_gives_no_id_again(old_site):
    old_site.run(*ANY_COMMAND)
    with closing(sqlite3.connect(old_site.home / "pitwall.sqlite3")) as database:
        last_ids = dict(database.execute("SELECT name, seq FROM sqlite_sequence"))
    assert min(last_ids[table] for table in ("league_change", "league_result", "league_race", "races_job")) >= 1000


def test_a_disk_that_fills_during_an_upgrade_leaves_the_old_database_and_no_bad_copy(old_site):
    database = old_site.home / "pitwall.sqlite3"
    old = dump(database)

    def upgrade_with_files_of_at_most(size):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        process = old_site.start(*ANY_COMMAND, preexec_fn=limit, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        return process.communicate()[1]

    said = upgrade_with_files_of_at_most(database.stat().st_size // 2)  # in the safety copy
    assert "is as it was" in said
    assert "Traceback" not in said
    assert (dump(database), copies_of(old_site)) == (old, [])

    # SQLite's own limit on pages is met as a full disk is, and the safety copy is not held to it.
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
        [(pages,)] = connection.execute("PRAGMA page_count")
    for room in (0, 2):
        script = (
            "from django.db import connection; from league.management.base import prepare_database\n"
            f"connection.cursor().execute('PRAGMA max_page_count = {pages + room}'); prepare_database()"
        )
        assert "disk is full" in old_site.run("shell", "--no-imports", "-c", script, check=False).stderr
        assert (sorted(dump(database)), copies_of(old_site)) == (sorted(old), [])
    assert "Ada Weiß" in old_site.run(*ANY_COMMAND).stdout


@pytest.mark.parametrize("postgres", [False, True], ids=["sqlite", "postgresql"])
def test_an_upgrade_that_is_cut_short_leaves_the_old_database(new_installation, postgres):
    site = new_installation(postgres=postgres)
    shell(site, AS_FIRST_RELEASED)
    due = site.run("migrate", "--plan").stdout
    shell(site, STOP_BEFORE_RECORDING)
    assert site.run("migrate", "--plan").stdout == due
    assert "Ada Weiß" in site.run(*ANY_COMMAND).stdout


def test_a_first_start_that_is_cut_short_can_be_made_again(new_installation):
    site = new_installation()
    shell(site, STOP_BEFORE_RECORDING)
    site.run("restore", KEPT)
    assert (leagues_of(site), copies_of(site)) == (["bots", "club"], [])


def test_a_commit_on_the_embedded_database_is_on_disk_before_it_returns(new_installation):
    script = "from django.db import connection; print(connection.cursor().execute('PRAGMA synchronous').fetchone())"
    full = "(2,)"
    assert shell(new_installation(), script).strip() == full
