"""An accident is corrected or taken back, and all that followed from it goes too."""

import pytest
from django.urls import reverse

from league.display.night import url_of
from league.models import Accident, Driver, Seat
from league.services import accidents, entries, line_ups, results
from league.services.undo import undo
from rules.championship.terms import Cause, Session, Status
from tests.support.messages import refused, says
from tests.support.night import Tab, each, order

LAP_ONE = {"first_roll": 1, "second_roll": 7, "first_lap": "on"}


@pytest.fixture
def crash(club, official):
    return Tab(official, club.race(1), "race-accident", "race", club["Ada"].pk)


@pytest.fixture
def restarted(club, official, crash):
    """Ada is hurt on lap 1, and Cy's engine goes before the new grid is set."""
    crash.post("roll", **LAP_ONE)
    Tab(official, club.race(1), "race-restart").post(**order(club, "Di Bo", "Cy"), **each(club, "cause", Cy="engine"))
    return crash.reload()


def result_page(club, user, number=1):
    return Tab(user, club.race(number), "race-result")


def ending(club):
    return club.race(1).restarts, club.race(1).stopped


def published(client):
    return client.get(reverse("round", args=["club", "2026", 1])).text


def roll(club, name, rolls, number=1, **options):
    return accidents.record_accident(club.race(number), club[name], Session.RACE, rolls, actor=None, **options)


@pytest.mark.parametrize("correction", [{"do": "roll", "first_roll": 15}, {"do": "remove"}])
@pytest.mark.parametrize("saved", [False, True])
def test_a_restart_goes_with_its_accident(club, official, client, restarted, correction, saved):
    if saved:
        result_page(club, official).post("save", **order(club, "Bo Di"))
        assert "on the first lap" in published(client)
    restarted.post(**correction)
    assert ending(club) == (0, False)
    assert not Seat.objects.exclude(restart_slots=[], out_order=None, cause="").exists()
    assert "Restarted" not in result_page(club, official).html + published(client)
    assert "on the first lap" not in published(client)
    undo(club.last_change, actor=None)
    assert ending(club) == (1, False)


def test_when_lap_1_was_complete_nobody_retired_on_the_first_lap(club, official, client, restarted):
    result_page(club, official).post("save", **order(club, "Bo Di"))
    restarted.post("after-lap-1")
    assert ending(club) == (0, True)
    assert "the first lap" not in published(client)


def test_a_draft_does_not_bring_the_first_lap_back(club, official, restarted):
    page = result_page(club, official)
    typed = {name: page.value(name) for name in each(club, "laps", Ada="", Cy="")}
    restarted.post("after-lap-1")
    page.post("save", **order(club, "Bo Di", "Ada Cy"), **typed)
    assert list(club.race(1).results.values_list("laps", flat=True)) == [None] * 4


def test_taking_back_a_second_restart_brings_back_the_first_grid(club, official, restarted):
    second = Tab(official, club.race(1), "race-accident", "race", club["Bo"].pk).post("roll", **LAP_ONE)
    Tab(official, club.race(1), "race-restart").post(**order(club, "Di"))
    assert ending(club) == (2, False)
    second.post("remove")
    assert ending(club) == (1, False)
    assert "from this grid: 1 Di · 2 Bo." in result_page(club, official)


def test_two_cars_hurt_in_one_collision_restart_the_race_once(club, official, crash):
    crash.post("roll", **LAP_ONE)
    restart = Tab(official, club.race(1), "race-restart")
    restart.post(**order(club, "Di Bo", "Cy"), **each(club, "cause", Cy="bodywork"))
    assert 'name="first_lap" id="id_first_lap" checked' in restart
    roll(club, "Cy", (1, 9))
    assert ending(club) == (1, False)
    crash.reload().post("remove")
    assert ending(club) == (1, False)


def test_a_lap_1_roll_after_save_offers_the_new_grid_and_the_race_goes_on(club, official, crash):
    result_page(club, official).post("save", **order(club, "Di Bo Cy", "Ada"), **each(club, "cause", Ada="bodywork"))
    assert url_of(club.race(1), "race-restart") in crash.reload().post("roll", **LAP_ONE)
    page = Tab(official, club.race(1), "race-restart").post()
    assert "from this grid: 1 Di · 2 Bo · 3 Cy." in page
    assert (club.race(1).state, club.points()) == ("under_way", {})
    result_page(club, official).post("save", **order(club, "Cy Bo Di"))
    assert (ending(club), club["Ada"].results.get().cause) == ((1, False), "bodywork")


def test_a_cause_that_calls_for_no_roll_takes_the_injury_with_it(club, official):
    results.record_result(club.race(1), [club.finish("Bo", 1), club.finish("Ada", cause=Cause.BODYWORK)], actor=None)
    roll(club, "Ada", (1, 9))
    page = result_page(club, official).post("save", **each(club, "cause", Ada="engine"))
    assert "accident roll is taken back" in page
    assert (club.car("Ada", 2).may_start, ending(club)) == (True, (0, False))
    with refused("accident.cause_has_no_roll"):
        roll(club, "Ada", (1, 9))
    undo(club.last_change, actor=None)
    assert not club.car("Ada", 2).may_start


