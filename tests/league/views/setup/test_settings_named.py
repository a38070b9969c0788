"""A page calls a setting by its label and links to it. The API and the commands give its key."""

import re

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from league.models import Access
from league.services import calendar
from rules.championship.settings import SETTINGS
from tests.league.api.conftest import SEASON as API
from tests.league.api.conftest import client_of
from tests.support.forms import error_beside, press

SET_UP = "/leagues/club/2026/set-up/"
KEY = re.compile("|".join(key for key in SETTINGS if "_" in key))


def link_to(key):
    return f'<a href="{SET_UP}rules/#id_{key}">“{SETTINGS[key].label}”</a>'


def keys_shown(page):
    return KEY.findall(re.sub(r"<[^>]*>", "", page.text))


def test_a_forms_error_links_the_setting_and_keeps_a_name_as_text(club, organiser):
    page = press(organiser.get(f"{SET_UP}field/"), "Enter the driver", {"driver": "<b>max", "team": "Red"})
    assert link_to("cars_per_team") in error_beside(page, "team")
    assert "&lt;b&gt;max" in error_beside(page, "team")
    assert not keys_shown(page)


def test_each_bad_line_of_a_list_has_its_own_error(club, organiser):
    page = press(organiser.get(f"{SET_UP}field/"), "Check the list", {"text": "Red: Ivy\nBlue: Jo"})
    assert [link_to("cars_per_team") in line for line in error_beside(page, "text").split("<li>")[1:]] == [True, True]


def test_a_flash_message_links_the_setting(club, organiser):
    calendar.set_round_state(club.round(1), "cancelled", actor=None)
    club.set(max_races=3)
    assert link_to("max_races") in press(organiser.get(f"{SET_UP}calendar/1/"), "Put it back").text


def test_a_season_that_was_refused_is_not_linked_to(club, organiser):
    page = press(organiser.get("/leagues/club/-/seasons/new/"), "Open the season", {"rounds": 17})
    assert "“Most races”" in error_beside(page, "rounds")
    assert "href" not in error_beside(page, "rounds")


def test_the_history_shows_no_key(club, organiser):
    club.set(table_size=4, team_best_results=3, stand_in_points="stand_in", stand_in_team="own")
    for path in ("/leagues/club/-/history/", f"/leagues/club/-/history/{club.last_change.revision}/"):
        page = organiser.get(path)
        assert "Most cars at a table" in page.text
        assert not keys_shown(page)


def test_the_api_and_a_command_give_the_key(club):
    answer = client_of(club, Access.ORGANISER).post(f"{API}rounds/", {"number": 17}, format="json")
    assert "max_races" in answer.json()["error"]["message"]
    with pytest.raises(CommandError, match="max_races"):
        call_command("new_season", league="club", season="2027", rounds=17)


@pytest.mark.parametrize("key", ["table_size", "tie_breaks"])
def test_the_link_opens_the_settings_group(open_page, club, key):
    page = open_page(phone=True, user=club.member(Access.ORGANISER))
    page.goto(f"{SET_UP}rules/#id_{key}")
    expect(page.locator(f"[name^={key}]").first).to_be_focused()
    expect(page.locator(f"[name^={key}]").first).to_be_in_viewport()
