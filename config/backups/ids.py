"""Giving no id twice. The history names deleted rows by id, and undoing a deletion brings the row back under it."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache

from django.apps import apps
from django.db import connection
from django.db.models import ForeignKey

from config.backups.database import is_embedded
from league.models import Change


def after_each_migration() -> Callable[..., None]:
    """A callback for Django's executor, which does what a commit between two migrations would, and keeps the ids.

    SQLite alters a table by making it anew, and then counts on from the highest id that is left in it.
    """
    taken = cache(ids_taken)

    def settle(action: str, *_: object) -> None:
        if action.endswith("apply_start"):
            taken()
        elif action.endswith("apply_success"):
            if not is_embedded():
                connection.check_constraints()  # PostgreSQL alters no table with checks still deferred
            count_on_from(taken())

    return settle


def ids_taken() -> dict[str, int]:
    """For each table, the highest id that the history names or that SQLite remembers giving."""
    highest: Counter[str] = Counter()
    tables = connection.introspection.table_names()
    if Change._meta.db_table in tables:
        for rows in Change.objects.order_by().values_list("rows", flat=True).iterator(chunk_size=20):
            for label, pk, before, after in rows:
                for name, table in _id_columns(label).items():
                    named = [pk] if name == "pk" else [row.get(name) or 0 for row in (before, after) if row]
                    highest[table] = max([highest[table], *named])
    if is_embedded() and tables:
        with connection.cursor() as cursor:
            highest |= Counter(dict(cursor.execute("SELECT name, seq FROM sqlite_sequence").fetchall()))
    return dict(+highest)


def count_on_from(highest: Mapping[str, int]) -> None:
    """Makes each table's next id higher than this. It lowers none, and is taken back with its transaction."""
    with connection.cursor() as cursor:
        for table in highest.keys() & set(connection.introspection.table_names(cursor)):
            if is_embedded():
                _set_last_id(table, max(highest[table], _last_id(table)))
                continue
            for sequence in connection.introspection.get_sequences(cursor, table):
                name = connection.ops.quote_name(sequence["name"])
                cursor.execute(f"SELECT last_value + is_called::int FROM {name}")
                if cursor.fetchone()[0] <= highest[table]:  # `setval` would outlast a rollback
                    cursor.execute(f"ALTER SEQUENCE {name} RESTART WITH {highest[table] + 1:d}")


def take_ids(table: str, count: int) -> list[int]:
    """Ids that no row has had or will be given, in rising order. Call it in a transaction."""
    if is_embedded():
        last = _last_id(table)
        _set_last_id(table, last + count)
        return list(range(last + 1, last + count + 1))
    with connection.cursor() as cursor:
        cursor.execute("SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)", [table, count])
        return sorted(each for (each,) in cursor.fetchall())


@cache
def _id_columns(label: str) -> dict[str, str]:
    """The table whose ids each column of this model holds."""
    try:
        model = apps.get_model(label)
    except LookupError:  # a migration that is yet to run will rename it
        return {}
    links = [each for each in model._meta.concrete_fields if isinstance(each, ForeignKey)]
    return {"pk": model._meta.db_table} | {each.attname: each.related_model._meta.db_table for each in links}


def _last_id(table: str) -> int:
    with connection.cursor() as cursor:
        return int(cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table]).fetchone()[0] or 0)


def _set_last_id(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
