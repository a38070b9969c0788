"""An organiser's work, done through the API."""

from league.models import Access
from tests.league.api.conftest import LEAGUE, SEASON, client_of
from tests.support.club import Club

RACE = f"{SEASON}rounds/1/tables/1/"


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def order(club, names):
    return [{"driver_id": club[name].pk, "place": place} for place, name in enumerate(names.split(), 1)]


def table(client, kind="drivers", season=SEASON, query=""):
    lines = ok(client.get(f"{season}standings/{kind}/{query}"))["results"]
    return [(line["position"], line[kind[:-1]], line["points"]) for line in lines if line["points"]]


def test_a_season_is_set_up_and_raced_from_nothing(db):
    api = client_of(Club(field={}, rounds=0), Access.ORGANISER)
    season = f"{LEAGUE}seasons/spring/"
    ok(api.post(f"{LEAGUE}seasons/", {"slug": "spring", "preset": "top-eight", "settings": {"pole_points": 0.5}}), 201)
    team = ok(api.post(f"{LEAGUE}teams/", {"name": "Écurie Bleue", "colour": "#0000FF"}), 201)
    driver = ok(api.post(f"{LEAGUE}drivers/", {"name": "Zoé", "skill": "ace"}), 201)
    ok(api.put(f"{season}entries/{driver['id']}/", {"team_id": team["id"]}))
    ok(api.post(f"{season}rounds/", {"circuit": "Spa", "date": "2026-03-01"}), 201)
    ok(api.put(f"{season}rounds/1/tables/1/", {"cars": [{"driver_id": driver["id"], "place": 1, "grid": 1}]}))
    assert table(api, "drivers", season) == [(1, "Zoé", 10.5)]
    assert table(api, "teams", season) == [(1, "Écurie Bleue", 10.5)]
    assert ok(api.patch(season, {"closed": True}))["closed"]


def test_a_result_read_back_can_be_corrected_only_with_its_version(club, api):
    first = ok(api.put(RACE, {"cars": order(club, "Ada Bo")}))
    assert api.put(RACE, {"cars": order(club, "Bo Ada")}).json()["error"]["code"] == "conflict"

    first["cars"][0]["place"], first["cars"][1]["place"] = 2, 1
    ok(api.put(RACE, first))
    assert table(api) == [(1, "Bo", 10), (2, "Ada", 6)]
    assert api.put(RACE, first).status_code == 409


def test_a_penalty_and_its_undo(club, api):
    club.run(1, "Ada Bo Cy")
    race = ok(api.post(f"{RACE}penalties/", {"driver_id": club["Ada"].pk, "places": 2, "reason": "Jump start"}))
    assert [(car["driver"], car["place"], car["classified"]) for car in race["cars"]][-1] == ("Ada", 1, 3)

    latest = ok(api.get(f"{LEAGUE}history/"))["results"][0]
    assert (latest["summary"], latest["by"]) == ("Dropped Ada 2 places in round 1", "club-organiser")
    ok(api.post(f"{LEAGUE}history/{latest['id']}/undo/"), 204)
    assert table(api)[0] == (1, "Ada", 10)


def test_a_point_is_brought_forward_spent_and_taken_back(club, api):
    ada = club["Ada"].pk
    ok(api.post(f"{SEASON}openings/", {"driver_id": ada, "last_year": 45}), 204)
    spend = ok(api.post(f"{RACE}spends/", {"driver_id": ada, "kind": "driver", "number": 1}), 201)
    assert api.post(f"{RACE}spends/", {"driver_id": ada, "kind": "driver", "number": 1}).status_code == 409
    assert "has no Driver Point" in api.post(f"{RACE}spends/", {"driver_id": ada, "kind": "driver"}).text
    assert ok(api.get(f"{SEASON}balances/"))["results"][0] == {
        **{"kind": "driver", "id": ada, "name": "Ada"},
        **{"in_hand": 0, "unused": 15, "to_next": 15},
    }
    ok(api.delete(f"{RACE}spends/{spend['id']}/"), 204)
    assert club.car("Ada", 2).driver_points == 1


