import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Access
from league.services.seasons import close_season
from races.imports.reading.loading import MAX_BYTES
from races.models import Job
from tests.races.imports.files import sample, xlsx
from tests.races.imports.sheets import wide
from tests.support.club import Club
from tests.support.forms import filled_in
from tests.support.messages import says

NEW = "/leagues/club/2026/import/"
BUTTONS = {"confirm": "Import", "preview": "Update preview"}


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

    def press(self, button, typed=None):
        return self._follow(self._post(button, typed))

    def _post(self, button, typed):
        address, data = filled_in(self.response, BUTTONS[button], typed)
        return self.client.post(address, data | {button: ""})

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
    assert says(club.last_change.summary, "import.history_rounds", file="results.csv")
    assert club.last_change.actor_name == "club-organiser"
    assert "The result of round 1 goes." in organiser.text


def test_a_double_tap_imports_once(club, organiser):
    second_tab = organiser.client.get(organiser.upload("Bo\nAda").url)
    organiser.press("confirm")
    organiser.response = second_tab
    assert "Nothing to change" in organiser.press("confirm").text
    assert club.points()["Bo"] == 10


def test_a_correction_is_previewed_before_it_is_imported(club, organiser):
    organiser.upload("Driver,Start,Pos\nAda,2,1\nBo,1,2").press(
        "confirm", {"columns:Start": "position", "columns:Pos": "ignore"}
    )
    assert (club.points(), organiser.report.drivers[0].name) == ({}, "Bo")
    organiser.press("confirm")
    assert club.points()["Bo"] == 10


def test_unknown_headers_can_be_mapped(organiser):
    assert organiser.upload("Wie,Xyz\nAda,1\nBo,2").report.blocked
    assert not organiser.press("preview", {"columns:Xyz": "position"}).report.blocked


def test_a_column_can_be_corrected_without_answering_the_questions_that_it_raised(organiser):
    assert organiser.upload("Date,Driver,Pos\n01/02/2026,Ada,1\n01/02/2026,Bo,2").report.questions
    assert not organiser.press("preview", {"columns:Date": "ignore"}).report.blocked


def test_the_encoding_can_be_corrected(organiser):
    organiser.upload("Łukasz Wałęsa\nAda".encode("cp1250")).press("preview", {"encoding": "cp1250"})
    assert organiser.report.new_drivers == ["Łukasz Wałęsa"]


def test_the_sheet_is_asked_for_and_can_be_changed_again(organiser):
    organiser.upload(xlsx(A=[["Driver", "Pos"], ["Ada", 1]], B=[["Driver", "Pos"], ["Bo", 1]]))
    assert organiser.press("preview", {"sheet": "B"}).report.drivers[0].name == "Bo"
    assert organiser.press("preview", {"sheet": "A"}).report.drivers[0].name == "Ada"


def test_a_near_match_must_be_confirmed_one_way_or_the_other(club, organiser):
    assert 'name="confirm"' not in organiser.upload("ada77\nBo").text
    organiser.press("preview", {"drivers:ada77": "ada77"}).press("confirm")
    assert club.points()["ada77"] == 10


def test_a_setting_can_be_given_in_the_preview(club, organiser):
    organiser.upload("round,driver,place\n17,Ada,1").press("preview", {"setting": "points", "value": "nine"})
    assert organiser.report.problems
    organiser.press("preview", {"settings:points": "9,6"}).press("preview", {"settings:max_races": "17"})
    organiser.press("confirm")
    assert club.points()["Ada"] == 9


def test_an_old_season_can_be_imported_into_a_season_that_is_made_for_it(club, organiser):
    organiser.upload("Driver,Spa,Monza\nAda,1,1", "/leagues/club/-/imports/new/", season="Winter 2024/25")
    assert "Imported 2" in organiser.press("confirm").text
    assert club.league.seasons.get(slug="winter-2024-25").name == "Winter 2024/25"
    assert "results.csv, into the season Winter 2024/25" in organiser.client.get("/leagues/club/-/jobs/").text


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
    assert not re.search("<b>[xyzAR]", organiser.text)


