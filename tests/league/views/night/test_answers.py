"""Before the night: the venue, the answers, and more drivers than cars."""

from datetime import date, timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from league.models import Access, Spend
from league.selectors.answers import round_answers
from league.services import calendar, entries, grids, leagues, line_ups, planning, roster, spends
from league.services.overflow import Overflow, settle_overflow
from league.services.undo import undo
from rules.championship.facts import Opening
from rules.championship.terms import Game, Role
from tests.league.api.conftest import client_of
from tests.support.accounts import browser_of
from tests.support.club import Club
from tests.support.forms import press
from tests.support.messages import refused

ROUND = "/leagues/club/2026/rounds/1/"
API = "/api/v1/leagues/club/"
API_ROUND = f"{API}seasons/2026/rounds/1/"
TWELVE = {f"T{team}": [f"D{team}a", f"D{team}b"] for team in range(6)}


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def ada(club):
    user = club.member(Access.PLAYER)
    roster.give_own_players(club.league, [club["Ada"]], actor=None)
    leagues.link_player(club.league, user, club["Ada"].player, actor=None)
    return browser_of(user)


def answer(club, names, coming=True):
    for name in names:
        line_ups.set_attendance(club.round(1), {club[name]: coming}, actor=None)


def names(drivers):
    return [driver.name for driver in drivers]


def test_the_venue_reaches_members_and_nobody_else(club, organiser, ada):
    typed = {
        "round-1-venue": "Mill Lane",
        "round-1-host": "Bo",
        "round-1-note": "Bring dice",
        "round-1-date": "2026-05-04",
    }
    press(organiser.get("/leagues/club/2026/set-up/calendar/1/"), "Save", typed)
    pages = ["/leagues/club/", ROUND, f"/leagues/club/-/history/{club.last_change.revision}/", API_ROUND]
    for page in (*pages, f"{API}seasons/2026/rounds/"):
        assert "Mill Lane" in ada.get(page).text
        public = Client().get(page).text
        assert ("Bring dice" in public, "Mill Lane" in public) == (True, False)
    for route in (("calendar-feed",), ("export", "csv"), ("calendar",), ("next-sheet",)):
        assert b"Mill Lane" not in Client().get(reverse(route[0], args=["club", "2026", *route[1:]])).getvalue()


@pytest.mark.parametrize(("button", "said"), [("I’m coming", "yes"), ("Maybe", "maybe"), ("I can’t", "no")])
def test_a_member_answers_from_the_rounds_page(club, ada, button, said):
    assert press(ada.get(ROUND), button).request["PATH_INFO"] == ROUND
    assert round_answers(club.round(1)).of(club["Ada"]) == said
    assert ada.post(f"{ROUND}answer/", {"driver": club["Bo"].pk, "answer": "no"}).status_code == 403


def test_a_maybe_keeps_the_car_and_can_be_undone(club):
    answer(club, ["Ada"], False)
    answer(club, ["Ada"], None)
    assert club.sheet(1).table_of(club["Ada"])
    undo(club.last_change, actor=None)
    assert names(round_answers(club.round(1)).no) == ["Ada"]


def test_the_organiser_gets_the_counts_and_a_reminder_that_names_the_silent(club, organiser):
    answer(club, ["Ada", "Bo", "Cy", "Di"])
    answer(club, ["Ed", "Flo"], False)
    assert "4 yes, 2 no, 2 silent. Gus, Hal, are you coming?" in organiser.get(ROUND).text
    assert "Gus, Hal, are you" in client_of(club, Access.OWNER).get(f"{API_ROUND}reminder/").json()["text"]


@pytest.mark.parametrize(("game", "room"), [(Game.FORMULE_DE, 10), (Game.COCKPIT_F1, 6)])
def test_too_many_cars_can_go_to_a_second_table(db, game, room):
    club = Club(field=TWELVE, game=game)
    page = browser_of(club.member(Access.ORGANISER)).get(ROUND)
    assert f"12 drivers may come, and there are only {room} cars" in page.text
    press(page, "Add a table")
    assert [len(table.starters) for table in club.sheet(1).tables] == [6, 6]
    assert not round_answers(club.round(1)).is_overfull


