import json
import threading
from contextlib import suppress
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.backups import saving
from config.backups.archive import MANIFEST
from config.backups.restoring import restore_backup
from config.backups.saving import save_backup
from league.models import League, Result
from rules.errors import RuleError
from tests.config.backups.conftest import everything
from tests.support.club import Club

fuzz = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])


def members_of(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, changes):
    copy = path.with_name("rewritten.zip")
    with ZipFile(copy, "w") as archive:
        for name, content in (members_of(path) | changes).items():
            if content is not None:
                archive.writestr(name, content)
    return copy


def with_manifest(path, **changes):
    return rewritten(path, {MANIFEST: json.dumps(json.loads(members_of(path)[MANIFEST]) | changes)})


def test_a_restore_brings_back_every_row_exactly_and_new_rows_can_follow(backup):
    before = everything()
    Club("later")
    call_command("restore", backup, "--overwrite")
    assert everything() == before
    assert Club("later").league.pk > League.objects.get(slug="club").pk


def test_a_restore_does_not_overwrite_unless_told_to(backup):
    Club("later")
    with pytest.raises(CommandError, match="add --overwrite"):
        call_command("restore", backup)
    assert League.objects.count() == 2


def test_a_backup_shows_one_moment_although_a_result_arrives_meanwhile(backup, monkeypatch):
    before, write_table = everything(), saving._write_table

    def add_a_league():
        Club("meanwhile").run(1, "Ada Bo")
        connection.close()

    def interrupted(archive, model):
        if model._meta.db_table == "league_race":
            writer = threading.Thread(target=add_a_league)
            writer.start()
            writer.join()
        return write_table(archive, model)

    monkeypatch.setattr(saving, "_write_table", interrupted)
    save_backup(backup)
    assert Result.objects.count() == 5
    restore_backup(backup, overwrite=True)
    assert everything() == before


def test_a_backup_is_private_and_replaces_nothing_but_a_backup(backup, tmp_path):
    assert backup.stat().st_mode & 0o077 == 0
    sheet = tmp_path / "results.csv"
    sheet.write_text("round,driver")
    with pytest.raises(RuleError, match="is not a backup"):
        save_backup(sheet)
    with pytest.raises(RuleError, match="Cannot write"):
        save_backup(tmp_path / "no-such-folder" / "backup.zip")
    assert sheet.read_text() == "round,driver"


@pytest.mark.parametrize("change", [{"format": 2}, {"migrations": {"league": "9999_later"}}])
def test_a_backup_from_a_newer_release_is_refused(backup, change):
    with pytest.raises(RuleError, match="newer Pitwall"):
        restore_backup(with_manifest(backup, **change), overwrite=True)


def test_a_backup_of_older_tables_is_migrated_forward(backup):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate([("races", None)])
    try:
        save_backup(backup)
    finally:
        MigrationExecutor(connection).migrate(latest)
    restore_backup(backup, overwrite=True)
    assert Result.objects.count() == 3
    assert everything()["races_job"] == []


@pytest.mark.parametrize(
    "damage",
    [
        {MANIFEST: None},
        {MANIFEST: "[" * 100_000},
        {"tables/league_result.jsonl": None},
        {"tables/league_result.jsonl": ""},
        {"tables/league_driver.jsonl": "[1]"},
    ],
    ids=["no manifest", "endless nesting", "no table", "lost rows", "short row"],
)
def test_a_damaged_backup_is_refused_with_nothing_changed(backup, damage):
    before = everything()
    with pytest.raises(RuleError, match="damaged"):
        restore_backup(rewritten(backup, damage), overwrite=True)
    assert everything() == before


@pytest.mark.slow
def test_any_damage_to_the_bytes_is_refused_or_harmless(backup):
    before, whole = everything(), backup.read_bytes()

    @fuzz
    @given(st.integers(0, len(whole) - 1), st.binary(max_size=4), st.sampled_from([0, 1, 4, len(whole)]))
    def check(at, inserted, removed):
        backup.write_bytes(whole[:at] + inserted + whole[at + removed :])
        with suppress(RuleError):
            restore_backup(backup, overwrite=True)
        assert everything() == before

    check()


@pytest.mark.slow
def test_any_value_in_any_cell_is_restored_or_refused(backup):
    members = {name: content for name, content in members_of(backup).items() if name != MANIFEST and content}
    values = st.sampled_from([None, True, -1, 2**70, 0.5, float("nan"), "", "x" * 999, "\0", "\ud800", [], {"a": 1}])

    @fuzz
    @given(st.sampled_from(sorted(members)), st.integers(0, 30), values)
    def check(name, column, value):
        first, _, rest = members[name].partition(b"\n")
        row = json.loads(first)
        row[column % len(row)] = value
        with suppress(RuleError):
            restore_backup(rewritten(backup, {name: json.dumps(row).encode() + b"\n" + rest}), overwrite=True)
        assert len(everything()["league_result"]) == 3

    check()


def test_a_backup_moves_from_sqlite_to_postgresql_and_back_unchanged(backup, new_installation, tmp_path):
    moved = backup
    for postgres in (True, False):
        site = new_installation(postgres=postgres)
        site.run("restore", moved)
        moved = tmp_path / f"{site.home.name}.zip"
        site.run("backup", moved)
    before = everything()
    restore_backup(moved, overwrite=True)
    assert everything() == before
