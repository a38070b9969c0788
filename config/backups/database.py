"""What saving and loading whole tables needs of SQLite and PostgreSQL, below the ORM."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from config.backups.archive import stored_fields

_ROWS_AT_A_TIME = 100


def is_embedded() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def snapshot() -> Iterator[None]:
    """Every table as it stood at one moment. `atomic` would lock SQLite's writers out, and let PostgreSQL's show."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_embedded() else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def schema_transaction() -> Iterator[None]:
    """One transaction in which tables can be altered."""
    # SQLite changes a schema only with its foreign keys off, and turns them off only outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def insert_rows(model: type[Model], rows: Iterable[Mapping[str, Any]]) -> None:
    """Inserts directly, because the ORM would stamp automatic dates afresh."""
    fields, quote, remaining = stored_fields(model), connection.ops.quote_name, iter(rows)
    columns, places = ", ".join(map(quote, fields)), ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, _ROWS_AT_A_TIME)):
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})",
                [[each.get_db_prep_save(row[each.attname], connection) for each in fields.values()] for row in batch],
            )


def execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
