"""What programs read is the same whoever asks. Only sentences for people follow the language."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation
from python_calamine import CalamineWorkbook

from league.api.views import docs
from league.exports.files import TABLES
from league.services import calendar, results
from races.imports.reading.choices import Choices
from races.imports.services import import_now
from races.models import Job
from rules.championship.terms import Cause, Game
from tests.league.api.conftest import LEAGUE, SEASON
from tests.league.api.test_roles import NEEDS
from tests.races.imports.files import SAMPLES
from tests.races.live.conftest import OnlineRace, online_club
from tests.routes.table import Who
from tests.routes.world import World

READERS = (
    {"HTTP_ACCEPT_LANGUAGE": "fr-FR,fr;q=0.9"},
    {},
    {"HTTP_ACCEPT_LANGUAGE": "pt-BR"},
    {"cookie": "fr"},
)
# The fields that hold words for people, by the end of their paths.
SENTENCES = (
    *(".message", ".text", ".summary", "_summary", ".headline", ".lines.*", ".reason", ".counts", ".tie", ".label"),
    *(".note", ".when", ".where", ".who", ".before", ".after", ".notices.*", ".rounds.*.title"),
)
CAPTIONS = (
    *(".turn.title", ".hint", ".detail", ".group", ".mark", ".parts.*", ".commentary.*", ".caption"),
    *(".stage", ".weather", ".cars.*.gear", ".standing", ".panel.*.value"),
)
IDS = {"jobs": "job", "teams": "team", "drivers": "driver", "players": "player", "entries": "driver"}
IDS |= {"exhibitions": "exhibition", "live-races": "live_race", "tracks": "circuit"}


def get(client, address, cookie="", **headers):
    client.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)
    if cookie:
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = cookie
    return client.get(address, **headers)


def leaves(data, path=""):
    """Every value with its path, which holds the keys."""
    if path.endswith(".options.*") and isinstance(data, list):
        return [(path, data[0])]  # an answer, before its label
    if isinstance(data, dict | list) and data:
        items = data.items() if isinstance(data, dict) else (("*", each) for each in data)
        return [leaf for name, each in items for leaf in leaves(each, f"{path}.{name}")]
    return [(path, data)]


def without_sentences(data, captions=()):
    return [(path, bool(value) if path.endswith(SENTENCES + captions) else value) for path, value in leaves(data)]


def addresses(world):
    yield "/api/v1/leagues/"
    for path in (path for path, methods in NEEDS.items() if "GET" in methods):
        owner = re.search(r"([\w-]+)/\{id\}", path)
        values = {"season": "2026", "table": 1, "id": owner and world.values[IDS[owner[1]]]}
        yield from dict.fromkeys(LEAGUE + path.format(number=number, **values) for number in (1, 2))
    yield f"{SEASON}live-races/{world.values['live_race']}/?since=0"


@pytest.mark.slow
@pytest.mark.parametrize("who", [Who.OWNER, Who.VISITOR])
def test_every_answer_has_the_same_keys_codes_and_numbers_in_every_language(db, who):
    world = World()
    club = world.club
    cars = [club.finish("Cy", 1), club.finish("Bo", 2), club.finish("Ada", cause=Cause.ENGINE)]
    calendar.add_round(club.season, actor=None)
    results.record_result(club.race(3), cars, actor=None)
    report = b"round,driver,position\n1,Cy,1\n1,Ada,2\n1,Bo,DNF\n2,Ada,1\n2,Zed,2"
    club.set(points="4.5,3,1")
    with translation.override("fr"):
        import_now("club", "2026", report, choices=Choices(overwrite=True), dry_run=True)
    world.values["job"] = Job.objects.latest("pk").pk
    answered = set()
    with world.browser(who) as client:
        for address in addresses(world):
            get(client, address)  # a first read may start a forecast
            first, *others = [get(client, address, **reader) for reader in READERS + READERS[: 0 if who else 2]]
            answered |= {address} if first.status_code == 200 else set()
            for other in others:
                assert other.status_code == first.status_code, address
                assert without_sentences(other.json()) == without_sentences(first.json()), address
    assert len(answered) > 40


@pytest.mark.slow
@pytest.mark.parametrize("game", [Game.FORMULE_DE, Game.COCKPIT_F1])
def test_an_online_race_has_the_same_answers_and_moves_in_every_language(db, game):
    race = OnlineRace(online_club(game), round=1)
    for _ in range(8):
        race.move()
    first, *others = [get(race.client("Ada"), f"{race.url}?since=0", **reader).json() for reader in READERS]
    assert first["turn"]
    assert first["events"]
    for other in others:
        assert without_sentences(other, CAPTIONS) == without_sentences(first, CAPTIONS)


def test_a_refusal_keeps_its_code_and_fields_and_changes_its_words(api):
    english, french = (
        api.post(f"{SEASON}adjustments/", {"points": "many", "reason": "Late"}, HTTP_ACCEPT_LANGUAGE=language).json()[
            "error"
        ]
        for language in ("en", "fr")
    )
    assert (french["code"], french["fields"].keys()) == (english["code"], english["fields"].keys())
    assert french["fields"]["points"] != english["fields"]["points"]


@pytest.mark.slow
def test_the_schema_is_english_whoever_asks_first(db, client):
    english = client.get("/api/v1/schema/").content
    docs._schema.cache_clear()
    assert get(client, "/api/v1/schema/", **READERS[0]).content == english


@pytest.mark.parametrize("address", ["export.csv", *(f"tables/{name}.csv" for name in TABLES)])
def test_a_csv_address_gives_the_same_bytes_to_everyone_cached_or_not(club, client, address):
    club.set(points="4.5,3")
    club.run(1, "Ada Bo", retired="Cy")
    club.run(2, "Bo Ada")
    answers = [get(client, f"/leagues/club/2026/{address}", **reader) for reader in READERS * 2]
    assert {(answer.status_code, answer.content) for answer in answers} == {(200, answers[1].content)}


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_no_cache_gives_a_workbook_in_another_readers_language(club, client, extension):
    address = f"/leagues/club/2026/export.{extension}"
    answers = [get(client, address, **reader) for reader in READERS * 2]
    first_tabs = [CalamineWorkbook.from_filelike(io.BytesIO(each.content)).sheet_names[0] for each in answers]
    assert first_tabs == ["Pilotes", "Drivers", "Pilotos", "Pilotes"] * 2
    assert all({"Accept-Language", "Cookie"} <= {*each["Vary"].split(", ")} for each in answers)
    assert get(client, address, HTTP_IF_NONE_MATCH=answers[0]["ETag"]).status_code == 200


@pytest.mark.slow
def test_the_command_line_speaks_english_whatever_the_terminal_does(tmp_path):
    french = {"PITWALL_HOME": str(tmp_path), "LANG": "fr_FR.UTF-8", "LANGUAGE": "fr"}
    environment = {"PATH": os.environ["PATH"], **french}
    season, output = ("--league", "club", "--season", "2026"), tmp_path / "season.xlsx"
    printed = [
        subprocess.run(
            [sys.executable, "manage.py", *command, *season],
            env=environment,
            capture_output=True,
            text=True,
            check=True,
            cwd=Path(__file__).parents[3],
        ).stdout
        for command in (("import_results", SAMPLES / "workbook-fr.xlsx"), ("export", "--output", output))
    ]
    assert printed[0].startswith("Imported 18 results")
    assert CalamineWorkbook.from_path(output).sheet_names[0] == "Drivers"
