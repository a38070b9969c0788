"""Doing slow work on the test database once: migrating it, and filling it with the usual leagues."""

import hashlib
import os
import shutil
import uuid
from pathlib import Path

import django
import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection


@pytest.fixture(scope="session")
def _migrated_copy(request):
    """Where pytest's cache keeps an empty SQLite database with today's migrations. None if it cannot."""
    if connection.vendor != "sqlite" or not hasattr(request.config, "cache"):
        return None
    sources = sorted(file for app in apps.get_app_configs() for file in Path(app.path).glob("migrations/*.py"))
    digest = hashlib.sha256(b"".join([django.__version__.encode(), *map(Path.read_bytes, sources)])).hexdigest()
    return request.config.cache.mkdir("databases") / f"{digest}.sqlite3"


@pytest.fixture(scope="session")
def django_db_keepdb(_migrated_copy):
    if _migrated_copy and _migrated_copy.exists():
        return bool(shutil.copy(_migrated_copy, connection.settings_dict["TEST"]["NAME"]))
    return False


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, _migrated_copy):
    if _migrated_copy and not _migrated_copy.exists():
        partial = _migrated_copy.with_suffix(f".{os.getpid()}")
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(partial)])
        partial.replace(_migrated_copy)


class LeagueRows:
    """A copy of every row of the `league` app, to put back once a test's transaction has taken them away."""

    def __init__(self):
        models = apps.get_app_config("league").get_models()
        self._rows = {model: rows for model in models if (rows := list(model.objects.order_by("pk").values()))}

    def put_back(self):
        for model, rows in self._rows.items():
            model.objects.bulk_create(model(**_restamped(row)) for row in rows)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(self._rows)):
                cursor.execute(statement)


def _restamped(row):
    """Caches key on stamps, and no test should find what another derived."""
    return row | {"stamp": uuid.uuid4()} if "stamp" in row else row
