"""A change to a track leaves the rounds that were raced as they were."""

import pytest

from league.models import Access
from league.services import calendar, results, seasons
from league.services.undo import undo
from races.simulation.services import simulate_now
from races.tracks.services import add_track, update_track
from rules.championship.terms import Game
from tests.league.api.conftest import client_of
from tests.races.simulation.clubs import BOARD, racing_club
from tests.rules.cockpit.rig import OVAL
from tests.support.accounts import browser_of
from tests.support.forms import press
from tests.support.messages import says

SEASON = "/leagues/club/2026/"


@pytest.fixture
def club(db):
    return racing_club(game=Game.COCKPIT_F1)


def flashed(page):
    return [each.level_tag for each in page.context["messages"]]


def circuits(season):
    return list(season.rounds.order_by("number").values_list("circuit", flat=True))


def test_only_rounds_still_to_run_in_an_open_season_follow_a_new_name(club):
    closed = club.season
    club.run(1, "Ada")
    seasons.close_season(closed, actor=None)
    club.next_season("2027")
    for number in (1, 2):
        calendar.update_round(club.round(number), circuit=BOARD, actor=None)
    club.run(1, "Ada")
    update_track(add_track(club.season, BOARD, OVAL, actor=None), "Oval", OVAL, actor=None)
    assert (circuits(closed), circuits(club.season)) == ([BOARD] * 4, [BOARD, "Oval"])


@pytest.mark.parametrize(("name", "warning"), [(BOARD, "track.bundled_returns"), ("Oval", "track.in_use")])
def test_removing_a_track_in_use_warns_before_and_after(club, worded, name, warning):
    circuit, organiser = add_track(club.season, name, OVAL, actor=None), browser_of(club.member(Access.ORGANISER))
    calendar.update_round(club.round(2), circuit=name, actor=None)
    club.run(1, "Ada")
    page = organiser.get(f"{SEASON}tracks/own-{circuit.pk}/")
    assert says(worded, warning)
    assert says(worded, "track.round_of", round=2)
    assert not says(worded, "track.round_of", round=1)
    assert flashed(press(page, "Remove")) == ["warning", "success"]


def test_the_api_warns_of_a_track_in_use_as_it_removes_it(club, worded):
    api, tracks = client_of(club, Access.ORGANISER), "/api/v1/leagues/club/seasons/2026/tracks/"
    in_use, unused = (add_track(club.season, name, OVAL, actor=None) for name in ("Oval", "Spare"))
    calendar.update_round(club.round(2), circuit="Oval", actor=None)
    assert api.delete(f"{tracks}{unused.pk}/").status_code == 204
    assert api.delete(f"{tracks}{in_use.pk}/").json()["warning"]
    assert says(worded, "track.in_use")
    assert not club.league.circuits.exists()


def test_removing_an_unused_track_gives_no_warning(club):
    circuit, organiser = add_track(club.season, "Oval", OVAL, actor=None), browser_of(club.member(Access.ORGANISER))
    assert flashed(press(organiser.get(f"{SEASON}tracks/own-{circuit.pk}/"), "Remove")) == ["success"]


@pytest.mark.parametrize("take_back", ["undo", "clear"])
def test_a_round_simulated_on_a_substitute_is_published_under_its_name_while_the_result_stands(club, client, take_back):
    calendar.update_round(club.round(1), circuit="Atlantis", actor=None)
    simulate_now(club.season, 1)
    assert f"Won {BOARD}" in client.get(SEASON).text
    for path in (f"{SEASON}calendar/", f"{SEASON}rounds/1/"):
        assert f"Raced on {BOARD}, in place of Atlantis" in client.get(path).text
    assert client.get("/api/v1/leagues/club/seasons/2026/rounds/1/").json()["raced_on"] == BOARD
    if take_back == "undo":
        undo(club.last_change, actor=None)
    else:
        results.clear_result(club.race(1), actor=None)
    assert (club.round(1).title, club.round(1).raced_on) == ("Atlantis", "")


def test_a_correction_keeps_the_substitute_but_a_result_typed_afresh_does_not(club):
    calendar.update_round(club.round(1), circuit="Atlantis", actor=None)
    simulate_now(club.season, 1)
    club.run(1, "Bo Ada")
    assert club.round(1).raced_on == BOARD
    results.clear_result(club.race(1), actor=None)
    club.run(1, "Ada Bo")
    assert not club.round(1).raced_on


def test_a_round_simulated_where_it_was_planned_has_no_substitute(club):
    simulate_now(club.season, 1)
    assert not club.round(1).raced_on
