"""Brazil is Brésil and Brasil too: on a calendar, on a page and in a file."""

import pytest
from django.utils import translation

from league.models import Access
from league.services import calendar
from league.services.planning import lay_out_calendar
from league.track_names import spellings
from races.simulation.services import simulate_now
from races.tracks.selectors import bundled_tracks, find_track, rounds_due_on, track_choices, track_for, tracks_of
from races.tracks.services import add_track
from tests.support.club import Club, speak


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en-gb", "Brazil, Copper Flats, San Marino, Monaco, Barcelona, Montreal, France"),
        ("fr", "Brésil, Copper Flats, Saint-Marin, Monaco, Barcelone, Montréal, France"),
        ("pt-br", "Brasil, Copper Flats, San Marino, Mônaco, Barcelona, Montreal, França"),
    ],
)
def test_a_new_calendar_is_in_the_leagues_language_whoever_lays_it_out(db, language, names):
    club = Club(rounds=0)
    speak(club.league, language)
    with translation.override("fr"):
        lay_out_calendar(club.season, 7, actor=None)
    rounds = club.season.rounds.order_by("number")
    assert ", ".join(each.title for each in rounds) == names
    assert [track_for(each) for each in rounds] == bundled_tracks(club.season)[:7]


@pytest.mark.parametrize("name", ["Brazil", "Brésil", "BRESIL", "brasil"])
def test_a_bundled_circuit_is_found_in_any_language(club, name):
    assert find_track(club.season, name).name == "Brazil"


def test_any_other_name_has_one_spelling():
    assert [spellings(name) for name in ("Brasília", "Spa", "")] == [("Brasília",), ("Spa",), ("",)]


def test_a_leagues_own_circuit_takes_the_place_of_a_bundled_one_and_keeps_its_name(club):
    own = add_track(club.season, "Brazil", bundled_tracks(club.season)[1].text, actor=None)
    calendar.update_round(club.round(1), circuit="Brésil", actor=None)
    assert track_for(club.round(1)).circuit == own
    assert rounds_due_on(own) == [club.round(1)]
    with translation.override("fr"):
        choices = track_choices(tracks_of(club.season))
    assert choices[:3] == [("Brazil", "Brazil"), ("Copper Flats", "Copper Flats"), ("San Marino", "Saint-Marin")]


def test_the_very_name_comes_before_a_translation(club):
    own = add_track(club.season, "Brésil", bundled_tracks(club.season)[1].text, actor=None)
    calendar.update_round(club.round(1), circuit="Brazil", actor=None)
    assert track_for(club.round(1)).circuit is None
    assert rounds_due_on(own) == []


@pytest.mark.slow
def test_pages_name_a_circuit_in_the_readers_language_and_the_api_in_english(club, client):
    client.force_login(club.member(Access.ORGANISER))

    def read(address):
        return client.get(address, headers={"Accept-Language": "fr"})

    assert "<h2>Saint-Marin</h2>" in read("/leagues/club/2026/tracks/").text
    assert "<h1>Brésil</h1>" in read("/leagues/club/2026/tracks/brazil/").text
    assert '<option value="Brazil">Brésil</option>' in read("/leagues/club/2026/simulate/").text
    assert '<option value="San Marino">Saint-Marin</option>' in read("/leagues/club/2026/online/practice/").text
    assert read("/api/v1/leagues/club/seasons/2026/tracks/").json()["results"][0]["name"] == "Brazil"


@pytest.mark.slow
@pytest.mark.parametrize(("circuit", "raced_on"), [("Brasil", ""), ("Chez Ada", "Brésil")])
def test_only_another_circuit_is_a_substitute(club, client, circuit, raced_on):
    speak(club.league, "fr")
    calendar.update_round(club.round(1), circuit=circuit, actor=None)
    simulate_now(club.season, 1, seed=1)
    assert club.round(1).raced_on == raced_on
    replay = client.get(club.race(1).simulated.get_absolute_url(), headers={"Accept-Language": "pt-br"})
    assert "<h1>Brasil</h1>" in replay.text
