from tests.league.api.conftest import LEAGUE
from tests.league.api.test_season import ok


def test_only_a_name_that_is_on_no_record_is_removed(club, api):
    mistake = ok(api.post(f"{LEAGUE}drivers/", {"name": "Adda"}), 201)
    ok(api.delete(f"{LEAGUE}drivers/{mistake['id']}/"), 204)
    ok(api.delete(f"{LEAGUE}drivers/{club['Ada'].pk}/"), 400)
    assert (club["Adda"], club["Ada"].name) == (None, "Ada")


def test_another_spelling_is_added_and_removed(club, api):
    aliases = f"{LEAGUE}drivers/{club['Ada'].pk}/aliases/"
    made = ok(api.post(aliases, {"name": "A. Voss"}), 201)
    ok(api.post(aliases, {"name": "Bo"}), 400)
    assert (ok(api.get(aliases))["results"], club["a. voss"]) == ([made], club["Ada"])
    ok(api.delete(f"{LEAGUE}aliases/{made['id']}/"), 204)
    assert club["A. Voss"] is None
