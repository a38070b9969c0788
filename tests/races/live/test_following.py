"""The league's record changes while a round is being raced online."""

import pytest

from league.models import Round
from league.services import calendar, entries, grids, line_ups, roster, seasons, seating
from league.services.merging import merge
from league.services.undo import undo
from races.live import controls, finishing, following
from races.live.playing import FAULT
from races.models import LiveRace
from races.simulation.recording import record
from rules.championship.facts import Opening
from rules.engine.saved import loads, restore
from rules.games import engine_for
from tests.races.live.conftest import OnlineRace, online_club
from tests.races.live.test_television import on_air
from tests.support.accounts import browser_of
from tests.support.club import FIELD
from tests.support.forms import press
from tests.support.messages import refused

# Races follow a change once it is committed.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_broker"), pytest.mark.slow]

OBSTACLES = {
    "Round 1 is cancelled": lambda club: calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None),
    "already a result for round 1": lambda club: club.run(1, "Di Cy Bo Ada"),
    "Bo is no longer in the line-up": lambda club: entries.withdraw(club.season, club["Bo"], actor=None),
    "Bo sits at table 2": lambda club: seating.move_to_table(club.race(1, 2), club["Bo"], actor=None),
    "Bo may not start": lambda club: entries.set_opening(club.season, club["Bo"], Opening(injured=True), actor=None),
    "Blue has too many cars": lambda club: merge(club["Red"], club["Blue"], actor=None),
}


def names(table):
    return [seat["name"] for seat in table.state()["seats"]]


@pytest.mark.parametrize("why", OBSTACLES)
def test_a_race_that_would_not_count_is_paused_and_says_why_until_that_is_put_right(table, client, why):
    OBSTACLES[why](table.club)
    state = table.state("Ada")
    assert (state["state"], why in state["trouble"]) == ("paused", True)
    assert on_air(client) == [table.live] * why.startswith("B")  # a round that is off or run leaves the television
    undo(table.club.last_change, actor=None)
    assert (table.state()["state"], table.state()["trouble"]) == ("paused", None)
    table.client("organiser").patch(table.url, {"state": "running"})
    table.to_the_flag()
    assert table.club.race(1).source == "online"


def test_a_race_that_is_resumed_all_the_same_keeps_its_warning_and_runs(table):
    table.club.run(1, "Di Cy Bo Ada")
    table.client("organiser").patch(table.url, {"state": "running"})
    table.club.run(2, "Ada Bo")
    assert (table.state()["state"], "will not count" in table.state()["trouble"]) == ("running", True)


def test_a_harmless_change_leaves_a_race_and_the_report_of_a_fault_alone(table):
    before = table.state()
    calendar.set_round_state(table.club.round(1), Round.State.POSTPONED, actor=None)
    assert table.state() == before
    LiveRace.objects.update(state="paused", trouble=FAULT)
    calendar.update_round(table.club.round(2), name="Spring", actor=None)
    assert table.state()["trouble"] == str(FAULT)


def test_a_change_that_is_put_right_at_the_same_moment_pauses_nothing(table, monkeypatch):
    def locked_after_an_undo(live):
        undo(table.club.last_change, actor=None)
        return controls.locked(live)

    monkeypatch.setattr(following, "locked", locked_after_an_undo)
    calendar.set_round_state(table.club.round(1), Round.State.CANCELLED, actor=None)
    assert (table.state()["state"], table.state()["trouble"]) == ("running", None)


def test_a_race_that_ends_in_a_closed_season_is_recorded_once_that_is_reopened(club):
    club.run(1, "Ada Bo Cy Di")
    table = OnlineRace(club, round=2)
    seasons.close_season(club.season, actor=None)
    table.to_the_flag()
    seasons.reopen_season(club.season, actor=None)
    press(browser_of(club.users["organiser"]).get(table.live.get_absolute_url()), "Record this result")
    assert club.race(2).source == "online"


@pytest.mark.parametrize("rule", [{"accidents": "off"}, {"serious_on": 1}, {"career_over_on": 1}], ids=str)
def test_an_accident_is_recorded_as_it_happened_whatever_the_rules_are_by_then(club, rule):
    club.set(serious_on=20, career_over_on=20)
    table = OnlineRace(club, people=["Ada"], round=1)
    club.set(**rule)
    table.crash("Ada")
    assert (club.race(1).source, club["Ada"].accidents.get().harm) == ("online", "career_over")


