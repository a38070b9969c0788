"""The end of a season: when its calendar is complete, and what the pages say as it runs out."""

from datetime import date

import pytest
from icalendar import Calendar

from league.models import Access, Driver, Round
from league.selectors.title import season_outlook
from league.services import calendar, planning, roster, seasons
from league.services.changes import change
from races.imports.services import import_now
from rules.championship.terms import Game
from tests.league.api.conftest import SEASON as API
from tests.league.api.conftest import client_of
from tests.support.accounts import browser_of
from tests.support.club import Club
from tests.support.forms import press
from tests.support.messages import says

SEASON = "/leagues/club/2026/"
CALENDAR = f"{SEASON}set-up/calendar/"


@pytest.fixture
def bare(db):
    return Club(rounds=0)


def left(club):
    club.season.refresh_from_db()
    return [each.number for each in season_outlook(club.season).left]


def test_rounds_added_one_at_a_time_crown_nobody_until_the_organiser_says_that_is_all(bare, worded):
    organiser = browser_of(bare.member(Access.ORGANISER))
    press(organiser.get(CALENDAR), "Add the round")
    bare.run(1, "Ada Cy")
    organiser.get(f"{SEASON}title/summary/")
    assert says(worded, "title.cannot_clinch", round=2)
    assert len(left(bare)) == 15

    page = press(organiser.get(CALENDAR), "The calendar is complete")
    organiser.get(f"{SEASON}title/summary/")
    assert says(worded, "title.won", champion="Ada")
    press(page, "More rounds may follow")
    assert len(left(bare)) == 15


def test_the_api_completes_a_calendar(bare):
    api = client_of(bare, Access.ORGANISER)
    assert api.patch(API, {"calendar_complete": True}, format="json").status_code == 400
    api.post(f"{API}rounds/", {}, format="json")
    assert api.get(f"{API}title-race/").json()["open_ended"]
    assert api.patch(API, {"calendar_complete": True}, format="json").json()["calendar_complete"]
    assert api.get(f"{API}title-race/").json()["rounds_left"] == [1]


def test_a_calendar_laid_out_as_a_whole_is_complete_and_stays_so_with_one_more_round(bare):
    planning.lay_out_calendar(bare.season, 3, actor=None)
    calendar.add_round(bare.season, actor=None)
    assert left(bare) == [1, 2, 3, 4]


def test_a_result_from_beyond_its_end_opens_a_calendar_again(club):
    import_now("club", "2026", b"round,driver,place\n5,Ada,1\n")
    assert len(left(club)) == 15


def test_a_full_or_a_closed_season_needs_no_word(bare):
    bare.set(max_races=2)
    bare.run(1, "Ada")
    bare.round(2)
    assert left(bare) == [2]
    seasons.close_season(bare.season, actor=None)
    assert left(bare) == []


def test_a_middle_round_removed_from_a_full_calendar_makes_room(bare):
    planning.lay_out_calendar(bare.season, actor=None)
    organiser = browser_of(bare.member(Access.ORGANISER))
    press(organiser.get(f"{CALENDAR}3/"), "Cancel the round")
    press(organiser.get(CALENDAR), "Add the round")
    press(organiser.get(f"{CALENDAR}8/"), "Remove")
    press(organiser.get(f"{CALENDAR}3/"), "Put it back")
    assert left(bare) == [*range(1, 8), *range(9, 18)]
    press(organiser.get(f"{CALENDAR}9/"), "Remove")
    press(organiser.get(CALENDAR), "Add the round", {"number": 18})
    assert press(organiser.get(CALENDAR), "Add the round", {"number": 8}).status_code == 422
    assert len(left(bare)) == 16


def test_a_season_closed_early_drops_its_unrun_rounds_from_the_feed_until_it_is_reopened(club, client):
    def events():
        return len(Calendar.from_ical(client.get(f"{SEASON}calendar.ics").content).walk("vevent"))

    planning.spread_dates(club.season, date(2026, 5, 4), planning.Rhythm.WEEKLY, None, actor=None)
    club.run(1, "Ada")
    seasons.close_season(club.season, actor=None)
    assert events() == 1
    assert client.get(f"{SEASON}calendar/").text.count("Not run") == 3
    seasons.reopen_season(club.season, actor=None)
    assert events() == 4


