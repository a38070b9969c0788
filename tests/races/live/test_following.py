"""The league's record changes while a round is being raced online."""

import pytest

from league.models import Round
from league.services import calendar, entries, roster, seasons, seating
from league.services.merging import merge
from league.services.undo import undo
from races.live.playing import FAULT
from races.models import LiveRace
from tests.races.live.conftest import OnlineRace, online_club
from tests.races.live.test_television import on_air
from tests.support.club import FIELD
from tests.support.messages import refused

pytestmark = pytest.mark.django_db(transaction=True)  # races follow a change once it is committed

OBSTACLES = {
    "Round 1 is cancelled": lambda club: calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None),
    "already a result for round 1": lambda club: club.run(1, "Di Cy Bo Ada"),
    "Bo is no longer in the line-up": lambda club: entries.withdraw(club.season, club["Bo"], actor=None),
    "Bo sits at table 2": lambda club: seating.move_to_table(club.race(1, 2), club["Bo"], actor=None),
}


@pytest.fixture(autouse=True)
def _no_broker(monkeypatch):
    monkeypatch.setattr("celery.Celery.send_task", lambda *args, **kwargs: None)


def names(table):
    return [seat["name"] for seat in table.state()["seats"]]


@pytest.mark.parametrize("why", OBSTACLES)
def test_a_race_that_would_not_count_is_paused_and_says_why_until_that_is_put_right(table, client, why):
    OBSTACLES[why](table.club)
    state = table.state("Ada")
    assert (state["state"], why in state["trouble"]) == ("paused", True)
    assert on_air(client) == [table.live] * why.startswith("Bo")  # a round that is off or run leaves the television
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
