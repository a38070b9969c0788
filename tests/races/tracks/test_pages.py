import pytest

from league.models import Access, Circuit
from league.services import calendar
from league.services.undo import undo
from races.simulation.services import simulate_now
from races.tracks.selectors import track_for
from races.tracks.services import add_track, set_overrides, update_track
from rules.championship.terms import Game
from rules.engine.saved import loads
from rules.games import engine_for
from tests.races.simulation.clubs import BOARD, CIRCUIT, racing_club
from tests.rules.cockpit.rig import OVAL
from tests.support.messages import says

SEASON = "/leagues/club/2026/"


@pytest.fixture
def club(db):
    return racing_club(game=Game.COCKPIT_F1)


@pytest.fixture
def organiser(club, client):
    client.force_login(club.member(Access.ORGANISER))
    return client


@pytest.mark.slow
@pytest.mark.parametrize(("game", "count"), [(Game.FORMULE_DE, 16), (Game.COCKPIT_F3, 3)])
def test_anyone_sees_the_bundled_tracks(db, client, game, count):
    racing_club(game=game)
    page = client.get(f"{SEASON}tracks/")
    assert page.text.count("track-card") == count
    for track, _ in page.context["tracks"]:
        assert client.get(f"{SEASON}tracks/{track.slug}/").status_code == 200
    assert client.get(f"{SEASON}tracks/atlantis/").status_code == 404


def test_an_organiser_previews_a_board_saves_it_and_races_on_it(club, organiser):
    typed = {"name": "Kitchen Table", "track": OVAL.replace("\n", "\r\n")}
    assert "map-hex" in organiser.post(f"{SEASON}tracks/new/", typed | {"preview": 1}).text
    assert not Circuit.objects.exists()
    assert "Kitchen Table" in organiser.post(f"{SEASON}tracks/new/", typed, follow=True).text
    calendar.update_round(club.round(1), circuit="kitchen table", actor=None)
    simulate_now(club.season, 1)
    assert loads(club.race(1).simulated.saved).setup.track == OVAL


@pytest.mark.parametrize(
    ("typed", "field"), [({"name": "X", "track": OVAL.replace("q", ".")}, "track"), ({"track": OVAL}, "name")]
)
def test_a_refusal_stands_beside_its_field_and_keeps_what_was_typed(organiser, typed, field):
    response = organiser.post(f"{SEASON}tracks/new/", typed)
    assert (response.status_code, list(response.context["form"].errors)) == (422, [field])
    assert typed["track"] in response.text


def test_an_impossible_circuit_is_refused_naming_the_corner(db, client):
    client.force_login(racing_club().member(Access.ORGANISER))
    text = engine_for(Game.FORMULE_DE).tracks()[CIRCUIT].replace("2 stops, 7-12 spaces", "3 stops, 1-1 spaces")
    response = client.post(f"{SEASON}tracks/new/", {"name": "X", "track": text})
    assert "orner 1" in response.context["form"].errors["track"][0]


def test_a_leagues_own_track_takes_the_place_of_a_bundled_one_of_its_name(club):
    add_track(club.season, BOARD, OVAL, actor=None)
    assert track_for(club.round(1)).text == OVAL


def test_rounds_follow_a_renamed_track_and_its_replays_outlive_it(club, organiser):
    circuit = add_track(club.season, BOARD, OVAL, actor=None)
    simulate_now(club.season, 1)
    update_track(circuit, "Oval", OVAL.replace("o", "."), actor=None)
    assert club.round(2).circuit == "Oval"
    organiser.post(f"{SEASON}tracks/own-{circuit.pk}/remove/")
    assert not Circuit.objects.exists()
    assert "map-oil" in organiser.get(club.race(1).simulated.get_absolute_url()).text


def test_another_leagues_track_is_out_of_reach(organiser):
    theirs = add_track(racing_club("other", Game.COCKPIT_F1).season, "Oval", OVAL, actor=None)
    for action in ("edit", "remove"):
        assert organiser.post(f"{SEASON}tracks/own-{theirs.pk}/{action}/").status_code == 404


@pytest.mark.parametrize("path", ["tracks/new/", "tracks/own-1/edit/", "tracks/own-1/remove/", "figures/"])
def test_a_player_may_change_nothing(club, client, path):
    client.force_login(club.member(Access.PLAYER))
    assert client.post(SEASON + path).status_code == 403


@pytest.mark.parametrize("game", Game)
def test_saving_the_figures_unchanged_changes_nothing(db, client, game):
    club = racing_club(game=game)
    client.force_login(club.member(Access.ORGANISER))
    form, last = client.get(f"{SEASON}figures/").context["form"], club.last_change
    assert client.post(f"{SEASON}figures/", {field.name: field.value() for field in form}).status_code == 302
    assert club.last_change == last


def test_an_override_goes_into_the_history_and_onto_the_public_rules_page(club, organiser):
    organiser.post(f"{SEASON}figures/", {"weather.sun": " 9 "})
    assert says(club.last_change.summary, "figures.set", value="9")
    organiser.logout()
    page = organiser.get(f"{SEASON}rules/").text
    assert (page.count("This season’s own"), '"badge warn">assumed' in page) == (1, True)
    undo(club.last_change, actor=None)
    assert "This season’s own" not in organiser.get(f"{SEASON}rules/").text


def test_an_impossible_table_is_refused_and_the_old_one_kept(club, organiser):
    set_overrides(club.season, {"race.laps": "3"}, actor=None)
    response = organiser.post(f"{SEASON}figures/", {"spoiler.abandon": "9"})
    club.season.refresh_from_db()
    assert (list(response.context["form"].errors), club.season.overrides) == (["spoiler.abandon"], {"race.laps": "3"})
