from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from league.models import Access, Round
from league.selectors.results import result_version
from league.services import accidents, calendar, grids, restarts, votes
from rules.championship.terms import Game, OptionalRule, Session
from tests.league.views.reading import SEASON, source, words
from tests.support.club import Club

TV = f"{SEASON}tv/"
NAMES = ["Hal", "Gus", "Flo", "Ed", "Di", "Cy", "Bo", "Ada"]


def set_grid(club, number=1):
    grids.set_grid(club.race(number), {club[name]: slot for slot, name in enumerate(NAMES, 1)}, actor=None)


def poll_of(client, path=TV):
    return TV + unescape(source(client, path).split('id="screen" hx-get="')[1].split('"')[0])


def today(club):
    return timezone.localdate(timezone=club.league.zone)


@pytest.fixture
def tap(club):
    """Sends a draft as the result page's script does."""
    organiser = Client()
    organiser.force_login(club.member(Access.ORGANISER))
    address = reverse("race-draft", args=["club", "2026", 1, 1])
    return lambda typed: organiser.post(address, typed)


def test_the_grid_pits_and_rules_show_as_they_are_entered(client, club):
    club.run(1, "Cy Ada Ed Gus")
    votes.record_show_of_hands(club.season, OptionalRule.HIGH_WING, 8, actor=None)
    assert "Grid" not in words(client, TV)
    grids.record_times(club.race(2), {club["Di"]: 21, club["Bo"]: 19}, actor=None)
    page = words(client, TV)
    assert "Grid 1 Bo Scored 19 2 Di Scored 21 – " in page
    assert "Pits " + " ".join(f"{pit.pit} {pit.team.name}" for pit in club.sheet(2).tables[0].pits) in page
    assert "Optional rules in force High Wing Setting" in page


def test_a_retirement_shows_when_tapped_and_goes_when_taken_back(client, club, tap):
    set_grid(club)
    poll, gus, ada = poll_of(client), club["Gus"].pk, club["Ada"].pk
    assert client.get(poll, headers={"HX-Request": "true"}).status_code == 204
    tap({f"place_{ada}": "1"})
    assert client.get(poll, headers={"HX-Request": "true"}).status_code == 204
    tap({f"status_{gus}": "retired", f"cause_{gus}": "engine", f"reason_{gus}": "Sulked", "status_x": "retired"})
    page = words(client, poll)
    assert "1 Hal 2 Gus Engine Out 3 Flo" in page
    assert "Sulked" not in page
    tap({f"status_{gus}": "finished"})
    assert "Out" not in words(client, TV)


def test_an_accident_is_a_retirement_and_a_restart_has_its_own_grid(client, club):
    set_grid(club)
    accidents.record_accident(club.race(1), club["Hal"], Session.RACE, (1, 9), first_lap=True, actor=None)
    assert "1 Hal Accident Out 2 Gus" in words(client, TV)
    running = [club.finish(name, place) for place, name in enumerate(NAMES[:0:-1], 1)]
    restarts.restart(club.race(1), [*running, club.finish("Hal")], actor=None)
    page = words(client, TV)
    assert "Grid of the restart 1 Ada 2 Bo" in page
    assert "7 Gus – Hal Accident Out" in page


def test_the_podium_follows_the_result_and_its_corrections(client, club):
    set_grid(club)
    race = club.run(1, "Cy Ada Ed Gus")
    page = words(client, TV)
    assert "Cy Blue 1 Ada Red 2 Ed Green 3 1 Cy 10" in page
    assert "Grid" not in page
    club.run(1, "Ada Cy", version=result_version(race))
    assert "Ada Red 1 Cy Blue 2 1 Ada 10" in words(client, TV)


def test_a_finished_table_has_its_podium_while_the_other_races(client, club):
    club.race(1, table=2)
    club.run(1, "Cy Ada Ed", table=2)
    page = words(client, TV)
    assert "Table 1 Grid" in page
    assert "Table 2 Cy Blue 1 Ada Red 2 Ed Green 3" in page


def test_the_days_round_shows_without_its_venue_and_a_second_waits_for_its_grid(client, club):
    for number in (1, 2):
        calendar.update_round(club.round(number), date=today(club), venue="Behind the bakery", actor=None)
    assert "Grid" in words(client, TV)
    assert "bakery" not in source(client, TV)
    club.run(1, "Cy Ada Ed")
    assert "Cy Blue 1" in words(client, TV)
    set_grid(club, 2)
    assert "Grid 1 Hal" in words(client, TV)


def test_a_round_that_was_put_off_or_left_behind_does_not_hold_the_screen(client, club):
    set_grid(club)
    calendar.set_round_state(club.round(1), Round.State.POSTPONED, actor=None)
    assert "Grid" not in words(client, TV)
    set_grid(club, 2)
    for number, days in ((2, 14), (3, 7)):
        calendar.update_round(club.round(number), date=today(club) - timedelta(days), actor=None)
    club.run(3, "Cy")
    assert "Cy Blue 1" in words(client, TV)


def test_the_standings_can_be_kept_on(client, club):
    set_grid(club)
    poll = poll_of(client, f"{TV}?show=standings")
    grids.clear_grid(club.race(1), actor=None)
    set_grid(club)
    assert "Grid" not in words(client, poll)


def test_cockpit_has_a_grid_but_no_pits_or_optional_rules(client, db):
    club = Club(game=Game.COCKPIT_F1, field={"Red": ["Ada", "Bo"]})
    grids.set_grid(club.race(1), {club["Bo"]: 1, club["Ada"]: 4}, actor=None)
    page = words(client, TV)
    assert "Grid 1 Bo 4 Ada" in page
    assert "Pits" not in page
    assert "Optional" not in page
