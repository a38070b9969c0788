import pytest

from league.models import Accident, Round
from league.services import calendar, undo
from tests.support.messages import says
from tests.support.night import Tab, each, order


@pytest.fixture
def crash(club, official):
    return Tab(official, club.race(1), "race-accident", "race", club["Ada"].pk)


def save_result(club, official, *names):
    return Tab(official, club.race(1), "race-result").post("save", **order(club, *names))


@pytest.mark.parametrize(("cause", "asks"), [("bodywork", True), ("heavy_overshoot", True), ("engine", False)])
def test_a_saved_cause_leads_to_the_roll_that_it_calls_for(club, official, cause, asks):
    tab = Tab(official, club.race(1), "race-result")
    tab.post("save", **order(club, "Bo Cy Di", "Ada"), **each(club, "cause", Ada=cause))
    assert ("Ada’s accident" in tab) is asks
    assert club.race(1).has_result


@pytest.mark.parametrize(
    ("rolls", "field", "message"),
    [
        ({"first_roll": 21}, "first_roll", "die.out_of_range"),
        ({"first_roll": 1}, "second_roll", "accident.needs_second_roll"),
        ({"first_roll": 5, "second_roll": 2}, "second_roll", "accident.no_second_roll"),
    ],
)
def test_a_bad_roll_is_told_beside_its_die(crash, worded, rolls, field, message):
    assert crash.post("roll", **rolls).error(field)
    assert says(worded, message)
    assert crash.value("first_roll") == str(rolls["first_roll"])
    assert not Accident.objects.exists()


def test_a_double_tap_has_the_server_roll_once(club, crash):
    before = club.league.changes.count()
    assert crash.tap_twice("roll", by_server="").status == 409
    assert club.league.changes.count() == before + 1
    assert (Accident.objects.get().typed, Accident.objects.get().rolled_by) == (False, "club-organiser")


def test_a_serious_accident_after_lap_1_stops_the_race_and_benches_the_driver(club, official, crash):
    assert "The race ends in track order" in crash.post("roll", first_roll=1, second_roll=7)
    save_result(club, official, "Bo Cy Di")
    assert club.race(1).stopped
    assert club["Ada"].results.get().status == "retired"
    assert not club.car("Ada", 2).may_start


def test_a_restart_keeps_its_new_grid_and_who_is_out_for_every_organiser(club, official, rival, crash, worded):
    Tab(official, club.race(1), "race-grid").post("slots", **each(club, "slot", Ada=1, Bo=2, Cy=3, Di=4))
    assert "Set the new grid" in crash.post("roll", first_roll=1, second_roll=7, first_lap="on")
    restart = Tab(official, club.race(1), "race-restart")
    assert restart.post(**order(club, "Di Bo")).error(f"place_{club['Cy'].pk}")
    assert says(worded, "restart.no_slot", driver="Cy")
    assert restart.post(**order(club, "Di Bo Cy Ada")).error(f"place_{club['Ada'].pk}")
    assert says(worded, "restart.car_is_out", driver="Ada")
    restart.tap_twice(**order(club, "Di Bo", "Cy"), **each(club, "cause", Cy="engine"))
    assert "from this grid: 1 Di · 2 Bo." in Tab(rival, club.race(1), "race-result")
    save_result(club, rival, "Bo Di")
    assert (club.race(1).restarts, club.race(1).stopped) == (1, False)
    assert (club["Cy"].results.get().cause, club["Di"].results.get().grid) == ("engine", 4)


def test_a_restarted_race_can_restart_again(club, official, crash):
    crash.post("roll", first_roll=1, second_roll=7, first_lap="on")
    Tab(official, club.race(1), "race-restart").post(**order(club, "Di Bo Cy"))
    second = Tab(official, club.race(1), "race-accident", "race", club["Bo"].pk)
    second.post("roll", first_roll=1, second_roll=7, first_lap="on")
    assert "from this grid: 1 Cy · 2 Di." in Tab(official, club.race(1), "race-restart").post(**order(club, "Cy Di"))
    assert club.race(1).restarts == 2


def test_the_lap_can_be_put_right_after_the_result(club, official, crash):
    crash.post("roll", first_roll=1, second_roll=7, first_lap="on")
    save_result(club, official, "Bo Cy Di")
    crash.post("after-lap-1")
    assert (club.race(1).restarts, club.race(1).stopped) == (0, True)


def test_a_career_ends_with_a_fate_and_a_new_name_that_is_not_taken(club, crash, worded):
    crash.post("roll", first_roll=1, second_roll=2)
    assert crash.post("fate", fate="died", name="ada").error("name")
    assert says(worded, "name.taken_by_driver")
    assert Accident.objects.get().fate == "retired"
    crash.post("fate", fate="died", name="Ivy")
    assert (Accident.objects.get().fate, club["Ivy"].replaces) == ("died", club["Ada"])


def test_a_cancelled_round_ends_no_career(club, crash):
    assert "The end of a career" in crash.post("roll", first_roll=1, second_roll=2)
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    assert "The end of a career" not in crash.reload()
    assert "never races again" not in crash
    calendar.set_round_state(club.round(1), Round.State.SCHEDULED, actor=None)
    assert "no longer over" not in crash.reload().post("fate", fate="died", name="Ivy")
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    assert "Ivy was named to succeed Ada, whose career is no longer over" in crash.reload()


def test_a_replaced_roll_shows_in_the_history_and_everything_follows(club, official, crash):
    crash.post("roll", first_roll=1, second_roll=7)
    save_result(club, official, "Bo Cy Di")
    crash.post("roll", first_roll=12)
    assert says(club.last_change.summary, "history.accident_replaced", driver="Ada")
    assert club.car("Ada", 2).may_start
    assert not club.race(1).stopped
    undo.undo(club.last_change, actor=None)
    assert club.race(1).stopped


def test_a_roll_that_now_bars_a_driver_who_has_raced_since_shows_the_conflict(club, official, crash, worded):
    club.run(1, "Bo Cy Di", "Ada")
    club.run(2, "Ada Bo Cy Di")
    crash.post("roll", first_roll=1, second_roll=7)
    assert says(worded, "conflict.started_while_banned")
    worded.clear()
    Tab(official, club.round(1), "race-night")
    assert says(worded, "conflict.started_while_banned")
    assert club.points()["Ada"] == 10


def test_a_roll_can_be_taken_back(club, crash):
    crash.post("roll", first_roll=1, second_roll=7).post("remove")
    assert not Accident.objects.exists()


def test_an_injury_in_qualifying_takes_the_car_off_the_grid_and_into_the_result_as_a_non_starter(club, official):
    grid = Tab(official, club.race(1), "race-grid")
    grid.post("times", **each(club, "time", Bo=21, Cy=22, Di=23), **each(club, "lap", Ada="crashed"))
    assert "Ada’s accident in qualifying" in grid
    Tab(official, club.race(1), "race-accident", "qualifying", club["Ada"].pk).post("roll", first_roll=1, second_roll=9)
    assert club.car("Ada", 1).grid is None
    save_result(club, official, "Bo Cy Di")
    assert club["Ada"].results.get().status == "did_not_start"
    assert club.car("Ada", 2).may_start
