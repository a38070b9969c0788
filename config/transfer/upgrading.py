"""Bringing a download from an earlier release up to date.

Only the migrations know how, and they work on a whole database. So a process of its own puts the league into a scratch
database of the old shape, migrates that, and downloads the league again.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import django

from config.home import SCRATCH_PREFIX, scratch_home
from rules.errors import MalformedError, RuleError
from rules.messages import Message, from_json, to_json

_MOST_SECONDS = 600
_REFUSED = 3


@contextmanager
def upgraded(file: IO[bytes]) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX) as folder:
        old, new = Path(folder, "old.zip"), Path(folder, "new.zip")
        file.seek(0)
        with old.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        _run_child(old, new)
        with new.open("rb") as newer:
            yield newer


def _run_child(old: Path, new: Path) -> None:
    failed = Message("transfer.not_upgraded", "This file, from an earlier Pitwall, could not be brought up to date.")
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__, old, new],
            cwd=Path(__file__).resolve().parents[2],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            timeout=_MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise MalformedError(failed) from None
    if done.returncode:
        raise MalformedError(from_json(json.loads(done.stdout)) if done.returncode == _REFUSED else failed)


def _upgrade(old: Path, new: Path) -> None:
    # These need the settings, which are read only once the process has been turned to its scratch database.
    from zipfile import ZipFile

    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from config.backups.archive import LEAGUE_MANIFEST, Manifest, contents_folder, refusing_damage, saved_models
    from config.backups.database import schema_transaction
    from config.backups.restoring import fill_and_migrate
    from config.transfer.downloading import write_league
    from league.models import League

    with refusing_damage(), ZipFile(old) as archive, schema_transaction(), new.open("wb") as file:
        folder = contents_folder(archive)
        manifest = Manifest.read(folder, LEAGUE_MANIFEST)
        state = MigrationExecutor(connection).migrate(list(manifest.migrations.items()))
        fill_and_migrate(folder, manifest, saved_models(state.apps))
        [league] = League.objects.all()
        write_league(league, file)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    with scratch_home():
        django.setup()
        try:
            _upgrade(*map(Path, sys.argv[1:]))
        except RuleError as refusal:
            print(json.dumps(to_json(refusal.message)))
            sys.exit(_REFUSED)
