"""Opening a race from the sheet, and what it leaves on the record."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from league.models import Accident, Driver, Race
from league.services import entries, results, votes
from league.services.undo import undo
from races.live.worker import forget_old_races
from races.models import LiveRace, LiveStep
from races.simulation.services import simulate_now
from rules.championship.facts import Opening
from rules.championship.terms import Cause, Game, OptionalRule
from rules.engine.saved import loads, restore
from rules.games import engine_for
from tests.races.live.conftest import RACES, OnlineRace, online_club
from tests.support.accounts import browser_of
from tests.support.club import FIELD
from tests.support.forms import press
from tests.support.messages import says


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
def test_people_drive_to_the_flag_and_the_result_is_recorded_once_with_its_replay(db, client, game):
    club = online_club(game)
    table = OnlineRace(club, round=1)
    while table.whose_turn():
        table.move()
    race, live = club.race(1), LiveRace.objects.get()
    saved = loads(race.simulated.saved)
    outcome = restore(saved, engine_for(game)).outcome()
    assert (live.state, race.source, len(saved.steps)) == ("finished", Race.Source.ONLINE, live.steps.count())
    places = {saved.setup.entrants[car.car].name: car.place for car in outcome.cars}
    assert places == dict(race.results.values_list("driver__name", "place"))
    assert [says(entry.summary, "history.raced_online") for entry in club.league.changes.all()].count(True) == 1
    for page in ("/leagues/club/2026/rounds/1/tables/1/replay/", f"{live.get_absolute_url()}replay/"):
        assert client.get(page).status_code == 200
    assert client.get(live.get_absolute_url()).text.count('class="card debrief"') == 2 * (game is Game.FORMULE_DE)


def test_the_race_has_the_sheets_pits_balances_and_voted_rules_and_what_is_spent_is_recorded(club):
    votes.record_show_of_hands(club.season, OptionalRule.HIGH_WING, 4, actor=None)
    for name, earned in (("Ada", 70), ("Red", 3)):
        entries.set_opening(club.season, club[name], Opening(last_year=earned), actor=None)
    table = OnlineRace(club, people=["Ada"], round=1)
    setup = loads(table.live.saved).setup
    pits = {pit.team.name: pit.pit for pit in club.sheet(1).tables[0].pits}
    assert {(entrant.team, entrant.pit) for entrant in setup.entrants} == pits.items()
    assert (setup.options, setup.entrants[0].driver_points) == ({OptionalRule.HIGH_WING}, 2)
    table.move()
    assert table.state()["turn"]["design"]["totals"] == [20, 21]
    assert table.send("Ada", answer=[7, 3, 2, 3, 3, 3]).status_code == 200
    table.to_the_flag()
    assert list(club.race(1).spends.filter(kind="team").values_list("driver__name", "source")) == [("Ada", "online")]


def test_a_practice_is_for_any_member_and_records_nothing(club):
    revision = club.last_change.revision
    table = OnlineRace(club, "Ada", people=["Ada", "Bo"], track="brazil")
    assert [seat["name"] for seat in table.state("Ada")["seats"] if seat["yours"]] == ["Ada", "Bo"]
    table.to_the_flag()
    assert (table.live.state, club.last_change.revision) == ("finished", revision)


@pytest.mark.parametrize(
    ("who", "body", "status"),
    [
        ("Ada", {"round": 1}, 403),
        ("organiser", {"round": 3}, 400),
        ("organiser", {"round": 1, "track": "Brazil"}, 400),
        ("organiser", {}, 400),
        ("organiser", {"round": 1, "table": 2}, 409),
        ("organiser", {"round": 1, "seconds_per_move": 19}, 400),
        ("organiser", {"round": 1, "people": [987654]}, 400),
        ("Ada", {"track": "Nowhere"}, 400),
    ],
)
def test_a_race_that_cannot_be_opened_leaves_nothing(club, who, body, status):
    client, revision = APIClient(), club.last_change.revision
    client.force_authenticate(club.users[who])
    assert client.post(RACES, {"people": []} | body).status_code == status
    assert (LiveRace.objects.exists(), club.last_change.revision) == (False, revision)


def test_a_table_that_is_online_is_neither_opened_again_nor_simulated_until_it_is_abandoned(table):
    organiser, club = table.client("organiser"), table.club
    assert organiser.post(RACES, {"round": 1, "people": []}).status_code == 409
    simulate_now(club.season, 1, seed=1)
    assert not club.race(1).has_result
    assert organiser.patch(table.url, {"state": "abandoned"}).data["state"] == "abandoned"
    assert organiser.patch(table.url, {"state": "running"}).status_code == 409
    for name, may_reopen in (("organiser", True), ("Ada", False)):
        page = browser_of(club.users[name]).get(table.live.get_absolute_url())
        assert ("/rounds/1/online/?table=1" in page.text) == may_reopen
    assert organiser.post(RACES, {"round": 1, "people": []}).status_code == 201


def test_one_table_can_go_online_while_the_other_is_raced_at_the_club(db):
    club = online_club(field=FIELD)
    club.set(table_size=4)
    table = OnlineRace(club, people=[], round=1, table=2)
    assert [(race.table, race.source, race.rolls.exists()) for race in club.round(1).races.order_by("table")] == [
        (1, "", False),
        (2, "online", True),
    ]
    assert table.live.seats.count() == 4


def test_a_result_typed_meanwhile_stands_until_the_organiser_clears_it(table, client):
    club = table.club
    club.run(1, "Di Cy Bo Ada")
    table.to_the_flag()
    assert says(table.live.trouble, "live.has_a_result")
    assert club.race(1).results.get(place=1).driver == club["Di"]
    results.clear_result(club.race(1), actor=None)
    press(browser_of(club.users["organiser"]).get(table.live.get_absolute_url()), "Record this result")
    assert (club.race(1).source, LiveRace.objects.get().trouble) == ("online", None)
    assert table.client("organiser").post(f"{table.url}result/").status_code == 409


def test_an_online_result_is_undone_in_one_step(table):
    table.to_the_flag()
    undo(table.club.last_change, actor=None)
    assert (table.club.race(1).has_result, table.club.points()) == (False, {})


def test_a_person_names_their_own_successor(club):
    club.set(serious_on=20, career_over_on=20)
    table = OnlineRace(club, people=["Ada"], round=1)
    table.crash("Ada")
    assert Accident.objects.get(driver=club["Ada"]).source == "online"
    assert not Driver.objects.filter(replaces=club["Ada"]).exists()
    cause = Cause(club.race(1).results.get(driver=club["Ada"]).cause).message
    assert f"Cause: {cause}." in browser_of(club.users["Ada"]).get(table.live.get_absolute_url()).text
    assert "successor" not in browser_of(club.users["Cy"]).get(table.live.get_absolute_url()).text
    page = browser_of(club.users["Ada"]).get(table.live.get_absolute_url())
    assert "Adele succeeds Ada." in press(page, "Enter the new driver", {"name": "Adele"}).text
    assert club["Adele"].replaces == club["Ada"]


def test_after_a_month_practices_go_and_a_championship_race_keeps_its_replay(table, client):
    table.to_the_flag()
    OnlineRace(table.club, "Ada", people=["Ada"], track="Brazil")
    LiveRace.objects.update(changed_at=timezone.now() - timedelta(days=31))
    forget_old_races()
    assert (LiveRace.objects.get(), LiveStep.objects.exists()) == (table.live, False)
    assert client.get(f"{table.live.get_absolute_url()}replay/").status_code == 200


def test_the_debrief_blames_nobody_for_the_choices_of_a_bot_that_stood_in(club):
    table = OnlineRace(club, people=["Ada"], round=1)
    table.to_the_flag()
    debrief = table.live.debrief[str(table.live.seats.get(name="Ada").car)]
    assert (debrief["by_decisions"], debrief["costliest"]) == (0, [])
    assert debrief["by_dice"] != 0
    for name, verdicts in (("Ada", 1), ("Cy", 0)):
        assert browser_of(club.users[name]).get(table.live.get_absolute_url()).text.count('"verdict ') == verdicts


@pytest.mark.parametrize(("x", "drawn_at"), [(100, [100, 168, 236]), (1500, [1500, 1432, 1364])])
def test_costly_choices_on_one_space_are_marked_side_by_side(table, client, x, drawn_at):
    table.to_the_flag()
    choice = {"moves_lost": 1, "what": "Too fast.", "at": [x, 300], "better_at": None}
    car = str(table.live.seats.get(name="Ada").car)
    LiveRace.objects.update(debrief={car: table.live.debrief[car] | {"costliest": [choice] * 3}})
    marks = re.findall(r'"map-mark" transform="translate\((\S+) 300', client.get(table.live.get_absolute_url()).text)
    assert list(map(float, marks)) == drawn_at


def test_a_race_whose_table_was_raced_again_does_not_claim_the_result(table, client):
    table.to_the_flag()
    results.clear_result(table.club.race(1), actor=None)
    again = OnlineRace(table.club, round=1)
    again.to_the_flag()
    pages = [client.get(each.live.get_absolute_url()).text for each in (table, again)]
    assert ["This is not the result on record." in page for page in pages] == [True, False]
