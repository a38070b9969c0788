"""Loading a league's download beside the leagues that are here, under ids of its own."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any
from zipfile import Path as ZipPath
from zipfile import ZipFile

from django.contrib.auth.models import User
from django.db import IntegrityError, connection, transaction
from django.db.models import Model

from config.backups.archive import (
    LEAGUE_MANIFEST,
    MANIFEST,
    DamageError,
    Manifest,
    WrongTablesError,
    contents_folder,
    read_table,
    refusing_damage,
)
from config.backups.database import insert_rows
from config.backups.ids import take_ids
from config.transfer.checks import check_league, check_row
from config.transfer.contents import NewId, carried_models, renewed, renumbered
from config.transfer.downloading import league_migrations
from config.transfer.upgrading import upgraded
from league.models import Access, League, Membership
from league.names import clean_slug
from league.services.leagues import nearest_language
from rules.errors import IllegalError, MalformedError
from rules.messages import Message

MOST_MEGABYTES = 200  # unpacked


@dataclass(frozen=True)
class LeagueFile:
    """An open download, in the shape of this release's tables."""

    folder: ZipPath
    manifest: Manifest

    def rows(self, model: type[Model]) -> Iterator[dict[str, Any]]:
        table = self.manifest.tables.get(model._meta.db_table)
        for row in read_table(self.folder, model, table) if table else ():
            yield row | {"language": nearest_language(row["language"] or "")} if model is League else row


@contextmanager
def open_league_file(file: IO[bytes], most_megabytes: int = MOST_MEGABYTES) -> Iterator[LeagueFile]:
    opened = _open(file, most_megabytes)
    if opened.manifest.migrations == league_migrations():
        yield opened
        return
    with upgraded(file) as newer:
        yield _open(newer, 2 * most_megabytes)


def load_league(source: LeagueFile, *, owner: User | None, slug: str = "", private: bool = False) -> League:
    """Adds the league under `slug` or else its own address, and as private if it was or if `private`.

    It is no change to the league, so the history gains no entry, and its last change is still the last.
    """
    with refusing_damage():
        if unknown := source.manifest.tables.keys() - {model._meta.db_table for model in carried_models()}:
            raise WrongTablesError(unknown)
        [heading] = source.rows(League)
        heading |= {"slug": clean_slug(slug or heading["slug"]), "is_public": heading["is_public"] and not private}
        old_ids = _check_and_gather_ids(source)
    with transaction.atomic(), refusing_damage():
        new_id = _numbering(old_ids)
        _insert_league(renewed(League, renumbered(League, heading, new_id)))
        for model in carried_models():
            if model is not League:
                insert_rows(model, (renewed(model, renumbered(model, row, new_id)) for row in source.rows(model)))
        connection.check_constraints([model._meta.db_table for model in carried_models()])
        league = League.objects.get(pk=new_id(League, heading["id"]))
        check_league(league)
        if owner:
            Membership.objects.create(league=league, user=owner, role=Access.OWNER)
    return league


def _open(file: IO[bytes], most_megabytes: int) -> LeagueFile:
    with refusing_damage():
        archive = ZipFile(file)
        folder = contents_folder(archive)
        if (folder / MANIFEST).exists():
            raise MalformedError(
                Message(
                    "transfer.is_a_backup", "This file is a backup of a whole installation, not a league's download."
                )
            )
        if sum(each.file_size for each in archive.infolist()) > most_megabytes * 1024 * 1024:
            raise MalformedError(
                Message("transfer.too_large", "This file unpacks to over {megabytes} MB.", megabytes=most_megabytes)
            )
        return LeagueFile(folder, Manifest.read(folder, LEAGUE_MANIFEST))


def _check_and_gather_ids(source: LeagueFile) -> dict[type[Model], set[int]]:
    """Every id that the file names, with those of deleted rows, which an undo may bring back."""
    found: dict[type[Model], set[int]] = defaultdict(set)

    def note(model: type[Model], pk: int) -> int:
        if type(pk) is not int:
            raise DamageError(Message("damage.id", "an id is no whole number"))
        found[model].add(pk)
        return pk

    for model in carried_models():
        for row in source.rows(model):
            renumbered(model, row, note)
            check_row(model, row)
    return found


def _numbering(old_ids: dict[type[Model], set[int]]) -> NewId:
    """Unused ids in the same order as the old, so that nothing in the file can point at another league's rows."""
    new_ids = {
        model: dict(zip(sorted(ids), take_ids(model._meta.db_table, len(ids)), strict=True))
        for model, ids in old_ids.items()
    }
    return lambda model, pk: new_ids[model][pk]


def _insert_league(heading: dict[str, Any]) -> None:
    try:
        with transaction.atomic():
            insert_rows(League, [heading])
    except IntegrityError:
        if not League.objects.filter(slug=heading["slug"]).exists():
            raise
        said = Message("transfer.address_taken", "The address “{slug}” is taken. Choose another.", slug=heading["slug"])
        raise IllegalError(said, "slug") from None
