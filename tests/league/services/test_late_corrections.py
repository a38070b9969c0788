"""A fact that comes late reaches what was entered before it."""

import pytest

from league.models import Access, Result, Seat, Spend
from league.services import accidents, entries, line_ups, merging, results, roster, seasons, spends
from league.services.openings import set_openings
from rules.championship.facts import Opening
from rules.championship.terms import PointKind, Session
from tests.support.messages import refused
from tests.support.night import fund, hand_to


def red_cars(club):
    return sorted(car.driver.name for car in club.sheet(1).tables[0].starters if car.team == club["Red"])


@pytest.mark.parametrize("rolled_in_time", [True, False])
def test_a_successor_named_after_the_next_season_opened_races_in_it(club, rolled_in_time):
    old, race = club.season, club.run(1, "Cy", "Ada")
    if not rolled_in_time:
        club.next_season("2027")
    crash = accidents.record_accident(race, club["Ada"], Session.RACE, (1, 1), actor=None)
    if rolled_in_time:
        club.next_season("2027")
    entries.name_successor(old, club["Ada"], "Zed", actor=None)
    assert red_cars(club) == ["Bo", "Zed"]
    accidents.remove_accident(crash, actor=None)
    assert red_cars(club) == ["Ada", "Bo"]


def test_a_driver_whose_career_turns_out_not_to_be_over_races_in_a_season_opened_meanwhile(club):
    crash = accidents.record_accident(club.run(1, "Cy", "Ada"), club["Ada"], Session.RACE, (1, 1), actor=None)
    club.next_season("2027")
    assert red_cars(club) == ["Bo"]
    accidents.remove_accident(crash, actor=None)
    assert red_cars(club) == ["Ada", "Bo"]


def give_team_point(club):
    fund(club, "Red", 3)
    spends.spend_point(club.race(1), club["Ada"], PointKind.TEAM, actor=None)


def test_a_team_point_goes_back_when_its_driver_is_transferred_before_the_race(club):
    give_team_point(club)
    entries.transfer(club.season, club["Ada"], roster.add_team(club.league, "Pink", actor=None), actor=None)
    assert not Spend.objects.exists()


def test_a_team_point_comes_from_the_team_that_the_result_names(club):
    give_team_point(club)
    results.record_result(club.race(1), [club.finish("Ada", 1, team=club["Blue"])], actor=None)
    assert Spend.objects.get().team == club["Blue"]


def test_a_race_that_a_closed_season_never_ran_takes_no_roll_and_no_point(club):
    fund(club, "Cy", 60)
    club.run(1, "Cy", "Ada")
    seasons.close_season(club.season, actor=None)
    with refused("race.season_closed"):
        accidents.record_accident(club.race(2), club["Ada"], Session.RACE, (1, 1), actor=None)
    with refused("race.season_closed"):
        spends.spend_point(club.race(2), club["Cy"], PointKind.DRIVER, actor=None)
    assert accidents.record_accident(club.race(1), club["Ada"], Session.RACE, (9, None), actor=None).pk


def test_the_drivers_of_two_members_are_not_merged(club):
    for name in ("Ada", "Bo"):
        hand_to(club, club.member(Access.PLAYER, name.lower()), name)
    with refused("merge.two_logins"):
        merging.merge(club["Bo"], club["Ada"], actor=None)


def test_a_stand_in_who_turns_out_to_be_the_absentee_drove_their_own_car(club):
    twin = roster.add_driver(club.league, "Adda", actor=None)
    line_ups.stand_in(club.round(1), club["Ada"], twin, actor=None)
    car = club.finish("Adda", 1, team=club["Red"], stands_in_for=club["Ada"])
    results.record_result(club.race(1), [car], actor=None)
    merging.merge(twin, club["Ada"], actor=None)
    assert not any(model.objects.exclude(stands_in_for=None).exists() for model in (Seat, Result))
    assert club.points() == {"Ada": 10, "Red": 10}


def test_a_slip_of_a_digit_opens_no_account(club):
    with refused("opening.too_many_points"):
        set_openings(club.season, {club["Ada"]: Opening(last_year=650)}, actor=None)
