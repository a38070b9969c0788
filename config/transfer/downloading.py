"""Writing a league's download, in the backup's format."""

from collections.abc import Iterator
from dataclasses import replace
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Model, Q

from config.backups.archive import LEAGUE_MANIFEST, Manifest, applied_migrations, stored_fields, write_table
from config.backups.database import snapshot
from config.transfer.contents import carried_models, league_lookup, renewed, renumbered
from league.models import League
from races.models import LiveRace, LiveState
from races.models.live import OPEN_STATES
from rules.messages import Message, Plural


def write_league(league: League, file: IO[bytes]) -> Manifest:
    """The league as it stood at one moment, with nothing of any other league or of any account."""
    with ZipFile(file, "w", ZIP_DEFLATED) as archive, snapshot():
        tables = {each._meta.db_table: write_table(archive, each, _rows(league, each)) for each in carried_models()}
        manifest = replace(Manifest.new(tables), migrations=league_migrations())
        manifest.write(archive, LEAGUE_MANIFEST)
    return manifest


def races_left_behind(league: League) -> Message | None:
    """A warning, if championship races that are online have yet to put their result on the record."""
    races = LiveRace.objects.filter(season__league=league, race__isnull=False)
    unrecorded = Q(state=LiveState.FINISHED, trouble__isnull=False)
    count = races.filter(Q(state__in=OPEN_STATES) | unrecorded).count()
    said = Plural(
        "transfer.races_left_behind",
        "{count} online race has no result on the record yet, and does not go in the league's file. "
        "Finish it and record it first.",
        "{count} online races have no result on the record yet, and do not go in the league's file. "
        "Finish them and record them first.",
        count=count,
    )
    return said if count else None


def league_migrations() -> dict[str, str]:
    """The latest migration of each app that has a table in a download."""
    apps = {model._meta.app_label for model in carried_models()}
    return {app: name for app, name in applied_migrations().items() if app in apps}


def _rows(league: League, model: type[Model]) -> Iterator[list[object]]:
    names = [field.attname for field in stored_fields(model).values()]
    rows = model._base_manager.filter(**{league_lookup(model): league.pk}).order_by("pk").values(*names)
    for row in rows.iterator(chunk_size=100):
        carried = renewed(model, renumbered(model, row, lambda _, pk: pk))
        yield [carried[name] for name in names]
