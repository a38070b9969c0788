import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Access
from tests.league.api.conftest import LEAGUE, SEASON, client_of
from tests.races.imports.files import sample


@pytest.fixture
def api(club):
    return client_of(club, Access.ORGANISER)


def finished(api, response, run_jobs):
    assert response.status_code == 202, response.data
    run_jobs()
    return api.get(response.data["url"]).json()


def test_a_file_is_imported_into_a_season_made_for_it(api, run_jobs):
    file = SimpleUploadedFile("old.xlsx", sample("wide-places.xlsx"))
    body = {"file": file, "choices": json.dumps({"settings": {"max_races": "4"}, "teams": {"Red Kite": "Red Kite"}})}
    job = finished(api, api.post(f"{LEAGUE}seasons/2025/imports/", body, format="multipart"), run_jobs)
    assert (job["state"], job["result"]["summary"]) == ("done", "Imported 39 results: 4 rounds added.")
    assert job["result"]["report"]["settings"] == ["max_races=4"]


def test_a_dry_run_of_text_reports_and_writes_nothing(club, api, run_jobs):
    job = finished(api, api.post(f"{SEASON}imports/", {"text": "Bo\nAda", "dry_run": True}, format="json"), run_jobs)
    assert (job["result"]["report"]["drivers"][0]["name"], club.points()) == ("Bo", {})


def test_a_conflict_is_a_question_in_words_and_one_choice_lets_the_file_win(club, api, run_jobs):
    club.run(1, "Ada Bo")
    body = {"text": "round,driver,place\n1,Bo,1\n1,Ada,2"}
    job = finished(api, api.post(f"{SEASON}imports/", body, format="json"), run_jobs)
    (question,) = job["result"]["report"]["questions"]
    assert (job["state"], question["key"], type(question["text"])) == ("failed", "answers:round-1", str)
    assert [(value, type(label)) for value, label in question["options"]] == [("pitwall", str), ("file", str)]
    body["choices"] = {"overwrite": True}
    job = finished(api, api.post(f"{SEASON}imports/", body, format="json"), run_jobs)
    assert {"who": "Bo", "before": "2nd", "after": "1st"}.items() <= job["result"]["report"]["changes"][0].items()


def test_a_refused_import_fails_with_its_problems(api, run_jobs):
    job = finished(api, api.post(f"{SEASON}imports/", {"text": "driver,place\nBo,-1"}, format="json"), run_jobs)
    assert (job["state"], job["result"]["report"]["problems"][0]["line"]) == ("failed", 2)


@pytest.mark.parametrize(
    "choices", [[], {"round": "3"}, {"colour": "red"}, {"statuses": {"a": 1}}, {"sheet": "\0"}, {"overwrite": "no"}]
)
def test_bad_choices_are_refused_at_once(api, choices):
    assert api.post(f"{SEASON}imports/", {"text": "Bo", "choices": choices}, format="json").status_code in (400, 422)


def test_a_player_may_not_import(club):
    assert client_of(club, Access.PLAYER).post(f"{SEASON}imports/", {"text": "Bo"}, format="json").status_code == 403