def test_an_alternate_of_a_full_team_gets_a_car_at_a_second_table(db):
    club = Club(field=dict(list(TWELVE.items())[:5]))
    entries.enter(
        club.season, roster.add_driver(club.league, "Zed", actor=None), club["T0"], actor=None, role=Role.ALTERNATE
    )
    answer(club, ["Zed"])
    assert round_answers(club.round(1)).is_overfull
    settle_overflow(club.round(1), Overflow.TABLES, actor=None)
    assert [len(table.starters) for table in club.sheet(1).tables] == [6, 5]


@pytest.mark.parametrize("seated", [False, True])
def test_a_waiting_list_goes_by_the_order_of_the_answers(db, seated):
    club = Club(field=TWELVE)
    order = [name for drivers in TWELVE.values() for name in drivers][::-1]
    answer(club, order)
    answer(club, order[:1])
    if seated:
        line_ups.set_line_up(club.round(1), {}, actor=None)
    settle_overflow(club.round(1), Overflow.WAITING_LIST, actor=None)
    assert names(round_answers(club.round(1)).waiting) == order[10:]
    answer(club, order[3:4], False)
    assert names(round_answers(club.round(1)).waiting) == order[11:]
    assert len(club.sheet(1).tables[0].starters) == 10


def test_the_api_takes_an_answer_for_ones_own_driver_only(club):
    body = {"driver_id": club["Ada"].pk, "answer": "maybe"}
    assert client_of(club, Access.PLAYER).post(f"{API_ROUND}answers/", body, format="json").status_code == 403
    shown = client_of(club, Access.ORGANISER).post(f"{API_ROUND}answers/", body, format="json").json()
    assert shown["maybe"] == [{"driver_id": club["Ada"].pk, "driver": "Ada"}]


def test_the_api_opens_the_link_and_approves(club):
    api, phone = client_of(club, Access.ORGANISER), Client()
    phone.post(api.put(f"{API}club-link/").json()["url"], {"name": "Ada"})
    [asked] = api.get(f"{API}join-requests/").json()["results"]
    assert api.post(f"{API}join-requests/{asked['id']}/", {}, format="json").status_code == 200
    assert phone.get("/account/").status_code == 200


def test_a_player_spends_only_under_way_and_takes_back_for_a_minute(club, ada):
    entries.set_opening(club.season, club["Ada"], Opening(last_year=70), actor=None)
    mine = f"{ROUND}mine/"
    assert "Spend a Driver Point" not in ada.get(mine).text
    with refused("spend.not_under_way"):
        spends.spend_own_point(club.race(1), club["Ada"], actor=None, number=1)
    cars = club.sheet(1).tables[0].starters
    grids.set_grid(club.race(1), {car.driver: slot for slot, car in enumerate(cars, 1)}, actor=None)
    press(press(ada.get(mine), "Spend a Driver Point"), "Take back")
    assert not Spend.objects.exists()
    page = press(ada.get(mine), "Spend a Driver Point")
    Spend.objects.update(spent_at=timezone.now() - timedelta(seconds=61))
    assert press(page, "Take back").status_code == 409
    assert Spend.objects.count() == 1
    assert "Take back" not in ada.get(mine).text


def test_a_new_season_repeats_the_last_ones_circuits_every_n_weeks(club, organiser):
    for number, circuit in enumerate(("Harbour", "Forest", "Dunes", "Lake"), 1):
        calendar.update_round(club.round(number), actor=None, circuit=circuit)
    calendar.set_round_state(club.round(3), "cancelled", actor=None)
    press(organiser.get("/leagues/club/-/seasons/new/"), "Open the season", {"first": "2027-01-05", "weeks": 3})
    rounds = club.league.seasons.get(slug="2027").rounds.order_by("number").values_list("circuit", "date")
    assert list(rounds) == [("Harbour", date(2027, 1, 5)), ("Forest", date(2027, 1, 26)), ("Lake", date(2027, 2, 16))]
    club.next_season("2028")
    planning.repeat_last_calendar(club.season, actor=None)
    with refused("calendar.not_empty"):
        planning.repeat_last_calendar(club.season, actor=None)
