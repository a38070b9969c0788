from datetime import date, time

import pytest

from league.selectors.seasons import seasons_in_order
from league.services import calendar
from tests.support.forms import error_beside, press

NEW, SET_UP, CALENDAR = (
    "/leagues/club/-/seasons/new/",
    "/leagues/club/2026/set-up/",
    "/leagues/club/2026/set-up/calendar/",
)


def test_closing_crowns_the_champions_and_the_next_season_carries_the_field_and_balances(club, organiser):
    for number in (1, 2, 3):
        club.run(number, "Ada Cy")
    page = press(organiser.get(SET_UP), "Close the season")
    assert all(text in page.text for text in ("Champions", "<b>Ada</b>", ">Red</b>"))
    assert "8 drivers · 4 teams" in press(organiser.get(NEW), "Open the season").text
    club.season = club.league.seasons.get(slug="2027")
    assert club.car("Ada").driver_points == 1


def test_a_new_season_takes_its_game_preset_and_dates_in_one_change(club, organiser):
    before = club.league.changes.count()
    typed = {"name": "Winter Cup", "game": "cockpit-f1", "preset": "short-season", "first": "2027-01-29"}
    press(organiser.get(NEW), "Open the season", typed | {"time": "20:00", "rhythm": "monthly", "carry_field": None})
    season = club.league.seasons.get(slug="winter-cup", entries=None)
    rounds = list(season.rounds.order_by("number").values_list("date", "time"))
    assert (season.rules.best_results, season.rules.accidents, len(rounds)) == (4, False, 6)
    assert rounds[:3] == [(day, time(20)) for day in (date(2027, 1, 29), date(2027, 2, 26), date(2027, 3, 26))]
    assert club.league.changes.count() == before + 1


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("rounds", "17", "at most 16 races"),
        ("name", "2026", "already has a season"),
        ("first", "0027-01-01", "in full"),
    ],
)
def test_a_refused_season_leaves_nothing_and_keeps_what_was_typed(club, organiser, field, typed, message):
    page = press(organiser.get(NEW), "Open the season", {field: typed})
    assert message in error_beside(page, field)
    assert f'value="{typed}"' in page.text
    assert club.league.seasons.count() == 1


def test_a_double_tap_moves_a_season_once(club, organiser):
    club.next_season("2027")
    club.next_season("2028")
    page = organiser.get("/leagues/club/-/seasons/")
    for _ in range(2):
        press(page, "Earlier: 2028")
    assert [season.slug for season in seasons_in_order(club.league)] == ["2026", "2028", "2027"]


def test_a_deleted_season_comes_back_by_undo(club, organiser):
    club.run(1, "Ada Cy")
    history = press(organiser.get(SET_UP), "Delete the season")
    assert not club.league.seasons.exists()
    press(history, "Undo Deleted")
    assert club.points()["Ada"] == 10


def test_saving_the_calendar_keeps_what_another_organiser_changed(club, organiser):
    page = organiser.get(CALENDAR)
    calendar.update_round(club.round(2), actor=None, circuit="Spa", time=time(19))
    press(page, "Save the calendar", {"round-1-circuit": "Monaco", "round-2-date": "2026-05-04"})
    assert club.round(1).circuit == "Monaco"
    assert (club.round(2).circuit, club.round(2).date, club.round(2).time) == ("Spa", date(2026, 5, 4), time(19))


def test_a_bad_date_saves_no_round(club, organiser):
    page = press(organiser.get(CALENDAR), "Save the calendar", {"round-1-circuit": "Monaco", "round-2-date": "4/5/26"})
    assert "2027-03-14" in error_beside(page, "round-2-date")
    assert 'value="Monaco"' in page.text
    assert club.round(1).circuit == ""


def test_dates_are_filled_in_for_the_rounds_still_to_run(club, organiser):
    club.run(1, "Ada")
    press(organiser.get(CALENDAR), "Date the rounds", {"dates-first": "2026-05-04", "dates-weeks": 2})
    assert [club.round(number).date for number in (1, 2, 3)] == [None, date(2026, 5, 4), date(2026, 5, 18)]


def test_a_round_is_added_once_and_a_17th_is_refused_in_the_pages_words(club, organiser):
    other_tab, page = organiser.get(CALENDAR), organiser.get(CALENDAR)
    press(other_tab, "Add the round")
    assert "already on the calendar" in error_beside(press(page, "Add the round"), "number")
    assert f'href="{SET_UP}rules/#id_max_races"' in error_beside(press(page, "Add the round", {"number": 17}), "number")
    assert club.season.rounds.count() == 5


def test_a_cancelled_round_counts_again_when_it_is_put_back(club, organiser):
    club.run(1, "Ada")
    press(organiser.get(f"{CALENDAR}1/"), "Cancel the round")
    assert club.points() == {}
    press(organiser.get(f"{CALENDAR}1/"), "Put it back")
    assert club.points()["Ada"] == 10


def test_a_postponed_round_waits(club, organiser):
    press(organiser.get(f"{CALENDAR}1/"), "Postpone")
    assert club.sheet().number == 2
