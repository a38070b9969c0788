"""The API refuses what the pages refuse, and does what they do on a race night."""

import pytest

from league.models import Race
from league.services import results
from tests.league.api.conftest import SEASON
from tests.league.api.test_season import RACE, ok, order
from tests.support.messages import says

ROUND = f"{SEASON}rounds/1/"


def placed(club, **places):
    return [{"driver_id": club[name].pk, "place": place} for name, place in places.items()]


def crash(api, club, name, **body):
    return ok(api.post(f"{RACE}accidents/", {"driver_id": club[name].pk, "session": "race"} | body), 201)


def test_a_gap_in_the_places_is_refused_unless_unplaced_cars_fill_it(club, api, worded):
    ok(api.put(RACE, {"cars": placed(club, Ada=1, Bo=5)}), 400)
    assert says(worded, "result.gap", driver="Bo")
    ok(api.put(RACE, {"cars": [*placed(club, Ada=1, Bo=3), {"driver_id": club["Cy"].pk, "status": "unplaced"}]}))


def test_a_correction_may_keep_an_imported_gap_but_open_no_other(club, api):
    imported = [club.finish("Ada", 1), club.finish("Bo", 3)]
    results.record_result(club.race(1), imported, actor=None, source=Race.Source.IMPORTED)
    version = ok(api.get(RACE))["version"]
    ok(api.put(RACE, {"cars": placed(club, Ada=1, Bo=3, Cy=5), "version": version}), 400)
    ok(api.put(RACE, {"cars": placed(club, Bo=1, Ada=3, Cy=4), "version": version}))


def test_a_result_is_deleted_only_at_the_version_that_was_read(club, api):
    first = ok(api.put(RACE, {"cars": order(club, "Ada Bo")}))["version"]
    second = ok(api.put(RACE, {"cars": order(club, "Bo Ada"), "version": first}))["version"]
    ok(api.delete(RACE), 409)
    ok(api.delete(f"{RACE}?version={first}"), 409)
    ok(api.post(f"{RACE}penalties/", {"driver_id": club["Bo"].pk, "places": 1, "reason": "x", "version": first}), 409)
    ok(api.delete(f"{RACE}?version={second}"), 204)
    assert ok(api.get(RACE))["state"] == "planned"


def test_a_restart_is_set_once_and_goes_with_its_accident(club, api):
    made = crash(api, club, "Ada", first_roll=1, second_roll=9, first_lap=True)
    assert ok(api.get(f"{RACE}restart/"))["due"]
    ok(api.post(f"{RACE}restart/", {"cars": order(club, "Hal Gus")}), 400)
    out = [{"driver_id": club["Bo"].pk, "status": "retired", "cause": "engine"}]
    body = {"cars": order(club, "Hal Gus Flo Ed Di Cy") + out}
    restart = ok(api.post(f"{RACE}restart/", body))
    assert (restart["due"], restart["restarts"], restart["grid"][0]["driver"]) == (False, 1, "Hal")
    ok(api.post(f"{RACE}restart/", body), 409)

    unsaid = [{"driver_id": club[name].pk} for name in ("Ada", "Bo")]
    race = ok(api.put(RACE, {"cars": order(club, "Cy Di") + unsaid}))
    bo = next(car for car in race["cars"] if car["driver"] == "Bo")
    assert (race["restarts"], bo["status"], bo["cause"], bo["laps"]) == (1, "retired", "engine", 0)
    ok(api.patch(f"{RACE}accidents/{made['id']}/", {"first_lap": False}))
    assert (ok(api.get(f"{RACE}restart/"))["grid"], ok(api.get(RACE))["stopped"]) == ([], True)


def test_an_ending_sent_back_as_it_was_read_still_goes_with_its_accident(club, api):
    made = crash(api, club, "Ada", first_roll=1, second_roll=9)
    cars = [*order(club, "Bo"), {"driver_id": club["Ada"].pk}]
    ok(api.put(RACE, {"cars": cars, "stopped": True, "restarts": 0}))
    assert not club.race(1).reported_stopped
    ok(api.delete(f"{RACE}accidents/{made['id']}/"), 204)
    assert not ok(api.get(RACE))["stopped"]


