"""The ways to a round's race, for whoever opens it and whoever comes back to it."""

import pytest

from league.models import Access
from league.services import leagues
from races.models import LiveRace
from tests.races.live.conftest import OnlineRace
from tests.support.accounts import browser_of
from tests.support.forms import press

pytestmark = pytest.mark.slow

OWN_PAGES = ("/leagues/club/", "/leagues/club/2026/rounds/1/mine/")


def notices(club, name):
    """What each of a person's own pages says of their races."""
    pages = [browser_of(club.users[name]).get(address).text for address in OWN_PAGES]
    return {(page.count("Your turn"), page.count("Watch or drive")) for page in pages}


def test_a_driver_is_led_back_to_their_round_until_it_is_over(table):
    club, waited_for = table.club, table.whose_turn()
    other = "Cy" if waited_for == "Ada" else "Ada"
    assert [notices(club, name) for name in (waited_for, other, "organiser")] == [{(1, 0)}, {(0, 1)}, {(0, 0)}]
    table.wheel(waited_for, "bot_to_the_flag")
    assert notices(club, waited_for) == {(0, 1)}
    table.to_the_flag()
    assert notices(club, waited_for) == {(0, 0)}


def test_a_race_is_listed_once_for_two_cars_and_a_practice_only_on_its_turn(club):
    practice = OnlineRace(club, "Ada", people=["Ada", "Bo"], track="brazil")
    assert notices(club, "Ada") == {(1, 0)}
    practice.client("Ada").patch(practice.url, {"state": "paused"})
    assert notices(club, "Ada") == {(0, 0)}


def test_someone_who_has_left_the_league_is_not_called_to_its_race(table):
    name = table.whose_turn()
    table.live.seats.filter(name=name).update(user=table.club.users[name])
    leagues.set_role(table.club.league, table.club.users[name], Access.VISITOR, actor=None)
    assert table.live.get_absolute_url() not in browser_of(table.club.users[name]).get("/", follow=True).text


def test_a_round_that_is_not_due_says_so_before_anyone_chooses_the_drivers(club):
    page = browser_of(club.users["organiser"]).get("/leagues/club/2026/rounds/2/online/", follow=True).text
    assert ("Round 1 comes first" in page, "Race round 1 online" in page, "Who drives" in page) == (True, True, False)


@pytest.mark.parametrize("clock", ["", "3600"])
def test_a_round_that_is_opened_again_starts_from_the_same_clock_and_people(club, clock):
    organiser, address = browser_of(club.users["organiser"]), "/leagues/club/2026/rounds/1/online/"
    chosen = {"seconds_per_move": clock, f"car_{club['Ada'].pk}": "bot", f"car_{club['Bo'].pk}": club.users["Cy"].pk}
    press(organiser.get(address), "Start the race", chosen)
    LiveRace.objects.update(state="abandoned")
    press(organiser.get(address), "Start the race")
    first, again = (
        (live.seconds_per_move, sorted(live.seats.filter(is_person=True).values_list("name", "user")))
        for live in LiveRace.objects.order_by("pk")
    )
    assert first == again == (int(clock) if clock else None, [("Bo", club.users["Cy"].pk), ("Cy", None)])
