"""An online race is the only account of its cars: whom they raced for, what they spent, and who crashed."""

import pytest

from league.models import Accident, Race, Spend
from league.selectors.conflicts import conflicts
from league.services import accidents, entries, grids, line_ups, results, roster, seating, spends
from league.services.merging import merge
from league.services.undo import undo
from races.live.finishing import record_online_result
from races.models import LiveRace
from rules.championship.facts import Opening
from rules.championship.terms import PointKind, Session
from rules.engine.saved import loads
from tests.races.live.conftest import OnlineRace, cheapest, let_the_worker_work, online_club
from tests.support.accounts import browser_of
from tests.support.club import FIELD
from tests.support.messages import refused, says

# Races follow a change once it is committed.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_broker"), pytest.mark.slow]

TYPED = {
    "driver point": lambda club: spends.spend_point(club.race(1), club["Ada"], PointKind.DRIVER, actor=None),
    "team point": lambda club: spends.spend_point(club.race(1), club["Bo"], PointKind.TEAM, actor=None),
    "race accident": lambda club: accidents.record_accident(
        club.race(1), club["Bo"], Session.RACE, (20, None), actor=None
    ),
    "qualifying accident": lambda club: accidents.record_accident(
        club.race(1), club["Bo"], Session.QUALIFYING, (20, None), actor=None
    ),
}


@pytest.fixture
def funded(club):
    """Ada has two Driver Points, and Red one Team Point."""
    for name, earned in (("Ada", 70), ("Red", 3)):
        entries.set_opening(club.season, club[name], Opening(last_year=earned), actor=None)
    roster.add_team(club.league, "Pink", actor=None)
    return club


def racing_on_a_team_point(club, **choices):
    table = OnlineRace(club, people=["Ada"], round=1, **choices)
    table.move()
    assert table.send("Ada", answer=[7, 3, 2, 3, 3, 3]).status_code == 200
    return table


def credited_and_charged(club):
    """The team on Ada's result, and those that paid a Team Point."""
    return club.race(1).results.get(driver=club["Ada"]).team.name, [
        spend.team.name for spend in Spend.objects.filter(kind=PointKind.TEAM)
    ]


@pytest.mark.parametrize("given_before", [False, True])
@pytest.mark.parametrize("to", ["Pink", None])
def test_a_transfer_in_mid_race_takes_effect_after_it(funded, to, given_before):
    if given_before:
        spends.spend_point(funded.race(1), funded["Ada"], PointKind.TEAM, actor=None)
    table = racing_on_a_team_point(funded)
    entries.transfer(funded.season, funded["Ada"], to and funded[to], actor=None)
    table.to_the_flag()
    assert credited_and_charged(funded) == ("Red", ["Red"])
    assert [car.team for car in funded.sheet(2).everyone if car.driver.name == "Ada"] == [to and funded[to]]


def test_a_swap_between_full_teams_does_not_pause_the_race(funded):
    table = racing_on_a_team_point(funded)
    for driver, team in (("Ada", None), ("Cy", "Red"), ("Ada", "Blue")):
        entries.transfer(funded.season, funded[driver], team and funded[team], actor=None)
    table.to_the_flag()
    assert credited_and_charged(funded) == ("Red", ["Red"])


@pytest.mark.parametrize(("undos", "team"), [(0, "Pink"), (1, "Red"), (2, "Pink")])
def test_a_correction_of_the_whole_seasons_team_reaches_the_race(funded, undos, team):
    table = racing_on_a_team_point(funded)
    body = {"team_id": funded["Pink"].pk, "whole_season": True}
    url = f"/api/v1/leagues/club/seasons/2026/entries/{funded['Ada'].pk}/"
    assert table.client("organiser").put(url, body).status_code == 200
    for _ in range(undos):
        undo(funded.last_change, actor=None)
    table.to_the_flag()
    assert credited_and_charged(funded) == (team, [team])


def test_a_car_follows_its_team_through_a_merge(funded):
    table = racing_on_a_team_point(funded)
    merge(funded["Red"], funded["Pink"], actor=None)
    table.to_the_flag()
    assert credited_and_charged(funded) == ("Pink", ["Pink"])


def test_a_result_that_is_recorded_late_keeps_the_team_that_raced(funded):
    table = racing_on_a_team_point(funded)
    table.to_the_flag()
    results.clear_result(funded.race(1), actor=None)
    entries.transfer(funded.season, funded["Ada"], funded["Pink"], actor=None)
    assert table.client("organiser").post(f"{table.url}result/").status_code == 200
    assert credited_and_charged(funded) == ("Red", ["Red"])


