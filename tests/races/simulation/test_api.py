import pytest

from league.models import Access
from rules.championship.terms import Game
from tests.league.api.conftest import SEASON, client_of
from tests.races.simulation.clubs import BOARD, racing_club
from tests.rules.cockpit.rig import OVAL


@pytest.fixture
def api(db):
    return client_of(racing_club(game=Game.COCKPIT_F1), Access.ORGANISER)


def finished(api, run_jobs, path, body):
    started = api.post(SEASON + path, body, format="json")
    assert started.status_code == 202
    run_jobs()
    return api.get(started.json()["url"]).json()["result"]


@pytest.mark.parametrize(
    ("body", "rounds"), [({"round": 1, "seed": 5}, [1]), ({"rest": True, "seed": 5}, [1, 2, 3, 4])]
)
def test_a_simulation_is_a_job_whose_races_can_be_fetched(api, run_jobs, body, rounds):
    assert api.get(f"{SEASON}rounds/1/tables/1/replay/").status_code == 404
    assert [race["round"] for race in finished(api, run_jobs, "simulations/", body)["races"]] == rounds
    replay = api.get(f"{SEASON}rounds/1/tables/1/replay/").json()
    assert (replay["track"], replay["seed"], replay["saved"]["setup"]["game"]) == (BOARD, 5, "cockpit-f1")


@pytest.mark.parametrize("body", [{}, {"round": 1, "rest": True}, {"round": 2}, {"rest": True, "seed": -1}])
def test_a_simulation_that_cannot_run_is_refused_at_once(api, body):
    assert api.post(f"{SEASON}simulations/", body, format="json").status_code == 400


def test_an_exhibition_can_be_run_and_fetched(api, run_jobs):
    result = finished(api, run_jobs, "exhibitions/", {"track": BOARD})
    assert api.get(f"{SEASON}exhibitions/{result['exhibition']}/").json()["page"].endswith(result["url"])


def test_a_track_is_added_changed_and_removed(api):
    added = api.post(f"{SEASON}tracks/", {"name": "Oval", "track": OVAL}, format="json").json()
    listed = api.get(f"{SEASON}tracks/").json()["results"]
    assert (listed[0], [track["id"] for track in listed[1:]]) == (added | {"track": OVAL}, [None] * 3)
    own = f"{SEASON}tracks/{added['id']}/"
    assert "finish line" in api.put(own, {"name": "Oval", "track": ". ."}, format="json").text
    assert api.put(own, {"name": "Ring", "track": OVAL}, format="json").json()["name"] == "Ring"
    assert (api.delete(own).status_code, api.get(own).status_code) == (204, 404)


def test_overrides_are_replaced_whole_and_an_impossible_table_is_refused(api):
    for overrides in ({"race.laps": "3"}, {"weather.sun": "9"}):
        table = api.put(f"{SEASON}figures/", {"overrides": overrides}, format="json").json()
        assert {figure["key"]: figure["value"] for figure in table["figures"] if figure["overridden"]} == overrides
    assert api.put(f"{SEASON}figures/", {"overrides": {"race.laps": "0"}}, format="json").status_code == 400
