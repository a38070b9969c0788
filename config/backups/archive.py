"""The backup format: a zip of `manifest.json` and, for each table, one JSON list of values a line.

The manifest names the migrations that shaped the tables, so a later release knows how to bring them up to date.
A league's download has the same form, with its manifest in `league.json`.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, Self
from uuid import UUID
from zipfile import BadZipFile, ZipFile
from zipfile import Path as ZipPath

from django.apps.registry import Apps
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model
from django.utils import timezone
from django.utils.duration import duration_iso_string

from config import __version__
from league.models import League, Result, Season
from rules.errors import MalformedError, RuleError
from rules.messages import Labelled, Listed, Message, Plural, to_json

FORMAT = 1
MANIFEST = "manifest.json"
LEAGUE_MANIFEST = "league.json"

# Who is logged in, who failed to, and which forms they sent, is of no use to another installation.
_LEFT_OUT = ("sessions", "axes", "submissions")

# What zipfile, json, the fields and the database raise when given something other than what was saved.
_SIGNS_OF_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
    *(ValidationError, DataError, IntegrityError),
)


class NewerFileError(MalformedError):
    def __init__(self) -> None:
        super().__init__(Message("backup.newer", "This file was made by a newer Pitwall. Upgrade, then try again."))


class DamageError(ValueError):
    """A fault that Pitwall's own checks found in a file. `refusing_damage` gives its reason in the refusal."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class WrongTablesError(DamageError):
    def __init__(self, names: Iterable[str]) -> None:
        tables = printable(", ".join(sorted(names)))
        super().__init__(Message("damage.wrong_tables", "it has the wrong tables: {tables}", tables=tables))


@dataclass(frozen=True)
class SavedTable:
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Manifest:
    format: int
    pitwall: str
    created: str
    migrations: dict[str, str]  # each app's latest
    tables: dict[str, SavedTable]

    @classmethod
    def new(cls, tables: dict[str, SavedTable]) -> Self:
        return cls(FORMAT, __version__, timezone.now().isoformat(), applied_migrations(), tables)

    @classmethod
    def read(cls, folder: ZipPath, name: str = MANIFEST) -> Self:
        fields = json.loads((folder / name).read_bytes())
        graph = MigrationLoader(None).graph
        if fields["format"] > FORMAT or not all(each in graph.nodes for each in fields["migrations"].items()):
            raise NewerFileError
        return cls(**fields | {"tables": {name: SavedTable(**table) for name, table in fields["tables"].items()}})

    def write(self, archive: ZipFile, name: str = MANIFEST) -> None:
        archive.writestr(name, json.dumps(asdict(self), indent=1))

    @property
    def is_empty(self) -> bool:
        return not (self.tables["league_league"].rows or self.tables["auth_user"].rows)

    @property
    def contents(self) -> Listed:
        return _counted({name: table.rows for name, table in self.tables.items()})


def contents_now() -> Listed:
    """What a backup made now would hold."""
    return _counted({model._meta.db_table: model.objects.count() for model in (League, Season, Result, User)})


def _counted(rows: Mapping[str, int]) -> Listed:
    """The counts by which a person knows that a file is the one they meant."""
    counts = [
        Plural("backup.leagues", "{count} league", "{count} leagues", count=rows.get("league_league", 0)),
        Plural("backup.seasons", "{count} season", "{count} seasons", count=rows.get("league_season", 0)),
        Plural("backup.results", "{count} result", "{count} results", count=rows.get("league_result", 0)),
    ]
    if "auth_user" in rows:
        counts.append(Plural("backup.accounts", "{count} account", "{count} accounts", count=rows["auth_user"]))
    return Listed(counts)


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turns whatever goes wrong in reading a file into a refusal."""
    try:
        yield
    except RuleError:
        raise
    except _SIGNS_OF_DAMAGE as error:
        raise MalformedError(
            Message(
                "backup.damaged",
                "This file is damaged, or Pitwall did not make it ({reason}). Nothing was changed.",
                reason=_damage(error),
            )
        ) from error


def _damage(error: Exception) -> Message | Labelled:
    """What is wrong with a file. A library's own words, which are English, are for the command line."""
    if isinstance(error, DamageError):
        return error.reason
    if isinstance(error, BadZipFile | zlib.error | EOFError):
        return Labelled(printable(str(error)), Message("damage.not_a_zip", "it is not a whole zip file"))
    return Labelled(printable(str(error)), Message("damage.unreadable", "some of its contents cannot be read"))


def printable(text: str) -> str:
    """Text from a damaged file, made short and safe for a terminal."""
    return ascii(text[:200])[1:-1]


def contents_folder(archive: ZipFile) -> ZipPath:
    """Where the manifest is. Safari unpacks a download, and packing it again puts everything in a folder."""
    found = [name.rpartition("/") for name in archive.namelist()]
    folders = {folder + slash for folder, slash, name in found if name in (MANIFEST, LEAGUE_MANIFEST)}
    if len(folders) != 1:
        raise DamageError(Message("damage.no_manifest", "it has no manifest, or several"))
    return ZipPath(archive, folders.pop())


def applied_migrations() -> dict[str, str]:
    """Each app's latest migration that this database has had."""
    loader = MigrationLoader(connection)
    return dict(sorted(node for node in loader.graph.nodes if node in loader.applied_migrations))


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


def write_table(archive: ZipFile, model: type[Model], rows: Iterable[Sequence[object]]) -> SavedTable:
    """Each of `rows` has the values of the model's `stored_fields`, in their order."""
    count = 0
    with archive.open(member(model._meta.db_table), "w", force_zip64=True) as lines:
        for row in rows:
            lines.write(json.dumps(row, default=_as_json, separators=(",", ":")).encode() + b"\n")
            count += 1
    return SavedTable(list(stored_fields(model)), count)


def read_table(folder: ZipPath, model: type[Model], table: SavedTable) -> Iterator[dict[str, Any]]:
    """Each row's values as the model holds them, by the names of its attributes."""
    name, known = model._meta.db_table, stored_fields(model)
    if sorted(table.columns) != sorted(known):
        raise DamageError(Message("damage.wrong_columns", "{table} has the wrong columns", table=name))
    fields, count = [known[column] for column in table.columns], 0
    with (folder / member(name)).open("rb") as lines:
        for line in lines:
            yield {each.attname: each.to_python(value) for each, value in zip(fields, json.loads(line), strict=True)}
            count += 1
    if count != table.rows:
        raise DamageError(Message("damage.wrong_rows", "{table} has the wrong number of rows", table=name))


def _as_json(value: object) -> object:
    """The form that the field's `to_python` reads back exactly. Django's own encoder drops microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case UUID() | Decimal():
            return str(value)
        case Message():
            return to_json(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}")
