import pytest
from django.core.management import call_command
from django.urls import reverse

from league.models import Change, Result, Season
from league.selectors.tables import tables
from league.services.undo import undo
from tests.config.backups.record import KEPT

pytestmark = pytest.mark.slow


def test_a_backup_of_the_first_format_still_opens_with_its_replays_and_its_history(transactional_db, client):
    call_command("restore", KEPT)
    table = tables(Season.objects.get(league__slug="club"))
    assert [(line.driver.name, line.standing.points) for line in table.drivers] == [("Ada Weiß", 20), ("Bo Tarn", 6)]
    assert client.get(reverse("replay", args=("bots", "2030", 1, 1))).status_code == 200

    simulated = Result.objects.filter(round__season__league__slug="bots")
    assert simulated.count() == 6
    undo(Change.objects.filter(league__slug="bots").first(), actor=None)
    assert not simulated.exists()
