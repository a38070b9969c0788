import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Access
from races.imports.reading.sheets import MAX_BYTES
from races.models import Job
from tests.races.imports.files import sample, xlsx
from tests.support.club import Club

NEW = "/leagues/club/2026/import/"


class Organiser:
    """Works through the pages, with the jobs run in between."""

    def __init__(self, client, run_jobs):
        self.client, self.run_jobs = client, run_jobs

    def _follow(self, response):
        if response.status_code == 302:
            self.run_jobs()
            self.url = response.url
            response = self.client.get(response.url)
        self.response, self.text = response, response.content.decode()
        return self

    def upload(self, content, url=NEW, **fields):
        file = SimpleUploadedFile("results.csv", content.encode() if isinstance(content, str) else content)
        return self._follow(self.client.post(url, {"file": file, **fields}))

    def press(self, button, **changes):
        shown = {field.name: field.value() or "" for field in self.response.context["form"]}
        return self._follow(self.client.post(self.url, {**shown, **changes, button: ""}))

    @property
    def report(self):
        return self.response.context["report"]


@pytest.fixture
def organiser(club, client, run_jobs):
    client.force_login(club.member(Access.ORGANISER))
    return Organiser(client, run_jobs)


def test_nothing_is_saved_until_the_preview_is_confirmed(club, organiser):
    assert "Would import 2 results" in organiser.upload("Bo\nAda").text
    assert club.points() == {}
    assert "Imported 2 results" in organiser.press("confirm").text
    assert club.points() == {"Bo": 10, "Ada": 6, "Red": 16}
    assert (str(club.last_change.summary), club.last_change.actor_name) == ("Imported results.csv", "club-organiser")


def test_a_double_tap_imports_once(club, organiser):
    preview = organiser.upload("Bo\nAda").url, organiser.response
    organiser.press("confirm")
    organiser.url, organiser.response = preview
    assert "Nothing to change" in organiser.press("confirm").text
    assert club.points()["Bo"] == 10


def test_a_correction_is_previewed_before_it_is_imported(club, organiser):
    organiser.upload("Driver,Start,Pos\nAda,2,1\nBo,1,2").press("confirm", column_B="position", column_C="ignore")
    assert (club.points(), organiser.report.drivers[0].name) == ({}, "Bo")
    organiser.press("confirm")
    assert club.points()["Bo"] == 10


def test_unknown_headers_can_be_mapped(organiser):
    assert organiser.upload("Rijder,Plek\nAda,1\nBo,2").report.problems
    assert not organiser.press("preview", column_A="driver", column_B="position").report.blocked


def test_a_column_can_be_corrected_without_answering_the_questions_that_it_raised(organiser):
    assert organiser.upload("Driver,Pos,State\nada77,1,Ohio\nBo,2,Utah").report.questions
    assert not organiser.press("preview", column_C="ignore").report.blocked


def test_the_encoding_can_be_corrected(organiser):
    organiser.upload("Łukasz Wałęsa\nAda".encode("cp1250")).press("preview", encoding="cp1250")
    assert organiser.report.new_drivers == ["Łukasz Wałęsa"]


def test_the_sheet_is_asked_for_and_can_be_changed_again(organiser):
    organiser.upload(xlsx(A=[["Driver", "Pos"], ["Ada", 1]], B=[["Driver", "Pos"], ["Bo", 1]]))
    assert organiser.press("preview", answer_0="B").report.drivers[0].name == "Bo"
    assert organiser.press("preview", sheet="A").report.drivers[0].name == "Ada"


def test_a_near_match_must_be_confirmed_one_way_or_the_other(club, organiser):
    assert organiser.upload("ada77\nBo").press("confirm").response.status_code == 422
    organiser.press("confirm", answer_0="ada77")
    assert club.points()["ada77"] == 10


def test_a_setting_can_be_given_in_the_preview(club, organiser):
    assert "max_races" in organiser.upload("round,driver,place\n17,Ada,1").text
    assert "KEY=VALUE" in organiser.press("preview", settings="seventeen").text
    organiser.press("preview", settings="max_races=17").press("confirm")
    assert club.points()["Ada"] == 10


def test_an_old_season_can_be_imported_into_a_season_that_is_made_for_it(club, organiser):
    organiser.upload("Driver,Spa,Monza\nAda,1,1", "/leagues/club/-/imports/new/", season="Winter 2024/25")
    assert "Imported 2" in organiser.press("confirm").text
    assert club.league.seasons.filter(slug="winter-2024-25").exists()


def test_a_file_too_large_or_missing_is_refused_before_any_job(organiser):
    assert "10 MB" in organiser.upload(b"a" * (MAX_BYTES + 1)).text
    assert "Choose a file" in organiser.client.post(NEW).content.decode()
    assert not Job.objects.exists()


def test_a_damaged_file_is_refused_with_the_reason(organiser):
    assert "damaged" in organiser.upload(sample("wide-places.xlsx")[:999]).text
    assert 'name="confirm"' not in organiser.text


@pytest.mark.parametrize("text", ["<b>x,Driver,Pos\n<b>y,<b>Al,1\n,<b>Ali,<b>z", "Driver,Team,Pos\n<b>Ada,<b>Red,1"])
def test_text_from_the_file_stays_text(organiser, text):
    assert "&lt;b&gt;" in organiser.upload(text).text
    assert "<b>" not in organiser.text


def test_only_the_leagues_own_organisers_see_its_imports(club, organiser, client):
    url = organiser.upload("Ada\nBo").press("confirm").url
    client.force_login(club.member(Access.PLAYER))
    assert {client.get(url).status_code, client.post(f"{url}undo/").status_code, client.get(NEW).status_code} == {403}
    client.force_login(Club("other").member(Access.OWNER))
    assert client.get(url.replace("club", "other")).status_code == 404
