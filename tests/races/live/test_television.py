import pytest
from playwright.sync_api import expect

from league.models import League
from races.models import LiveRace
from tests.races.live.conftest import OnlineRace, online_club
from tests.support.browser import assert_accessible

ON_AIR = "/leagues/club/2026/online/tv/"


def on_air(client):
    return [each["live"] for each in client.get(ON_AIR).context["races"]]


def test_the_television_shows_a_round_while_it_is_open_and_no_practice(club, client):
    OnlineRace(club, "Ada", people=["Ada"], track="Brazil")
    assert on_air(client) == []
    table = OnlineRace(club, round=1)
    assert on_air(client) == [table.live]
    assert client.get(ON_AIR, {"showing": table.live.pk}).status_code == 204
    table.client("organiser").patch(table.url, {"state": "paused"})
    assert on_air(client) == [table.live]
    table.client("organiser").patch(table.url, {"state": "abandoned"})
    assert on_air(client) == []
    assert client.get(ON_AIR, {"showing": table.live.pk}).status_code == 200


def test_a_television_that_keeps_to_the_standings_asks_for_no_race(club, client):
    assert ON_AIR in client.get("/leagues/club/2026/tv/").text
    assert ON_AIR not in client.get("/leagues/club/2026/tv/?show=standings").text


def test_a_paused_race_stays_on_the_television_and_is_resumed_with_one_tap(open_page):
    club = online_club()
    table = OnlineRace(club, round=1)
    table.client("organiser").patch(table.url, {"state": "paused"})
    television, driver = open_page(), open_page(phone=True, user=club.users["Ada"])
    television.goto("/leagues/club/2026/tv/")
    expect(television.locator(".broadcast .paused")).to_have_text("The race is paused.")
    assert_accessible(television)
    organiser = open_page(phone=True, user=club.users["organiser"])
    for page, buttons in ((driver, []), (organiser, ["Resume"])):
        page.goto(table.live.get_absolute_url())
        expect(page.locator("#question-title")).to_have_text("The race is paused.")
        expect(page.locator("#answers button")).to_have_text(buttons)
    organiser.locator("#answers button").click()
    expect(television.locator(".broadcast h2")).to_contain_text("Waiting for")
    expect(television.locator(".broadcast .paused")).to_be_empty()
    assert LiveRace.objects.get().state == "running"


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR", "pt-BR"])
def test_the_televisions_header_keeps_to_one_line(open_page, locale):
    club = online_club()
    League.objects.update(name="The Thursday Evening Kitchen Table Grand Prix Club")
    club.run(1, "Ada Bo Cy Di")
    OnlineRace(club, round=2)
    page = open_page(locale=locale)
    page.set_viewport_size({"width": 1280, "height": 720})
    for query, header in (("", "#on-air header"), ("?show=standings", "#screen header")):
        page.goto(f"/leagues/club/2026/tv/{query}")
        title, last = (page.locator(f"{header} {each}").bounding_box() for each in ("h1", "[data-full-screen]"))
        assert title["x"] + title["width"] <= last["x"] <= 1280 - last["width"]
        assert last["y"] < title["y"] + title["height"]
