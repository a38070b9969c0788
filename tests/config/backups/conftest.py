import pytest
from django.apps import apps

from config.backups.archive import saved_models
from config.backups.saving import save_backup
from league.models import Access
from races.models import Job
from tests.support.club import Club


def everything():
    return {name: list(model._base_manager.order_by("pk").values()) for name, model in saved_models(apps).items()}


@pytest.fixture
def backup(transactional_db, tmp_path):
    """A backup of what is still in the database."""
    club = Club(field={"=Équipe 🏁": ["Ada", "Weiß"], "Blue": ["Cy"]}, rounds=2, is_public=False)
    club.run(1, "Weiß Ada", retired="Cy", actor=club.member(Access.OWNER))
    Job.objects.create(league=club.league, kind="import", upload=bytes(range(256)), payload={"a": [1, None, "\n"]})
    save_backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"