def test_a_fatal_accident_and_a_successor(club, api):
    club.run(1, "Bo", "Ada")
    rolls = {"driver_id": club["Ada"].pk, "session": "race", "first_roll": 1, "second_roll": 2, "fate": "died"}
    assert ok(api.post(f"{RACE}accidents/", rolls), 201)["harm"] == "career_over"
    ok(api.post(f"{SEASON}entries/{club['Ada'].pk}/successor/", {"name": "Ada Junior"}), 201)
    may_start = {each["driver"]: each["may_start"] for each in ok(api.get(f"{SEASON}sheet/"))["drivers"]}
    assert (may_start["Ada"], may_start["Ada Junior"]) == (False, True)


def test_pit_rolls_settle_the_sheet(club, api):
    rolls = [{"team_id": club[team].pk, "value": value} for team, value in (("Red", 20), ("Blue", 1))]
    assert not any(pit["settled"] for pit in ok(api.post(f"{RACE}pit-rolls/", {"rolls": rolls}))["pits"])
    assert all(pit["settled"] for pit in ok(api.post(f"{RACE}pit-rolls/", {}))["pits"])


def test_rules_adjustments_and_votes(club, api):
    club.run(1, "Ada Bo")
    rules = ok(api.patch(f"{SEASON}rules/", {"settings": {"points": "9,6"}}))
    assert "Places pay 9-6, to the driver and to the team." in [each["text"] for each in rules["sentences"]]
    docked = {"team_id": club["Red"].pk, "points": -4.5, "reason": "Fuel"}
    assert ok(api.post(f"{SEASON}adjustments/", docked), 201)["after_round"] == 1
    assert table(api, "teams") == [(1, "Red", 10.5)]
    ok(api.post(f"{SEASON}votes/", {"rule": "high_wing", "ayes": 5}), 204)
    assert ok(api.get(f"{SEASON}rounds/2/sheet/"))["rules_in_force"] == ["high_wing"]


def test_standings_as_of_a_round(club, visitor):
    club.run(1, "Ada")
    club.run(2, "Cy Ada")
    assert table(visitor, query="?after=1") == [(1, "Ada", 10)]
    assert visitor.get(f"{SEASON}standings/drivers/?after=9").json()["error"]["fields"] == {
        "after": ["2026 has no round 9."]
    }


def test_results_are_filtered_and_paged(club, visitor):
    club.run(1, "Ada Bo Cy", "Di")
    club.run(2, "Bo Ada")
    found = ok(visitor.get(f"{SEASON}results/?driver_id={club['Ada'].pk}&page_size=1&page=2"))
    assert (found["count"], [(each["round"], each["points"]) for each in found["results"]]) == (2, [(2, 6)])
    assert [each["driver"] for each in ok(visitor.get(f"{SEASON}results/?status=retired"))["results"]] == ["Di"]


def test_a_line_up_with_a_stand_in_gets_its_grid(club, api):
    away = [{"driver_id": club[name].pk, "coming": False} for name in ("Di", "Ed", "Flo", "Gus", "Hal")]
    ok(api.post(f"{SEASON}rounds/1/line-up/", {"drivers": away}))
    ok(api.post(f"{SEASON}rounds/1/stand-ins/", {"driver_id": club["Hal"].pk, "absentee_id": club["Bo"].pk}))
    times = [{"driver_id": club[name].pk, "score": score} for name, score in (("Ada", 19), ("Hal", 15))]
    grid = ok(api.post(f"{RACE}grid/", {"times": [*times, {"driver_id": club["Cy"].pk, "void": True}]}))
    assert [(car["slot"], car["driver"]) for car in grid["cars"]] == [(1, "Hal"), (2, "Ada"), (3, "Cy")]


