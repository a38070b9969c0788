"""Putting a backup in place of whatever the database holds, in one transaction."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import Path as ZipPath
from zipfile import ZipFile

from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import AutoField, Max, Model

from config.backups.archive import (
    LEAGUE_MANIFEST,
    DamageError,
    Manifest,
    WrongTablesError,
    contents_folder,
    printable,
    read_table,
    refusing_damage,
    saved_models,
)
from config.backups.database import execute, insert_rows, is_embedded, schema_transaction
from config.backups.ids import after_each_migration, count_on_from, ids_taken
from config.backups.safety_copy import copy_before_restoring
from league.models import League, Logo
from league.services.logos import redraw_stored
from rules.errors import MalformedError
from rules.messages import Message


@dataclass(frozen=True)
class Backup:
    """An open backup whose checksums hold."""

    folder: ZipPath
    manifest: Manifest


def open_backup(file: IO[bytes]) -> Backup:
    with refusing_damage():
        archive = ZipFile(file)
        folder = contents_folder(archive)
        if (folder / LEAGUE_MANIFEST).exists():
            raise MalformedError(
                Message("backup.is_a_league", "This file is one league's download, not a backup. Load it as a league.")
            )
        manifest = Manifest.read(folder)
        if broken := archive.testzip():
            raise DamageError(Message("damage.checksum", "{file} fails its checksum", file=printable(broken)))
        if manifest.is_empty:
            raise MalformedError(
                Message("backup.empty", "This backup holds no league and no account. Nothing was changed.")
            )
    return Backup(folder, manifest)


def restore_backup(backup: Backup, *, then: Callable[[], object] = lambda: None) -> Path | None:
    """Returns the safety copy of what it replaced, if anything. `then` runs last, in the same transaction."""
    with schema_transaction():
        tables = connection.introspection.django_table_names(only_existing=True)
        if not is_embedded():  # or a result saved after the copy would be in neither
            execute([f"LOCK TABLE {', '.join(map(connection.ops.quote_name, tables))}"])
        with copy_before_restoring() as copy:
            execute(connection.ops.sql_flush(no_style(), tables))
            models = wind_back(backup.manifest.migrations)
            with refusing_damage():
                if differing := models.keys() ^ backup.manifest.tables.keys():
                    raise WrongTablesError(differing)
                fill_and_migrate(backup.folder, backup.manifest, models)
            _redraw_logos()
            then()
    return copy


def _redraw_logos() -> None:
    """One that is no picture is dropped: it is not worth refusing a backup for."""
    for logo in Logo.objects.all():
        try:
            redraw_stored(logo)
        except MalformedError:
            League.objects.filter(pk=logo.league_id).update(logo_version="")
            logo.delete()


def wind_back(migrations: Mapping[str, str]) -> dict[str, type[Model]]:
    """Gives the empty tables the shape that these migrations left them in, and returns their models of that time."""
    executor = MigrationExecutor(connection, after_each_migration())
    later_apps = [(app, None) for app, _ in executor.loader.graph.leaf_nodes() if app not in migrations]
    executor.migrate([*migrations.items(), *later_apps])
    return saved_models(executor.loader.project_state(list(migrations.items())).apps)


def fill_and_migrate(folder: ZipPath, manifest: Manifest, models: Mapping[str, type[Model]]) -> None:
    """Fills empty tables that have the file's shape, and brings them up to date."""
    for name, table in manifest.tables.items():
        insert_rows(models[name], read_table(folder, models[name], table))
    connection.check_constraints()
    numbered = {name: model for name, model in models.items() if isinstance(model._meta.pk, AutoField)}
    count_on_from({name: model._base_manager.aggregate(id=Max("pk"))["id"] or 0 for name, model in numbered.items()})
    count_on_from(ids_taken())
    executor = MigrationExecutor(connection, after_each_migration())
    executor.migrate(executor.loader.graph.leaf_nodes())
    ContentType.objects.clear_cache()
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