@pytest.mark.parametrize("what", TYPED)
def test_no_point_or_accident_is_typed_for_a_table_until_its_race_is_over(funded, what):
    table = OnlineRace(funded, round=1)
    with refused("live.kept_by_the_race"):
        TYPED[what](funded)
    assert (Spend.objects.exists(), Accident.objects.exists(), table.state()["state"]) == (False, False, "running")
    table.client("organiser").patch(table.url, {"state": "abandoned"})
    TYPED[what](funded)
    assert Spend.objects.count() + Accident.objects.count() == 1


def test_a_player_who_taps_a_driver_point_on_the_race_night_page_is_told_why_not(funded):
    order = [funded[name] for name in ("Di", "Cy", "Bo", "Ada")]
    grids.set_grid(funded.race(1), {driver: slot for slot, driver in enumerate(order, 1)}, actor=None)
    OnlineRace(funded, round=1)
    page = browser_of(funded.users["Ada"]).post(
        "/leagues/club/2026/rounds/1/mine/", {"driver": funded["Ada"].pk, "number": 1}
    )
    assert ("is being raced online" in page.text, Spend.objects.exists()) == (True, False)


def test_an_undo_brings_back_a_point_that_was_given_before_the_race(funded):
    TYPED["team point"](funded)
    table = OnlineRace(funded, round=1)
    line_ups.set_line_up(funded.round(1), {funded["Bo"]: False}, actor=None)
    undo(funded.last_change, actor=None)
    table.to_the_flag()
    assert list(Spend.objects.filter(kind=PointKind.TEAM).values_list("driver__name", "source")) == [("Bo", "typed")]


def test_a_driver_point_typed_after_the_flag_is_not_counted_again_when_the_result_is_recorded(funded):
    table = OnlineRace(funded, people=["Ada"], round=1)
    while turn := table.state()["turn"]:
        with_a_point = [option["answer"] for option in turn["options"] if "Driver Point" in (option["detail"] or "")]
        table.send("Ada", answer=with_a_point[0] if with_a_point else cheapest(turn))
        if with_a_point:
            break
        let_the_worker_work()
    table.to_the_flag()
    spent = funded["Ada"].spends.filter(kind=PointKind.DRIVER).count()
    results.clear_result(funded.race(1), actor=None)
    TYPED["driver point"](funded)
    with refused("live.point_typed_too"):
        record_online_result(table.live, actor=None)
    spends.take_back_point(funded.race(1), funded["Ada"], PointKind.DRIVER, actor=None)
    record_online_result(table.live, actor=None)
    assert funded["Ada"].spends.filter(kind=PointKind.DRIVER).count() == spent
    assert says(funded.last_change.summary, "history.raced_online")


def test_points_that_came_back_without_their_result_are_counted_once_when_it_is_recorded(funded):
    table = racing_on_a_team_point(funded)
    table.to_the_flag()
    spent = sorted(Spend.objects.values_list("driver", "kind"))
    results.clear_result(funded.race(1), actor=None)
    spends.note_spend(funded.race(1), funded["Ada"], None, actor=None, source=Race.Source.ONLINE)  # as a workbook does
    record_online_result(table.live, actor=None)
    assert sorted(Spend.objects.values_list("driver", "kind")) == spent


def red_at_two_tables():
    """Red has one Team Point."""
    club = online_club(field=FIELD)
    club.set(table_size=4)
    entries.set_opening(club.season, club["Red"], Opening(last_year=3), actor=None)
    seating.seat_round(club.round(1), actor=None)
    for table, name in enumerate(FIELD["Red"], 1):
        seating.move_to_table(club.race(1, table), club[name], actor=None)
    return club


def test_tables_that_are_opened_one_by_one_are_not_offered_the_same_team_point(db):
    club = red_at_two_tables()
    for table, name in enumerate(FIELD["Red"], 1):
        OnlineRace(club, people=[name], round=1, table=table)
    setups = [loads(live.saved).setup for live in LiveRace.objects.order_by("pk")]
    assert [sum(entrant.team_points for entrant in setup.entrants) for setup in setups] == [1, 0]


def test_a_team_point_used_both_online_and_at_another_table_is_shown_as_a_conflict(db):
    club = red_at_two_tables()
    table = racing_on_a_team_point(club, table=1)
    spends.spend_point(club.race(1, 2), club["Bo"], PointKind.TEAM, actor=None)
    table.to_the_flag()
    assert credited_and_charged(club) == ("Red", ["Red", "Red"])
    [conflict] = conflicts(club.league)
    assert says(conflict.text, "conflict.team_point_unfunded")