def test_only_the_leagues_own_organisers_see_its_imports(club, organiser, client):
    url = organiser.upload("Ada\nBo").press("confirm").url
    client.force_login(club.member(Access.PLAYER))
    assert {client.get(url).status_code, client.post(f"{url}undo/").status_code, client.get(NEW).status_code} == {403}
    client.force_login(Club("other").member(Access.OWNER))
    assert client.get(url.replace("club", "other")).status_code == 404


@pytest.mark.parametrize("since", ["Cy Di", "Bo Ada Cy"])
def test_confirming_an_old_preview_gives_a_fresh_one(club, organiser, since):
    organiser.upload("Bo\nAda")
    club.run(1, since)
    before = club.points()
    assert organiser.press("confirm").report.stale
    assert club.points() == before
    assert organiser.press("confirm").report.revision


def test_an_answer_given_in_a_preview_does_not_cover_a_result_saved_since(club, organiser):
    club.run(1, "Ada Bo Cy")
    organiser.upload(wide("Bo Ada Cy")).press("preview", {"answers:round-1": "file"})
    club.run(1, "Cy Ada Bo")
    assert (organiser.press("confirm").report.stale, club.points()["Cy"]) == (True, 10)


def test_a_change_that_leaves_the_preview_true_does_not_hold_it_up(club, organiser):
    organiser.upload("Bo\nAda")
    club.member(Access.PLAYER)
    assert organiser.press("confirm").report.revision


def test_any_new_name_can_be_marked_as_a_known_driver_and_unmarked(club, organiser):
    organiser.upload("Countess\nBo").press("preview", {"drivers:Countess": "Ada"})
    assert organiser.report.new_drivers == []
    assert organiser.press("preview", {"drivers:Countess": "Countess"}).report.new_drivers == ["Countess"]
    organiser.press("preview", {"drivers:Countess": "Ada"}).press("confirm")
    assert club.points()["Ada"] == 10


def test_a_race_can_be_sent_to_another_round_or_left_out(club, organiser):
    organiser.upload(wide("Ada Bo", "Cy Di", headers=["Harbour", "Quarry"]))
    organiser.press("preview", {"answers:race-1": "3", "answers:race-2": "none"})
    assert [(each.number, each.title) for each in organiser.report.rounds] == [(3, "Harbour")]
    assert len(organiser.press("preview", {"answers:race-2": ""}).report.rounds) == 2


def test_what_the_sheet_is_behind_on_can_be_taken_after_all(club, organiser):
    organiser.upload(wide("Ada Bo")).press("confirm")
    club.run(1, "Bo Ada")
    assert organiser.upload(wide("Ada Bo")).report.behind
    organiser.press("preview", {"answers:round-1": "replace"}).press("confirm")
    assert club.points()["Ada"] == 10


@pytest.mark.parametrize(
    "sheet",
    [
        "round,driver,place\n" + "\n".join(f"{number},Ada,1" for number in range(17, 28)),
        "Driver,R1,R2\nAda,25,18\nBo,18,25\nCy,15,15",
        "date,driver,place\n01/02/2026,Ada,1\n01/02/2026,Bo,Boom\n01/02/2026,Cy,Boom",
        "driver,team,place\nAda,Red,1\nBo,Red,2\nCy,Red,3",
        "Sam\nSam",
    ],
)
def test_the_preview_says_each_thing_once_and_names_no_flag_or_key(organiser, sheet):
    assert organiser.upload(sheet).report.blocked
    shown = re.sub(r"<[^>]*>", "", organiser.text)
    assert not re.search(r"--[a-z]|[a-z]_[a-z]", shown)
    assert organiser.text.count('class="card question') + len(organiser.response.context["problems"]) <= 2


def test_the_pages_say_when_the_season_is_closed(club, organiser):
    club.run(1, "Ada Bo")
    close_season(club.season, actor=None)
    assert "2026 is closed" in organiser.client.get(NEW).text
    assert "2026 is closed" in organiser.upload("Cy\nDi").text


@pytest.mark.parametrize(("name", "text"), [("preview", "day first"), ("done", "nobody in 2nd place")])
def test_a_job_stored_by_the_first_release_still_shows(club, organiser, name, text):
    job = Job.objects.create(league=club.league, **json.loads(sample("jobs-of-the-first-release.json"))[name])
    page = organiser.client.get(f"/leagues/club/-/imports/{job.pk}/").text
    assert (text in page, job.result["summary"] in page) == (True, True)
