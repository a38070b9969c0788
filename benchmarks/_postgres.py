"""Throwaway databases on a PostgreSQL server."""

import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from django.core.management import CommandError


def with_database(url: str, name: str) -> str:
    return urlsplit(url)._replace(path=f"/{name}").geturl()


@contextmanager
def scratch_database(server_url: str) -> Iterator[str]:
    """The URL of a new database beside the one in `server_url`, which is left alone."""
    import psycopg

    name = f"pitwall_scratch_{uuid.uuid4().hex}"
    with ExitStack() as stack:
        try:
            server = stack.enter_context(psycopg.connect(server_url, autocommit=True))
            server.execute(f"CREATE DATABASE {name}")
        except psycopg.Error as error:
            raise CommandError(f"Cannot make a scratch database: {error}") from error
        try:
            yield with_database(server_url, name)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def count_connections(url: str) -> int:
    """How many other clients are connected to this database."""
    import psycopg

    others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
    with psycopg.connect(url) as database:
        return len(database.execute(f"SELECT pid FROM pg_stat_activity WHERE {others}").fetchall())
