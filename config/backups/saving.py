"""Writing a backup, while the site goes on running."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from config.backups.archive import (
    Manifest,
    SavedTable,
    applied_migrations,
    member,
    saved_models,
    stored_fields,
    write_table,
)
from config.backups.database import is_embedded, snapshot
from config.backups.files import check_replaceable, draft_of
from league.models import League
from rules.errors import RuleError
from rules.messages import Message


def save_backup(path: Path) -> Manifest:
    """The file appears whole or not at all, so a failure never costs the backup that it would have replaced."""
    if is_empty():
        raise RuleError(
            Message(
                "backup.nothing_here",
                "There is no league and no account in {database}, so no backup was made. "
                "Are PITWALL_HOME and DATABASE_URL set as they are for the site?",
                database=database_name(),
            )
        )
    _check_replaceable(path)
    with draft_of(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as archive, snapshot():
        archive.comment = connection.vendor.encode()
        state = MigrationLoader(connection).project_state(list(applied_migrations().items()))
        models = sorted(saved_models(state.apps).items())
        manifest = Manifest.new({name: _write_table(archive, model) for name, model in models})
        manifest.write(archive)
    return manifest


def is_empty() -> bool:
    """Whether there is neither a league nor an account. Asking makes no database where there was none."""
    if is_embedded() and not Path(connection.settings_dict["NAME"]).exists():
        return True
    tables = connection.introspection.table_names()
    return not any(model._meta.db_table in tables and model.objects.exists() for model in (League, User))


def database_name() -> Message:
    name = str(connection.settings_dict["NAME"])
    if is_embedded():
        return Message("database.embedded", "the embedded database {name}", name=name)
    return Message("database.postgresql", "the PostgreSQL database {name}", name=name)


def _check_replaceable(path: Path) -> None:
    made_from = check_replaceable(path, member("django_content_type"))
    # After a move to PostgreSQL the embedded database is still there, ever more out of date.
    if made_from == b"postgresql" and is_embedded():
        raise RuleError(
            Message(
                "backup.other_database",
                "{path} is a backup of a PostgreSQL database, and this is {database}. "
                "Set DATABASE_URL as it is for the site, or choose another name.",
                path=str(path),
                database=database_name(),
            )
        )


def _write_table(archive: ZipFile, model: type[Model]) -> SavedTable:
    names = [field.attname for field in stored_fields(model).values()]
    return write_table(archive, model, model._base_manager.order_by("pk").values_list(*names).iterator(chunk_size=100))
