import datetime

import pytest

from league.models import Driver, Round
from league.names import name_key
from league.selectors.accidents import without_successor
from league.selectors.seasons import seasons_in_order
from league.selectors.tables import tables
from league.selectors.votes import electorate
from league.services import accidents, adjustments, calendar, entries, merging, results, roster, seasons, votes
from rules.championship.terms import OptionalRule, Role, Session
from tests.support.club import Club
from tests.support.messages import refused


@pytest.mark.parametrize("typed", ["ZOÉ O'WEISS", " zoe\u0301  o’weiß ", "Zoé\u00a0O'Weiß\u200b", "Ｚoé O'Weiß"])
def test_names_match_whatever_their_case_spacing_or_form(typed):
    assert name_key(typed) == name_key("Zoé O'Weiß") != name_key("Zoe O'Weiß")


def test_a_name_or_an_alias_is_taken_once(club):
    roster.add_alias(club["Ada"], "ada77", actor=None)
    for name in (" ADA", "Ada77"):
        with refused("name.taken_by_driver"):
            roster.add_driver(club.league, name, actor=None)
    assert roster.find(Driver, club.league, "ADA77").name == "Ada"


def test_renaming_a_season_erases_nothing(club):
    club.run(1, "Ada")
    adjustments.adjust(club.season, -3, "Late", driver=club["Ada"], actor=None)
    seasons.rename_season(club.season, "Winter", actor=None)
    assert club.points()["Ada"] == 7


def test_a_transfer_is_from_now_on_and_a_correction_covers_the_season(db):
    club = Club(field={"Red": ["Ada"], "Blue": ["Cy"]})
    club.run(1, "Ada")
    entries.transfer(club.season, club["Ada"], club["Blue"], actor=None)
    club.run(2, "Zed Ada")
    assert club.points() == {"Ada": 16, "Zed": 10, "Red": 10, "Blue": 6}
    entries.transfer(club.season, club["Ada"], club["Blue"], whole_season=True, actor=None)
    assert club.points() == {"Ada": 16, "Zed": 10, "Blue": 16}


def test_a_team_has_two_regulars_and_any_number_of_alternates(club):
    zed = roster.add_driver(club.league, "Zed", actor=None)
    with refused("entry.team_full", team="Red"):
        entries.enter(club.season, zed, club["Red"], actor=None)
    entries.enter(club.season, zed, club["Red"], role=Role.ALTERNATE, actor=None)
    assert [each.driver.name for each in club.sheet().reserves] == ["Zed"]


def test_a_successor_has_a_new_name_and_the_old_seat(club):
    club.run(1, "Cy", "Ada")
    accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (1, 1), actor=None)
    with refused("name.taken_by_driver"):
        entries.name_successor(club.season, club["Ada"], "ada", actor=None)
    entries.name_successor(club.season, club["Ada"], "Zed", actor=None)
    red = [each.driver.name for each in club.sheet(2).tables[0].drivers if each.team == club["Red"]]
    assert (red, club.car("Zed", 1).may_start) == (["Bo", "Zed"], False)


def test_an_accident_in_a_cancelled_round_ends_no_career(club):
    accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (1, 1), actor=None)
    assert club["Ada"] not in electorate(club.season)
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    assert club["Ada"] in electorate(club.season)
    with refused("successor.career_not_over"):
        entries.name_successor(club.season, club["Ada"], "Zed", actor=None)


def test_a_merge_adds_up_two_spellings_but_never_two_rivals(club):
    club.run(1, "Ada Bo")
    club.run(2, "Adda")
    with refused("merge.drivers_met", round=1):
        merging.merge(club["Bo"], club["Ada"], actor=None)
    merging.merge(club["Adda"], club["Ada"], actor=None)
    assert (club.points()["Ada"], club["Adda"].name, len(tables(club.season).drivers)) == (20, "Ada", 8)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_races": 3}, "round.beyond_season"),
        ({"cars_per_team": 1}, "season.round_at_fault"),
        ({"multipliers": "17:2"}, "season.multiplier_beyond_end"),
    ],
)
def test_a_rule_that_the_record_would_break_is_refused(club, settings, message):
    club.run(1, "Ada Bo")
    with refused(message):
        club.set(**settings)


def test_seasons_follow_their_first_race_then_creation_then_the_organiser(db):
    club = Club(field={}, rounds=0)

    def add(slug, year=None):
        season = seasons.create_season(club.league, slug, actor=None)
        calendar.add_round(season, date=year and datetime.date(year, 3, 1), actor=None)

    def order():
        return [season.slug for season in seasons_in_order(club.league)]

    for slug, year in (("future", 2999), ("undated", None), ("1994", 1994), ("1992", 1992)):
        add(slug, year)
    assert order() == ["1992", "1994", "2026", "future", "undated"]
    seasons.reorder_seasons(club.league, seasons_in_order(club.league)[::-1], actor=None)
    add("newest")
    assert order() == ["undated", "future", "2026", "1994", "1992", "newest"]


def test_a_successor_is_asked_for_only_while_the_accident_counts(club):
    accidents.record_accident(club.run(1, "Bo", "Ada"), club["Ada"], Session.RACE, (1, 1), actor=None)
    assert list(without_successor(club.season)) == [club["Ada"]]
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    assert not without_successor(club.season)
    calendar.set_round_state(club.round(1), Round.State.SCHEDULED, actor=None)
    club.set(accidents="no")
    assert not without_successor(club.season)


def test_removing_a_round_leaves_the_rounds_before_it_as_they_were(club):
    club.run(1, "Ada")
    club.run(2, "Ada")
    third = club.run(3, "Ada")
    adjustments.adjust(club.season, -3, "Late", driver=club["Ada"], actor=None)
    votes.record_show_of_hands(club.season, OptionalRule.HIGH_WING, 8, actor=None)
    results.clear_result(third, actor=None)
    calendar.remove_round(third.round, actor=None)
    assert (club.points(after=1)["Ada"], club.points()["Ada"]) == (10, 17)
    assert [club.sheet(number).rules_in_force for number in (2, 4)] == [[], [OptionalRule.HIGH_WING]]


def test_a_guests_adjustment_earns_no_driver_point(club):
    entries.enter(club.season, club["Ada"], None, role=Role.GUEST, actor=None)
    adjustments.adjust(club.season, 30, "Best helmet", driver=club["Ada"], from_the_start=True, actor=None)
    assert (club.points(), club.car("Ada").driver_points) == ({}, 0)
