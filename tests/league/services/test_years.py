"""What a year is, and the order of seasons."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from league.selectors.conflicts import conflicts
from league.selectors.seasons import seasons_in_order
from league.selectors.title import season_outlook
from league.services import accidents, calendar, entries, seasons, spends
from rules.championship.terms import Game, PointKind, Session

YESTERDAY = timezone.localdate() - timedelta(1)


def open_next(club, slug, game):
    club.season = seasons.next_season(club.league, slug, actor=None, game=game)


def win_three(club, order):
    for number in (1, 2, 3):
        club.run(number, order)


def order(club):
    return [each.slug for each in seasons_in_order(club.league)]


def test_a_cockpit_season_gives_no_points_wins_or_pit_order(club):
    club.run(1, "Ed Gus Ada Cy")
    open_next(club, "winter", Game.COCKPIT_F1)
    win_three(club, "Cy Ada")
    open_next(club, "2027", Game.FORMULE_DE)
    table = club.sheet(1).tables[0]
    assert club.car("Cy", 1).driver_points == 0
    assert not any(each.team_points for each in table.teams)
    assert [pit.team.name for pit in table.pits] == ["Green", "Gold", "Red", "Blue"]


def test_cockpit_seasons_take_no_place_in_the_window(club):
    win_three(club, "Ada")
    for slug in ("spring", "summer", "autumn"):
        open_next(club, slug, Game.COCKPIT_F3)
    for slug, in_hand in (("2027", 1), ("2028", 1), ("2029", 0)):
        open_next(club, slug, Game.FORMULE_DE)
        assert club.car("Ada", 1).driver_points == in_hand


def test_a_cockpit_race_serves_no_injury(club):
    accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (1, 20), actor=None)
    club.run(1, "Cy", retired="Ada")
    open_next(club, "winter", Game.COCKPIT_F1)
    club.run(1, "Ada Cy")
    open_next(club, "2027", Game.FORMULE_DE)
    assert not club.car("Ada", 1).may_start
    assert not conflicts(club.league)


def test_an_unfunded_spend_is_still_listed_while_a_cockpit_season_is_the_latest(club):
    win_three(club, "Ada")
    spends.spend_point(club.race(4), club["Ada"], PointKind.DRIVER, actor=None)
    calendar.set_round_state(club.round(3), "cancelled", actor=None)
    open_next(club, "winter", Game.COCKPIT_F1)
    assert len(conflicts(club.league)) == 1


def test_the_forecasts_last_season_is_of_the_same_game(club):
    first = club.season
    open_next(club, "winter", Game.COCKPIT_F1)
    assert season_outlook(club.season).last_season is None
    open_next(club, "2027", Game.FORMULE_DE)
    assert season_outlook(club.season).last_season.id == first.pk


def test_the_next_season_has_the_rules_and_field_of_its_own_game_with_successors_named_since(club):
    club.set(points="9,6", driver_point_cost=20)
    accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (1, 1), actor=None)
    open_next(club, "winter", Game.COCKPIT_F1)
    club.set(points="5,3")
    entries.withdraw(club.season, club["Hal"], actor=None)
    entries.name_successor(club.season, club["Ada"], "Ada Jr", actor=None)
    open_next(club, "2027", Game.FORMULE_DE)
    field = set(club.season.entries.values_list("driver__name", flat=True))
    assert (club.season.rules.points, club.season.rules.driver_point_cost) == ((9, 6), 20)
    assert field & {"Ada", "Ada Jr", "Hal"} == {"Ada Jr", "Hal"}


@pytest.mark.parametrize("dated", [None, YESTERDAY + timedelta(30)])
@pytest.mark.parametrize("first_race", [YESTERDAY, date(2001, 1, 1)])
def test_the_next_season_stays_after_its_predecessor_whatever_its_dates(club, dated, first_race):
    calendar.update_round(club.round(1), date=dated, actor=None)
    win_three(club, "Ada")
    seasons.close_season(club.season, actor=None)
    club.next_season("2027")
    calendar.update_round(club.round(1), date=first_race, actor=None)
    assert order(club) == ["2026", "2027"]
    assert club.car("Ada", 1).driver_points == 1


def test_other_seasons_go_by_their_first_race_and_else_by_their_creation(club):
    club.next_season("next")
    calendar.update_round(club.round(1), date=date(2020, 5, 1), actor=None)
    for slug, first_race in (("undated", None), ("later", date(2021, 5, 1)), ("earlier", date(2019, 5, 1))):
        club.season = seasons.create_season(club.league, slug, actor=None)
        calendar.update_round(club.round(1), date=first_race, actor=None)
    assert order(club) == ["earlier", "2026", "next", "later", "undated"]


def test_the_organisers_order_stands_and_the_next_season_follows_it(club):
    first = club.season
    club.next_season("2025")
    seasons.reorder_seasons(club.league, [club.season, first], actor=None)
    club.next_season("2027")
    calendar.update_round(club.round(1), date=date(2001, 1, 1), actor=None)
    assert order(club) == ["2025", "2026", "2027"]