def test_a_bot_gets_no_successor_once_accidents_no_longer_count(club, monkeypatch):
    club.set(serious_on=20, career_over_on=20)
    table = OnlineRace(club, people=["Ada"], round=1)
    club.set(accidents="off")
    monkeypatch.setattr(finishing, "record", lambda *args, people, **kwargs: record(*args, **kwargs))  # as a bot's
    table.crash("Ada")
    assert (club.race(1).source, club.league.drivers.count()) == ("online", 4)


def test_the_grid_on_record_is_the_one_that_was_raced(table):
    club = table.club
    grids.set_grid(club.race(1), {club[name]: slot for slot, name in enumerate(names(table), 1)}, actor=None)
    table.to_the_flag()
    saved = loads(table.live.saved)
    outcome = restore(saved, engine_for(saved.setup.game)).outcome()
    slots = {saved.setup.entrants[car.car].name: car.grid for car in outcome.cars}
    assert dict(club.race(1).results.values_list("driver__name", "grid")) == slots


@pytest.mark.parametrize(
    ("taken_out", "slots"), [(False, [1, 2, 5, 6]), (True, [1, 2, 3, 4])], ids=["unchanged", "changed"]
)
def test_a_grid_settled_at_the_table_keeps_its_slots_unless_it_is_changed_meanwhile(club, taken_out, slots):
    order = [club[name] for name in ("Di", "Cy", "Bo", "Ada")]
    grids.set_grid(club.race(1), dict(zip(order, (1, 2, 5, 6), strict=True)), actor=None)
    table = OnlineRace(club, round=1)
    if taken_out:
        line_ups.set_line_up(club.round(1), {club["Bo"]: False}, actor=None)
    table.to_the_flag()
    assert [club.race(1).results.get(driver=driver).grid for driver in order] == slots


def test_a_renamed_driver_has_the_new_name_in_the_race_and_after_it(table, client):
    roster.rename(table.club["Ada"], "Adele", actor=None)
    step = table.state()["step"]
    assert "Adele" in names(table)
    table.to_the_flag()
    told = str(table.state(since=step)["events"])
    assert ("Adele" in told, "Ada" in told) == (True, False)
    roster.rename(table.club["Adele"], "Addie", actor=None)
    page = client.get(table.live.get_absolute_url()).text
    assert ("Addie" in page, "Adele" in page) == (True, False)


def test_a_seat_follows_a_merge_and_its_undoing(table):
    club = table.club
    merge(club["Ada"], roster.add_driver(club.league, "Adele", actor=None), actor=None)
    assert [seat["name"] for seat in table.state("Ada")["seats"] if seat["yours"]] == ["Adele"]
    undo(club.last_change, actor=None)
    assert [seat["name"] for seat in table.state("Ada")["seats"] if seat["yours"]] == ["Ada"]
    undo(club.last_change, actor=None)
    table.to_the_flag()
    assert club.race(1).results.filter(driver__name="Adele").exists()


@pytest.mark.parametrize(
    "remove",
    [
        lambda club: undo(club.last_change, actor=None),
        lambda club: calendar.remove_table(club.race(1, 2), actor=None),
        lambda club: calendar.remove_round(club.round(1), actor=None),
        lambda club: seasons.delete_season(club.season, actor=None),
    ],
    ids=["undo", "table", "round", "season"],
)
def test_a_table_cannot_be_deleted_until_its_race_is_abandoned(remove):
    club = online_club(field=FIELD)
    club.set(table_size=4)
    OnlineRace(club, people=[name for team in FIELD.values() for name in team], round=1)
    with refused("live.being_raced"):
        remove(club)
    assert LiveRace.objects.filter(state="running").count() == 2
    LiveRace.objects.update(state="abandoned")
    remove(club)
    assert not LiveRace.objects.filter(race__table=2).exists()


def test_a_league_is_deleted_with_its_open_races(table):
    table.club.league.delete()
    assert not LiveRace.objects.exists()
