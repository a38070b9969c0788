import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from league.models import Access, League
from league.services.leagues import create_league
from tests.league.api.conftest import LEAGUE, client_of
from tests.support.accounts import browser_of
from tests.support.forms import press
from tests.support.messages import refused

pytestmark = pytest.mark.django_db

SETTINGS = "/leagues/club/-/settings/"


def language_of(slug="club"):
    return League.objects.get(slug=slug).language


@pytest.mark.parametrize(("asked_for", "expected"), [("fr-CA", "fr"), ("pt", "pt-br"), ("de", "en-gb")])
def test_a_new_league_starts_in_its_founders_language(asked_for, expected):
    founder = browser_of(User.objects.create_superuser("ann"))
    form = founder.get("/new-league/", headers={"accept-language": asked_for})
    assert f'value="{expected}" selected' in form.text
    founder.post("/new-league/", {"name": "Club", "time_zone": "UTC"}, headers={"accept-language": asked_for})
    assert language_of() == expected


def test_the_owner_changes_it_and_the_history_keeps_it(club):
    owner = browser_of(club.member(Access.OWNER))
    press(owner.get(SETTINGS), "Save", {"language": "fr"})
    assert language_of() == "fr"
    assert club.last_change.rows[0][2:] == [{"language": "en-gb"}, {"language": "fr"}]
    owner.post(SETTINGS, {"name": "From a page of the last release", "time_zone": "UTC"})
    assert language_of() == "fr"


def test_the_api_leaves_it_alone_unless_it_is_sent(club):
    api = client_of(club, Access.OWNER)
    assert api.patch(LEAGUE, {"language": "pt-br"}, format="json").json()["language"] == "pt-br"
    assert api.patch(LEAGUE, {"name": "Renamed"}, format="json").json()["language"] == "pt-br"
    assert api.patch(LEAGUE, {"language": "de"}, format="json").status_code == 400
    assert language_of() == "pt-br"


def test_a_language_that_the_site_does_not_speak_is_refused():
    with refused("field.invalid"):
        create_league("club", actor=None, language="de")


def test_a_new_language_needs_no_migration(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]
    assert create_league("club", actor=None, language="de").get_language_display() == "Deutsch"
    call_command("makemigrations", "league", check=True, dry_run=True, verbosity=0)
