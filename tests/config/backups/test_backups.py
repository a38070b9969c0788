import json
import threading
from contextlib import suppress

import pytest
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from config.backups import saving
from config.backups.archive import MANIFEST
from config.backups.saving import save_backup
from league.models import League, Result
from league.services import results
from league.services.undo import undo
from rules.errors import RuleError
from tests.config.backups.conftest import everything, members_of, packed_again, restore, rewritten, with_manifest
from tests.support.club import Club
from tests.support.messages import refused

pytestmark = pytest.mark.slow

fuzz = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])


def test_a_restore_brings_back_every_row_exactly_and_new_rows_can_follow(backup):
    before = everything()
    Club("later")
    call_command("restore", backup, "--overwrite")
    assert everything() == before
    assert Club("later").league.pk > League.objects.get(slug="club").pk


def test_after_a_restore_no_id_in_the_history_is_given_again_so_a_deletion_can_be_undone(transactional_db, tmp_path):
    club = Club()
    results.clear_result(club.run(1, "Ada Bo"), actor=None)
    cleared = club.last_change
    save_backup(tmp_path / "backup.zip")
    with connection.cursor() as cursor:  # as on a new computer
        for statement in connection.ops.sequence_reset_by_name_sql(
            no_style(), [{"table": "league_result", "column": "id"}]
        ):
            cursor.execute(statement)
    restore(tmp_path / "backup.zip")
    club.run(2, "Cy Di")
    undo(cleared, actor=None)
    assert Result.objects.count() == 4


def test_a_refused_restore_leaves_the_next_ids_alone_and_no_copy(backup, settings):
    Club("later").run(1, "Ada Bo")
    with refused("backup.damaged"):
        restore(rewritten(backup, {"tables/league_driver.jsonl": members_of(backup)["tables/league_team.jsonl"]}))
    assert Club("latest").run(1, "Ada Bo").results.count() == 2
    assert not list((settings.PITWALL_HOME / "copies").iterdir())


def test_a_restore_is_taken_back_by_restoring_its_safety_copy(backup):
    Club("later")
    before = everything()
    restore(restore(backup))
    assert everything() == before


def test_a_backup_that_was_unpacked_and_packed_again_restores(backup):
    before = everything()
    restore(packed_again(backup))
    assert everything() == before


def test_an_empty_backup_restores_nothing(backup):
    tables = json.loads(members_of(backup)[MANIFEST])["tables"]
    with refused("backup.empty"):
        restore(with_manifest(backup, tables={name: table | {"rows": 0} for name, table in tables.items()}))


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
    monkeypatch.undo()
    assert Result.objects.count() == 5
    restore(backup)
    assert everything() == before


def test_a_backup_is_private_and_replaces_nothing_but_a_backup(backup, tmp_path):
    assert backup.stat().st_mode & 0o077 == 0
    sheet = tmp_path / "results.csv"
    sheet.write_text("round,driver")
    with refused("file.other_kind"):
        save_backup(sheet)
    with refused("file.unwritable"):
        save_backup(tmp_path / "no-such-folder" / "backup.zip")
    assert sheet.read_text() == "round,driver"


@pytest.mark.parametrize("change", [{"format": 2}, {"migrations": {"league": "9999_later"}}])
def test_a_backup_from_a_newer_release_is_refused(backup, change):
    with refused("backup.newer"):
        restore(with_manifest(backup, **change))


def test_a_backup_of_older_tables_is_migrated_forward(backup):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate([("races", None)])
    try:
        save_backup(backup)
    finally:
        MigrationExecutor(connection).migrate(latest)
    restore(backup)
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
    with refused("backup.damaged"):
        restore(rewritten(backup, damage))
    assert everything() == before


def test_any_damage_to_the_bytes_is_refused_or_harmless(backup):
    before, whole = everything(), backup.read_bytes()

    @fuzz
    @given(st.integers(0, len(whole) - 1), st.binary(max_size=4), st.sampled_from([0, 1, 4, len(whole)]))
    def check(at, inserted, removed):
        backup.write_bytes(whole[:at] + inserted + whole[at + removed :])
        with suppress(RuleError):
            restore(backup)
        assert everything() == before

    check()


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
            restore(rewritten(backup, {name: json.dumps(row).encode() + b"\n" + rest}))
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
    restore(moved)
    assert everything() == before
