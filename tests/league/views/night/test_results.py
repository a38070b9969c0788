import pytest

from league.display.night import url_of
from league.models import Draft, Race
from league.services import accidents, entries, line_ups, results, roster
from rules.championship.terms import Role, Session
from tests.support.messages import says
from tests.support.night import Tab, each, order


@pytest.fixture
def tab(club, official):
    return Tab(official, club.race(1), "race-result")


def keep_draft(tab, club, data):
    return tab.client.post(url_of(club.race(1), "race-draft"), tab.keys() | data).status_code


def test_a_result_is_saved_with_its_retirements_in_one_history_entry(club, tab):
    before = club.league.changes.count()
    tab.post("save", **order(club, "Cy Ada Bo", "Di"), **each(club, "cause", Di="engine"))
    assert club.points() == {"Cy": 10, "Ada": 6, "Bo": 4, "Red": 10, "Blue": 10}
    assert club["Di"].results.get().cause == "engine"
    assert club.league.changes.count() == before + 1


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ({"Ada": 1, "Bo": 2, "Cy": 3, "Di": 3}, "Two cars are in 3rd place."),
        ({"Ada": 1, "Bo": 2, "Cy": 3, "Di": 5}, "Nobody is 4th, ahead of Di."),
        ({"Ada": 1, "Bo": 2, "Cy": 3, "Di": ""}, "Di finished, but has no place."),
        ({"Ada": 1, "Bo": 2, "Cy": 3, "Di": "last"}, "Enter a whole number."),
        ({"Ada": 1, "Bo": 2, "Cy": 3, "Di": 10**30}, "less than or equal to 9999"),
    ],
)
def test_a_bad_place_is_told_beside_its_field_with_all_else_still_there(club, tab, places, message):
    tab.post("save", **each(club, "place", **places))
    assert tab.status == 422
    assert message in tab.error(f"place_{club['Di'].pk}")
    assert [tab.value(field) for field in each(club, "place", **places)] == [str(each) for each in places.values()]
    assert not club.race(1).has_result


def test_a_third_car_is_refused_beside_its_team(club, tab, worded):
    ivy = roster.add_driver(club.league, "Ivy", actor=None)
    entries.enter(club.season, ivy, club["Red"], actor=None, role=Role.ALTERNATE)
    assert f"place_{ivy.pk}" in tab.post("add", add=ivy.pk)
    tab.post("save", **order(club, "Ada Bo Cy Di Ivy"))
    assert tab.error(f"team_{ivy.pk}")
    assert says(worded, "result.too_many_cars")


@pytest.mark.parametrize(("second_roll", "reason"), [(9, "Injured in round 1"), (1, "Career ended in round 1")])
def test_an_injured_or_dead_driver_is_not_offered_and_is_refused(club, official, second_roll, reason):
    accidents.record_accident(club.run(1, "Bo Cy Di", "Ada"), club["Ada"], Session.RACE, (1, second_roll), actor=None)
    tab = Tab(official, club.race(2), "race-result")
    assert f"place_{club['Ada'].pk}" not in tab
    tab.post("save", **order(club, "Ada Bo Cy Di"))
    assert f"Ada may not start. {reason}" in tab.error(f"status_{club['Ada'].pk}")


def test_a_double_tap_saves_once_and_says_so(club, tab):
    before = club.league.changes.count()
    assert "had just been saved" in tab.tap_twice("save", **order(club, "Ada Bo Cy Di"))
    assert club.league.changes.count() == before + 1


def test_the_later_of_two_organisers_is_shown_both_results_and_may_replace_the_first(club, tab, rival):
    Tab(rival, club.race(1), "race-result").post("save", **order(club, "Ada Bo Cy Di"))
    tab.post("save", **order(club, "Di Cy Bo Ada"))
    assert tab.status == 409
    assert "Now on record: 1 Ada · 2 Bo · 3 Cy · 4 Di." in tab
    assert club.points()["Ada"] == 10
    assert tab.reload().value(f"place_{club['Di'].pk}") == "1"
    tab.post("save", **order(club, "Di Cy Bo Ada"))
    assert club.points()["Di"] == 10


def test_the_later_organiser_may_keep_what_is_on_record(club, tab):
    club.run(1, "Ada Bo Cy Di")
    tab.post("save", **order(club, "Di Cy Bo Ada")).post("discard")
    assert tab.value(f"place_{club['Ada'].pk}") == "1"
    assert not Draft.objects.exists()


def test_a_draft_is_its_organisers_own_and_no_part_of_the_record(club, tab, rival):
    before = club.league.changes.count()
    assert keep_draft(tab, club, order(club, "Bo") | each(club, "reason", Ada="a\0b")) == 204
    assert tab.reload().value(f"place_{club['Bo'].pk}") == "1"
    assert Tab(rival, club.race(1), "race-result").value(f"place_{club['Bo'].pk}") == ""
    assert club.league.changes.count() == before


def test_a_draft_that_arrives_after_its_result_is_dropped(club, tab):
    stale = tab.keys() | order(club, "Ada")
    tab.post("save", **order(club, "Ada Bo Cy Di"))
    assert keep_draft(tab, club, stale) == 409
    assert not Draft.objects.exists()


def test_a_tapped_driver_is_not_lost_when_the_line_up_changes_meanwhile(club, tab):
    line_ups.set_attendance(club.round(1), {club["Ada"]: False, club["Di"]: False}, actor=None)
    tab.post("save", **order(club, "Ada Bo Cy"))
    assert club.points()["Ada"] == 10
    assert club.race(1).results.count() == 3


def test_an_edit_keeps_penalties_and_can_drop_a_car(club, official):
    race = club.run(1, "Ada Bo Cy Di")
    results.penalise(race, club["Ada"], actor=None, places=1, reason="Blocking")
    Tab(official, race, "race-result").post(
        "save", **each(club, "place", Cy="", Di=3), **each(club, "status", Cy="absent")
    )
    assert club.points() == {"Bo": 10, "Ada": 6, "Di": 4, "Red": 16, "Blue": 4}


def test_saving_an_imported_result_untouched_changes_nothing(club, official):
    cars = [club.finish("Ada", 1, grid=2), club.finish("Bo", 4, reason="Spun"), club.finish("Cy", laps=2)]
    results.record_result(club.race(1), cars, actor=None, source=Race.Source.IMPORTED)
    assert "as it was" in Tab(official, club.race(1), "race-result").post("save")
    assert club.race(1).source == Race.Source.IMPORTED


def test_retirements_are_placed_by_the_laps_typed(club, official):
    club.set(retirements="by_distance", retirements_score="yes")
    tab = Tab(official, club.race(1), "race-result")
    tab.post("save", **order(club, "Ada Bo", "Cy Di"), **each(club, "laps", Cy=1, Di=2))
    assert (club.points()["Di"], club.points()["Cy"]) == (4, 3)
