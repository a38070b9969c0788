from tests.races.live.conftest import OnlineRace

ON_AIR = "/leagues/club/2026/online/tv/"


def on_air(client):
    return [each["live"] for each in client.get(ON_AIR).context["races"]]


def test_the_television_shows_a_round_while_it_runs_and_no_practice(club, client):
    OnlineRace(club, "Ada", people=["Ada"], track="Brazil")
    assert on_air(client) == []
    table = OnlineRace(club, round=1)
    assert on_air(client) == [table.live]
    assert client.get(ON_AIR, {"showing": table.live.pk}).status_code == 204
    table.client("organiser").patch(table.url, {"state": "paused"})
    assert on_air(client) == []
    assert client.get(ON_AIR, {"showing": table.live.pk}).status_code == 200


def test_a_television_that_keeps_to_the_standings_asks_for_no_race(club, client):
    assert ON_AIR in client.get("/leagues/club/2026/tv/").text
    assert ON_AIR not in client.get("/leagues/club/2026/tv/?show=standings").text