def test_a_result_takes_its_grid_and_stand_ins_from_the_line_up(club, api):
    club.set(pole_points=1)
    ok(api.post(f"{SEASON}rounds/1/stand-ins/", {"driver_id": club["Hal"].pk, "absentee_id": club["Bo"].pk}))
    ok(api.post(f"{RACE}grid/", {"slots": [{"driver_id": club["Cy"].pk, "value": 1}]}))
    version = ok(api.put(RACE, {"cars": order(club, "Hal Cy")}))["version"]
    assert club.points() == {"Hal": 10, "Red": 10, "Cy": 7, "Blue": 7}

    hal, cy = order(club, "Hal Cy")
    ok(api.put(RACE, {"version": version, "cars": [hal | {"grid": 1, "stands_in_for_id": None}, cy]}))
    assert club.points() == {"Hal": 11, "Gold": 11, "Cy": 6, "Blue": 6}


def test_a_correction_after_a_transfer_leaves_the_points_with_the_old_team(club, api):
    version = ok(api.put(RACE, {"cars": order(club, "Ada Cy")}))["version"]
    ok(api.put(f"{SEASON}entries/{club['Ada'].pk}/", {"team_id": club["Gold"].pk, "role": "alternate"}))
    ok(api.put(RACE, {"version": version, "cars": order(club, "Cy Ada")}))
    assert table(api, "teams") == [(1, "Blue", 10), (2, "Red", 6)]


def accident(api, driver, session, first, second=None, **details):
    body = {"driver_id": driver.pk, "session": session, "first_roll": first, "second_roll": second}
    return ok(api.post(f"{RACE}accidents/", body | details), 201)


def test_the_grid_closes_up_behind_a_driver_hurt_in_qualifying(club, api):
    names = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
    times = [{"driver_id": club[name].pk, "score": score} for score, name in enumerate(names, 15)]
    ok(api.post(f"{RACE}grid/", {"times": times}))
    accident(api, club["Ada"], "qualifying", 1, 9)
    pole = ok(api.get(f"{RACE}grid/"))["cars"][0]
    assert (pole["driver"], pole["slot"]) == ("Bo", 1)


def test_a_serious_accident_marks_the_result_as_stopped_until_it_is_taken_back(club, api):
    made = accident(api, club["Ada"], "race", 1, 1, fate="died")
    assert ok(api.put(RACE, {"cars": [*order(club, "Bo Cy"), {"driver_id": club["Ada"].pk}]}))["stopped"]
    assert accident(api, club["Ada"], "race", 1, 2, replace=True)["fate"] == "died"
    ok(api.delete(f"{RACE}accidents/{made['id']}/"), 204)
    assert not ok(api.get(RACE))["stopped"]


def test_a_harmless_roll_leaves_the_way_that_the_race_ended(club, api):
    cars = [*order(club, "Bo Cy"), {"driver_id": club["Ada"].pk, "status": "retired"}]
    ok(api.put(RACE, {"cars": cars, "stopped": True, "restarts": 2}))
    accident(api, club["Ada"], "race", 12)
    race = ok(api.get(RACE))
    assert (race["stopped"], race["restarts"]) == (True, 2)


def test_two_rolls_for_one_car_or_team_are_not_taken_for_one(club, api):
    for route, who in (("grid", {"driver_id": club["Ada"].pk}), ("pit-rolls", {"team_id": club["Red"].pk})):
        refusal = ok(api.post(f"{RACE}{route}/", {"rolls": [who | {"value": 3}, who | {"value": 17}]}), 400)
        assert "one roll each" in refusal["error"]["fields"]["rolls"][0]


def test_a_round_is_seated_at_two_tables(club, api):
    club.set(table_size=4)
    sheet = ok(api.post(f"{SEASON}rounds/1/seating/", {"method": "draw"}))
    assert [each["table"] for each in sheet["drivers"]] == [1] * 4 + [2] * 4


def test_careers_and_records(club, api, visitor):
    club.run(1, "Ada Bo")
    club.run(2, "Bo", "Ada")
    ok(api.patch(SEASON, {"closed": True}))
    career = ok(visitor.get(f"{LEAGUE}drivers/{club['Bo'].pk}/career/?vs={club['Ada'].pk}"))
    assert (career["totals"]["titles"], career["account"][0]["unused"]) == (1, 16)
    assert career["head_to_head"]["finished_ahead"] == [1, 1]
    assert ok(visitor.get(f"{LEAGUE}records/"))["champions"][0]["drivers"] == [{"id": club["Bo"].pk, "name": "Bo"}]
