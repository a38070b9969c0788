import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from league.models import Access
from league.services import roster
from races.models import Job
from races.title import display, selectors
from tests.races.title.conftest import API, TITLE
from tests.support.browser import assert_accessible
from tests.support.club import Club

ROUTES = [TITLE, f"{TITLE}summary/", f"{TITLE}what-if/", f"{API}title-race/", f"{API}forecast/"]


def command(*args):
    out = StringIO()
    call_command("forecast", "--league", "club", "--season", "2026", *args, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.0001, "<1%"), (0.01, "1%"), (0.504, "50%"), (0.99, "99%"), (0.9999, ">99%"), (1, "100%")],
)
def test_rounding_never_makes_a_certainty(chance, shown):
    assert display.percent(chance) == shown


def test_nor_does_the_charts_rounding(club, forecast):
    for number in range(1, 17):
        club.round(number)
    for number in range(1, 9):
        club.run(number, "Ada Cy Bo Di Ed Flo Gus Hal")
    forecast()
    found = selectors.current_chances(club.season)
    assert found.drivers[-1].chance == 0.0001
    assert display.charts(found)[0].lines[-1].figures[-1] == "0.1%"


@pytest.mark.parametrize("address", [TITLE, f"{TITLE}summary/"])
def test_a_visitor_is_not_left_with_the_page_from_before_the_forecast(close_fight, client, run_jobs, address):
    waiting = client.get(address).text
    assert "Ada can clinch the title in round 3." in waiting
    assert "<progress" not in waiting
    assert client.get(f"{address}?waiting").status_code == 204
    run_jobs()
    assert "<progress" in client.get(address).text
    assert "?waiting" not in client.get(f"{address}?waiting").text


def test_the_standings_only_point_to_the_summary(close_fight, client):
    assert "title/summary/" in client.get("/leagues/club/2026/").text
    assert "title/summary/" not in client.get("/leagues/club/2026/?after=1").text
    assert not Job.objects.exists()


@pytest.mark.parametrize("address", ROUTES)
def test_a_private_leagues_title_race_is_for_its_members(db, client, address):
    club = Club(is_public=False)
    assert client.get(address).status_code == 404
    client.force_login(club.member(Access.PLAYER))
    assert client.get(address).status_code == 200


@pytest.mark.parametrize("address", ROUTES[:3])
def test_a_name_stays_text(close_fight, forecast, client, address):
    roster.rename(close_fight["Ada"], "<i>Ada</i>", actor=None)
    forecast()
    text = client.get(address).text
    assert "&lt;i&gt;Ada" in text
    assert "<i>Ada" not in text


def test_the_api_gives_the_arithmetic_at_once_and_the_chances_when_they_are_made(close_fight, client, run_jobs):
    close_fight.run(3, "Cy Ada")
    race = client.get(f"{API}title-race/").json()
    assert race["rounds_left"] == [4]
    assert [(each["driver"], each["most_points"], each["eliminated"]) for each in race["drivers"][:3]] == [
        ("Ada", 36, False),
        ("Cy", 32, False),
        ("Bo", 18, True),
    ]
    waiting = client.get(f"{API}forecast/").json()
    assert (waiting["state"], [each["title_chance"] for each in waiting["drivers"][:3]]) == ("pending", [None, None, 0])
    run_jobs()
    made = client.get(f"{API}forecast/").json()
    assert (made["state"], made["after_rounds"]) == ("current", [0, 1, 2, 3])
    assert made["drivers"][0]["title_chance"] == json.loads(command("--format", "json"))["drivers"][0]["title_chance"]


def test_the_command_needs_no_worker_and_follows_its_seed(close_fight):
    assert command("--seed", "7") == command("--seed", "7")
    assert command("--seed", "7", "--format", "json") != command("--seed", "8", "--format", "json")
    assert "Ada can clinch the title in round 3." in command()
    assert not Job.objects.exists()


def test_the_commands_json_marks_the_champion(close_fight):
    close_fight.run(3, "Ada")
    drivers = json.loads(command("--format", "json"))["drivers"]
    assert [(d["driver"], d["title_chance"], d["clinched"], d["eliminated"]) for d in drivers[:2]] == [
        ("Ada", 1, True, False),
        ("Cy", 0, False, True),
    ]


def test_past_the_limit_there_is_arithmetic_but_no_chances(close_fight, client, monkeypatch):
    monkeypatch.setattr("rules.forecast.field.MAX_FIELD", 7)
    assert "seasons of at most" in client.get(TITLE).text
    assert client.get(f"{API}forecast/").json()["state"] == "too_large"
    with pytest.raises(CommandError, match="at most"):
        command()
    assert not Job.objects.exists()


def test_a_player_sees_the_chances_arrive_and_taps_out_a_result(phone, close_fight, run_jobs):
    phone.goto("/leagues/club/2026/")
    phone.get_by_role("link", name="All the chances").click()
    expect(phone.get_by_text("The chances are being worked out")).to_be_visible()
    run_jobs()
    expect(phone.get_by_role("heading", name="Drivers’ chances by round")).to_be_visible(timeout=15_000)
    assert_accessible(phone)

    phone.get_by_role("link", name="What if…").click()
    phone.wait_for_load_state()
    for name in ("Gus", "Ada", "Hal", "Gus"):
        phone.get_by_role("button", name=name).click()
    expect(phone.get_by_role("button", name="Hal")).to_contain_text("2")
    expect(phone.get_by_text("Ada has clinched the title.")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("button", name="Ada")).to_have_attribute("aria-pressed", "true")
    assert_accessible(phone)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    assert close_fight.points()["Ada"] == 20
