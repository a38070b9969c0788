"""Putting a backup in place of whatever the database holds, in one transaction."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.apps.registry import Apps
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from config.backups.archive import Manifest, NewerBackupError, Table, member, saved_models, stored_fields
from config.safety_copy import copy_embedded_database
from league.models import League
from rules.errors import MalformedError, RuleError

_ROWS_AT_A_TIME = 100

# What zipfile, json, the fields and the database raise when given something other than what was saved.
_SIGNS_OF_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError),
    *(ValidationError, DataError, IntegrityError),
)


def restore_backup(path: Path, *, overwrite: bool = False) -> Manifest:
    try:
        file = path.open("rb")
    except OSError as error:
        raise RuleError(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        with _refusing_damage():
            archive = ZipFile(file)
            manifest = Manifest.read(archive)
            if broken := archive.testzip():
                raise ValueError(f"{broken} fails its checksum")
        if League.objects.exists() or User.objects.exists():
            if not overwrite:
                raise RuleError("This installation already has leagues or accounts. To replace them, add --overwrite.")
            copy_embedded_database("restore")
        _replace_everything(archive, manifest)
    return manifest


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except RuleError:
        raise
    except _SIGNS_OF_DAMAGE as error:
        raise MalformedError(
            f"This file is damaged, or is no Pitwall backup ({error}). Nothing was changed."
        ) from error


def _replace_everything(archive: ZipFile, manifest: Manifest) -> None:
    """Winds the empty tables back to the shape that the backup knew, fills them, and migrates them forward."""
    graph = MigrationExecutor(connection).loader.graph
    with _refusing_damage():
        targets = list(manifest.migrations.items())
        if not all(target in graph.nodes for target in targets):
            raise NewerBackupError
    later_apps = [(app, None) for app, _ in graph.leaf_nodes() if app not in manifest.migrations]

    with connection.constraint_checks_disabled(), transaction.atomic():  # SQLite alters no table with them on
        _execute(connection.ops.sql_flush(no_style(), connection.introspection.django_table_names(only_existing=True)))
        apps = MigrationExecutor(connection).migrate([*targets, *later_apps]).apps
        with _refusing_damage():
            _load(archive, manifest, apps)
            connection.check_constraints()
        MigrationExecutor(connection).migrate(graph.leaf_nodes())
        ContentType.objects.clear_cache()
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def _load(archive: ZipFile, manifest: Manifest, apps: Apps) -> None:
    models = saved_models(apps)
    if differing := models.keys() ^ manifest.tables.keys():
        raise ValueError(f"it has the wrong tables: {', '.join(sorted(differing))}")
    for name, model in models.items():
        _load_table(archive, model, manifest.tables[name])
    _execute(connection.ops.sequence_reset_sql(no_style(), list(models.values())))


def _load_table(archive: ZipFile, model: type[Model], table: Table) -> None:
    """Inserts directly, because the ORM would stamp automatic dates afresh."""
    name, known = model._meta.db_table, stored_fields(model)
    if sorted(table.columns) != sorted(known):
        raise ValueError(f"{name} has the wrong columns")
    fields = [known[column] for column in table.columns]
    quote = connection.ops.quote_name
    insert = (
        f"INSERT INTO {quote(name)} ({', '.join(map(quote, table.columns))}) VALUES ({', '.join(['%s'] * len(fields))})"
    )

    def decode(line: bytes) -> list[Any]:
        pairs = zip(fields, json.loads(line), strict=True)
        return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]

    with archive.open(member(name)) as lines, connection.cursor() as cursor:
        while rows := [decode(line) for line in islice(lines, _ROWS_AT_A_TIME)]:
            cursor.executemany(insert, rows)
    if model._base_manager.count() != table.rows:
        raise ValueError(f"{name} should have {table.rows} rows")


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
