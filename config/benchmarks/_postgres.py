"""Throwaway databases on a PostgreSQL server."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit


def with_database(url: str, name: str) -> str:
    return urlsplit(url)._replace(path=f"/{name}").geturl()


@contextmanager
def scratch_database(server_url: str) -> Iterator[str]:
    """The URL of a new database beside the one in `server_url`, which is left alone."""
    import psycopg

    name = f"pitwall_scratch_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield with_database(server_url, name)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
