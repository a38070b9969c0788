import pytest

from league.models import Access
from league.services import roster
from league.services.results import penalise
from races.models import SimulatedRace
from races.simulation.services import simulate_now
from rules.championship.terms import Game
from rules.engine.saved import loads, restore
from rules.games import engine_for
from tests.races.simulation.clubs import racing_club
from tests.support.messages import says

ROUND = "/leagues/club/2026/rounds/1/"
REPLAY = f"{ROUND}tables/1/replay/"


def simulated(**options):
    club = racing_club(**options)
    simulate_now(club.season, 1, seed=1)
    return club


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
def test_the_result_links_to_a_replay_whose_saved_race_gives_that_result(db, client, game):
    club = simulated(game=game)
    assert REPLAY in client.get(ROUND).text
    assert all(words in client.get(REPLAY).text for words in ("Lap chart", "Commentary", "Ada"))
    saved = loads(client.get(f"{REPLAY}race.json").text)
    places = {saved.setup.entrants[car.car].name: car.place for car in restore(saved, engine_for(game)).outcome().cars}
    assert places == dict(club.race(1).results.values_list("driver__name", "place"))


def test_a_replay_uses_todays_names_and_keeps_them_as_text(db, client):
    roster.rename(simulated()["Ada"], "<script>{x}", actor=None)
    page = client.get(REPLAY).text
    assert ("&lt;script&gt;{x}" in page, "<script>{x}" in page, "Ada" in page) == (True, False, False)


def test_a_corrected_result_has_no_replay(db, client):
    simulated().run(1, "Ada Bo")
    assert (client.get(REPLAY).status_code, REPLAY in client.get(ROUND).text) == (404, False)


def test_a_private_leagues_replay_is_for_its_members(db, client):
    club = simulated(is_public=False)
    assert [client.get(url).status_code for url in (REPLAY, f"{REPLAY}race.json")] == [404, 404]
    client.force_login(club.member(Access.PLAYER))
    assert client.get(REPLAY).status_code == 200


def test_a_replay_tells_of_a_later_penalty(db, client):
    club = simulated()
    assert 'id="penalties"' not in client.get(REPLAY).text
    winner = club.race(1).results.get(place=1).driver
    penalise(club.race(1), winner, actor=None, disqualified=True, reason="Loaded die")
    assert "Loaded die" in client.get(REPLAY).text.partition('id="penalties"')[2]


def test_a_race_saved_under_other_rules_says_so(db, client, worded):
    saved = simulated().race(1).simulated.saved
    SimulatedRace.objects.update(saved=saved.replace('"rules_version":', '"rules_version":9'))
    assert client.get(REPLAY).status_code == 200
    assert says(worded, "saved_race.other_rules")


def test_a_damaged_recording_is_refused_in_the_readers_language(db, client):
    simulated()
    SimulatedRace.objects.update(saved='{"format_version": 1}')
    page = client.get(REPLAY, headers={"Accept-Language": "pt-BR"}).text
    assert "Isto não é uma corrida salva: o conteúdo está danificado." in page
    assert "missing required field" not in page
