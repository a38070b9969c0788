"""The backup format: a zip of `manifest.json` and, for each table, one JSON list of values a line.

The manifest names the migrations that shaped the tables, so a later release knows how to bring them up to date.
"""

import base64
import json
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, Self
from uuid import UUID
from zipfile import ZipFile

from django.apps.registry import Apps
from django.db.models import Field, Model
from django.utils.duration import duration_iso_string

from rules.errors import MalformedError

FORMAT = 1
MANIFEST = "manifest.json"

# Who is logged in, and who failed to, is of no use to another installation.
_LEFT_OUT = ("sessions", "axes")


class NewerBackupError(MalformedError):
    def __init__(self) -> None:
        super().__init__("This backup was made by a newer Pitwall. Upgrade, then restore it.")


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Manifest:
    format: int
    pitwall: str
    created: str
    migrations: dict[str, str]  # each app's latest
    tables: dict[str, Table]

    @classmethod
    def read(cls, archive: ZipFile) -> Self:
        fields = json.loads(archive.read(MANIFEST))
        if fields["format"] > FORMAT:
            raise NewerBackupError
        return cls(**fields | {"tables": {name: Table(**table) for name, table in fields["tables"].items()}})


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def saved_models(apps: Apps) -> dict[str, type[Model]]:
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in _LEFT_OUT and not model._meta.proxy
    }


def stored_fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {str(field.column): field for field in model._meta.local_concrete_fields if not field.generated}


def encode_row(values: tuple[object, ...]) -> bytes:
    return json.dumps(values, default=_as_text, separators=(",", ":")).encode() + b"\n"


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads back exactly. Django's own encoder drops microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case UUID() | Decimal():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}")
