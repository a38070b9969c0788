import sqlite3
from contextlib import closing


def migrations_in(path):
    with closing(sqlite3.connect(path)) as database:
        return {app for (app,) in database.execute("SELECT app FROM django_migrations")}


def test_the_embedded_database_is_copied_before_a_migration_and_only_then(new_installation, tmp_path):
    site = new_installation()
    site.run("migrate", "league")
    assert not (site.home / "copies").exists()

    assert "first copied" in site.run("backup", tmp_path / "backup.zip").stderr
    site.run("backup", tmp_path / "backup.zip")
    [copy] = (site.home / "copies").iterdir()
    assert "league" in migrations_in(copy)
    assert "races" in migrations_in(site.home / "pitwall.sqlite3") - migrations_in(copy)


def test_a_commit_on_the_embedded_database_is_on_disk_before_it_returns(new_installation):
    script = "from django.db import connection; print(connection.cursor().execute('PRAGMA synchronous').fetchone())"
    full = "(2,)"
    assert new_installation().run("shell", "--no-imports", "-c", script).stdout.strip() == full


def test_a_first_start_that_is_cut_short_can_be_made_again(new_installation, tmp_path):
    script = """
import os
from django.db.migrations.recorder import MigrationRecorder
from league.management.base import prepare_database
record = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda self, app, name: os._exit(0) if app == "auth" else record(self, app, name)
prepare_database()
"""
    site = new_installation()
    site.run("shell", "--no-imports", "-c", script)
    site.run("backup", tmp_path / "backup.zip")
    assert {"auth", "league", "races"} <= migrations_in(site.home / "pitwall.sqlite3")
