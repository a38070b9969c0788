import json
from zipfile import ZipFile

import pytest
from django.apps import apps

from config.backups.archive import saved_models
from config.backups.restoring import open_backup, restore_backup
from config.backups.saving import save_backup
from league.models import Access
from races.models import Job
from tests.support.club import Club


def everything():
    return {name: list(model._base_manager.order_by("pk").values()) for name, model in saved_models(apps).items()}


def restore(path):
    with path.open("rb") as file:
        return restore_backup(open_backup(file))


def members_of(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, changes):
    copy = path.with_name("rewritten.zip")
    with ZipFile(copy, "w") as archive:
        for name, content in (members_of(path) | changes).items():
            if content is not None:
                archive.writestr(name, content)
    return copy


def packed_again(path):
    """As macOS packs the folder that Safari made of a download."""
    members = members_of(path)
    moved = {f"Club 2/{name}": content for name, content in members.items()}
    return rewritten(
        path, dict.fromkeys(members) | moved | {"__MACOSX/Club 2/._manifest.json": "", "Club 2/.DS_Store": ""}
    )


def with_manifest(path, name="manifest.json", **changes):
    return rewritten(path, {name: json.dumps(json.loads(members_of(path)[name]) | changes)})


def leagues_of(site):
    script = "from league.models import League; print(*League.objects.order_by('slug').values_list('slug', flat=True))"
    return site.run("shell", "--no-imports", "-c", script).stdout.split()


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path):
    settings.PITWALL_HOME = tmp_path / "own-home"
    settings.PITWALL_HOME.mkdir()


@pytest.fixture
def backup(transactional_db, tmp_path):
    """A backup of what is still in the database."""
    club = Club(field={"=Équipe 🏁": ["Ada", "Weiß"], "Blue": ["Cy"]}, rounds=2, is_public=False)
    club.run(1, "Weiß Ada", retired="Cy", actor=club.member(Access.OWNER))
    Job.objects.create(league=club.league, kind="import", upload=bytes(range(256)), payload={"a": [1, None, "\n"]})
    save_backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"