def test_the_server_rolls_a_second_die_only_when_asked(club, api):
    ok(api.post(f"{RACE}accidents/", {"driver_id": club["Ada"].pk, "session": "race", "first_roll": 1}), 400)
    ok(api.post(f"{RACE}accidents/", {"driver_id": club["Ada"].pk, "session": "race", "second_roll": 1}), 400)
    made = crash(api, club, "Ada", first_roll=1, roll=True)
    assert (made["first_roll"], made["harm"] != "unhurt", made["source"]) == (1, True, "typed")


def test_a_time_leaves_a_qualifying_accident_unless_it_says_that_there_was_none(club, api):
    crash(api, club, "Ada", session="qualifying", first_roll=9)
    time = {"driver_id": club["Ada"].pk, "score": 20}
    ok(api.post(f"{RACE}grid/", {"times": [time]}))
    assert ok(api.get(RACE))["accidents"]
    ok(api.post(f"{RACE}grid/", {"times": [time | {"accident": False}]}))
    assert not ok(api.get(RACE))["accidents"]


def test_a_driver_is_moved_to_another_table_and_scores_only_there(club, api):
    club.set(table_size=4)
    drivers = ok(api.post(f"{ROUND}seating/", {}))["drivers"]
    teams_at_two = [each["team"] for each in drivers if each["table"] == 2]
    mover = next(each for each in drivers if each["table"] == 1 and teams_at_two.count(each["team"]) < 2)
    assert ok(api.post(f"{ROUND}tables/2/seats/", {"driver_id": mover["driver_id"]}))["warnings"]
    ok(api.put(RACE, {"cars": order(club, mover["driver"])}), 400)
    ok(api.put(f"{ROUND}tables/2/", {"cars": order(club, mover["driver"])}))


def test_tables_that_were_never_seated_take_their_drivers_from_their_results(club, api):
    ok(api.post(f"{ROUND}line-up/", {"drivers": [{"driver_id": club["Hal"].pk, "coming": False}]}))
    ok(api.post(f"{ROUND}tables/"), 201)
    ok(api.put(f"{ROUND}tables/2/", {"cars": order(club, "Ada Bo Cy")}))
    assert {car.driver.name for car in club.sheet(1).table(1).drivers} == {"Di", "Ed", "Flo", "Gus"}


@pytest.mark.parametrize(
    ("name", "figures", "refusal"),
    [
        ("Blue", {"last_rank": 1}, "opening.rank_shared"),
        ("Blue", {"last_year": 40}, "opening.too_many_wins"),
        ("Blue", {"last_year": 7}, "opening.too_many_wins"),
        ("Blue", {"two_years_ago": 1.5}, "opening.wins_not_whole"),
        ("Blue", {"last_year": 2, "spent": 1}, "opening.overspent"),
        ("Blue", {"injured": True}, "opening.injured_team"),
        ("Ada", {"last_year": 59, "spent": 2}, "opening.overspent"),
        ("Ada", {"spent": 1}, "opening.overspent"),
        ("Ada", {"last_rank": 2}, "opening.rank_of_driver"),
    ],
)
def test_opening_figures_that_cannot_be_true_are_refused(club, api, worded, name, figures, refusal):
    ok(api.post(f"{SEASON}openings/", {"team_id": club["Red"].pk, "last_year": 10, "last_rank": 1}), 204)
    holder = {f"{type(club[name]).__name__.lower()}_id": club[name].pk}
    ok(api.post(f"{SEASON}openings/", holder | figures), 400)
    assert (says(worded, refusal), club.season.openings.count()) == (True, 1)


@pytest.mark.parametrize("in_an_earlier_season", [True, False])
def test_a_spend_alone_comes_off_the_results_on_record(club, api, worded, in_an_earlier_season):
    club.set(driver_point_cost=15)
    for number in (1, 2, 3):
        club.run(number, "Ada Bo", source=Race.Source.IMPORTED)
    if in_an_earlier_season:
        club.next_season("2027")
    openings = f"{SEASON.replace('2026', club.season.slug)}openings/"
    ok(api.post(openings, {"driver_id": club["Ada"].pk, "spent": 3}), 400)
    assert says(worded, "opening.overspent", earned=2)
    ok(api.post(openings, {"driver_id": club["Ada"].pk, "spent": 1}), 204)
    assert club.car("Ada").driver_points == 1