def test_the_next_season_is_offered_only_until_it_exists(club, organiser):
    club.run(1, "Ada")
    seasons.close_season(club.season, actor=None)
    seasons.next_season(club.league, "winter", game=Game.COCKPIT_F1, actor=None)
    assert "Open the next season" in organiser.get(f"{SEASON}set-up/").text
    seasons.next_season(club.league, "2027", game=Game.FORMULE_DE, actor=None)
    page = organiser.get(f"{SEASON}set-up/").text
    assert "Open the next season" not in page
    assert "/leagues/club/2027/set-up/" in page


def test_a_shared_title_is_called_so(club, client):
    club.run(1, "Ada Cy")
    club.run(2, "Cy Ada")
    seasons.close_season(club.season, actor=None)
    for path in (
        SEASON,
        f"{SEASON}title/",
        f"{SEASON}tv/",
        "/leagues/club/",
        f"/leagues/club/-/drivers/{club['Ada'].pk}/",
    ):
        page = client.get(path).text
        assert "Joint champion" in page, path
        assert ">Champion" not in page, path


def test_a_round_with_a_table_still_racing_is_neither_won_nor_next(club, client):
    calendar.update_round(club.round(1), circuit="Brazil", actor=None)
    club.race(1, table=2)
    club.run(1, "Ada Cy")
    page = client.get(SEASON).text
    assert all(text in page for text in ("During round 1, Brazil", "Won table 1", "Table 2 to finish"))
    assert "Won Brazil" not in page
    for path in (SEASON, f"{SEASON}tv/", f"{SEASON}calendar/", "/leagues/club/"):
        assert "Next" not in client.get(path).text.partition("<main")[2], path


def test_a_postponed_last_round_is_still_announced(club, client):
    for number in (1, 2, 3):
        club.run(number, "Ada")
    calendar.set_round_state(club.round(4), Round.State.POSTPONED, actor=None)
    for path in (SEASON, f"{SEASON}tv/", "/leagues/club/"):
        assert "Postponed" in client.get(path).text, path


@pytest.mark.parametrize(
    ("points", "said"), [("10,9,8", "preview.drivers_title"), ("10,5,4", "preview.same_champions")]
)
def test_a_preview_on_a_closed_season_says_what_becomes_of_its_champions(club, organiser, worded, points, said):
    club.run(1, "Ada Cy")
    club.run(2, "Ada Cy")
    club.run(3, "Ed Cy")
    press(organiser.get(f"{SEASON}set-up/rules/"), "Preview", {"points": points})
    assert not says(worded, said)
    seasons.close_season(club.season, actor=None)
    press(organiser.get(f"{SEASON}set-up/rules/"), "Preview", {"points": points})
    assert says(worded, said)


def test_a_drivers_page_gives_the_running_seasons_points_and_names_it(club, client):
    def statement():
        (found,) = client.get(f"/leagues/club/-/drivers/{club['Ada'].pk}/").context["statements"]
        return found.season.slug, found.account.balance

    for number in (1, 2, 3):
        club.run(number, "Ada")
    club.next_season("2027")
    club.next_season("2028")
    running = club.season
    club.run(1, "Cy")
    club.next_season("2029")
    seasons.next_season(club.league, "winter", game=Game.COCKPIT_F1, actor=None)
    assert statement() == ("2028", 1)
    assert client.get(f"/api/v1/leagues/club/drivers/{club['Ada'].pk}/career/").json()["account_season"] == "2028"
    seasons.close_season(running, actor=None)
    assert statement() == ("2029", 0)


def test_a_player_with_two_drivers_has_their_latest_results_in_order(club, client):
    player = roster.add_player(club.league, "Ann", actor=None)
    with change(club.league, None, club.last_change.summary) as log:
        for driver in Driver.objects.filter(name__in=["Ada", "Cy"]):
            log.update(driver, player=player)
    calendar.set_round_state(club.round(1), Round.State.POSTPONED, actor=None)
    for number in (2, 3, 1):
        club.run(number, "Ada Cy")
    recent = client.get(f"/leagues/club/-/players/{player.pk}/").context["recent"]
    assert [each.round.number for each in recent] == [1, 1, 3, 3, 2, 2]