def test_a_lap_that_was_no_accident_after_all_loses_its_roll_and_the_other_way_round(club, official):
    grid = Tab(official, club.race(1), "race-grid")
    grid.post("times", **each(club, "time", Cy=22, Di=23), **each(club, "lap", Ada="crashed", Bo="crashed"))
    ada, bo = (
        accidents.record_accident(club.race(1), club[name], Session.QUALIFYING, (9, None), actor=None)
        for name in ("Ada", "Bo")
    )
    grid.reload().post("times", **each(club, "time", Ada=20), **each(club, "initial-lap", Ada="crashed"))
    accidents.remove_accident(bo, actor=None)
    assert not Accident.objects.filter(pk=ada.pk).exists()
    assert club.car("Ada", 1).grid == 1
    assert "accident roll" not in grid.reload()


@pytest.mark.parametrize("ada", [{"place": 1}, {"status": "absent"}, {"status": "did_not_start"}])
def test_a_crashed_driver_is_saved_only_as_out(club, rival, crash, ada, worded):
    open_page = result_page(club, rival)
    crash.post("roll", first_roll=12)
    first = 2 if "place" in ada else 1
    typed = {f"{name}_{club['Ada'].pk}": value for name, value in ({"status": "finished"} | ada).items()}
    open_page.post("save", **each(club, "place", Bo=first, Cy=first + 1, Di=first + 2), **typed)
    assert (open_page.status, says(worded, "result.crashed", driver="Ada")) == (422, True)
    assert not club.race(1).has_result


def test_a_finisher_is_given_no_accident(club, crash, worded):
    club.run(1, "Ada Bo")
    assert "Roll for me" not in crash.reload()
    assert crash.post("roll", by_server="").status == 422
    assert (says(worded, "accident.of_a_finisher"), Accident.objects.exists()) == (True, False)


def test_roll_for_me_rolls_only_the_missing_die(crash):
    assert crash.post("roll", first_roll=1).error("second_roll")
    crash.post("roll", first_roll=crash.value("first_roll"), by_server="")
    made = Accident.objects.get()
    assert (made.first_roll, made.harm != "unhurt", made.typed) == (1, True, False)


@pytest.mark.parametrize(("route", "name"), [("race-pits", "Red"), ("race-grid", "Ada")])
def test_roll_for_them_keeps_the_dice_that_were_typed(club, official, route, name):
    Tab(official, club.race(1), route).post("roll", **each(club, "roll", **{name: 13}))
    assert club[name].rolls.values_list("value", "typed").get(number=1) == (13, True)
    assert club.race(1).rolls.filter(typed=False).exists()


def test_undoing_a_career_ending_roll_leaves_the_race_unstopped(club, official):
    roll(club, "Ada", (1, 1))
    rolled = club.last_change
    result_page(club, official).post("save", **order(club, "Bo Cy Di"))
    assert ending(club) == (0, True)
    undo(rolled, actor=None)
    assert (ending(club), club.car("Ada", 2).may_start) == ((0, False), True)


def test_a_career_stays_over_once_the_successor_has_raced(club):
    club.run(1, "Bo", "Ada")
    made, rolled = roll(club, "Ada", (1, 1)), club.last_change
    entries.name_successor(club.season, club["Ada"], "Ivy", actor=None)
    club.run(2, "Ivy")
    with refused("undo.built_upon"):
        undo(rolled, actor=None)
    engine = [club.finish("Bo", 1), club.finish("Ada", cause=Cause.ENGINE)]
    for correct in (
        lambda: accidents.remove_accident(made, actor=None),
        lambda: roll(club, "Ada", (1, 9), replace=True),
        lambda: results.record_result(club.race(1), engine, actor=None),
    ):
        with refused("accident.successor_has_raced", successor="Ivy"):
            correct()
    assert Accident.objects.get().harm == "career_over"


def test_a_successor_who_has_not_raced_goes_with_the_roll(club, crash):
    crash.post("roll", first_roll=1, second_roll=1).post("fate", fate="died", name="Ivy")
    line_ups.set_line_up(club.round(2), {club["Di"]: False}, actor=None)
    crash.post("roll", first_roll=15)
    assert not Driver.objects.filter(name="Ivy").exists()
    assert {car.driver.name for car in club.sheet(2).table(1).starters} == {"Ada", "Bo", "Cy"}


def test_a_roll_is_not_undone_from_under_its_new_grid(club, restarted):
    with refused("undo.built_upon"):
        undo(club.league.changes.all()[1], actor=None)


def test_a_race_is_planned_then_under_way_then_finished(club):
    states = [club.race(1).state]
    roll(club, "Ada", (9, None))
    states.append(club.race(1).state)
    results.record_result(club.race(1), [club.finish("Ada", status=Status.RETIRED)], actor=None)
    assert [*states, club.race(1).state] == ["planned", "under_way", "finished"]


def test_an_ending_that_no_roll_explains_can_be_dropped(club, official):
    results.report_ending(club.run(1, "Bo"), actor=None, stopped=True, restarts=2)
    assert ending(club) == (2, True)
    Tab(official, club.race(1), "race-corrections").post("ran-its-course")
    assert ending(club) == (0, False)


def test_a_result_brought_back_after_its_restart_has_gone_has_no_first_lap_retirements(
    club, official, client, restarted
):
    result_page(club, official).post("save", **order(club, "Bo Di"))
    results.clear_result(club.race(1), actor=None)
    cleared = club.last_change
    restarted.post("roll", first_roll=15)
    undo(cleared, actor=None)
    assert (club.race(1).has_result, "on the first lap" in published(client)) == (True, False)
