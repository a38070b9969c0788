import datetime

from league.models import Race, Round
from league.services import accidents, calendar, leagues, results, seasons, spends, votes
from rules.championship.terms import Cause, Game, OptionalRule, PointKind, Session
from tests.league.views.eventful import eventful_club
from tests.league.views.reading import SEASON, rows, source, words
from tests.support.club import Club


def injure(club, name, number):
    race = club.race(number)
    results.record_result(race, [club.finish("Ada", 1), club.finish(name, cause=Cause.BODYWORK)], actor=None)
    accidents.record_accident(race, club[name], Session.RACE, (1, 9), actor=None)


def test_the_calendar_has_winners_the_next_race_and_what_is_off(client, club):
    calendar.update_round(club.round(1), circuit="Monza", date=datetime.date(2026, 3, 1), actor=None)
    club.run(1, "Cy Ada")
    calendar.set_round_state(club.round(2), Round.State.CANCELLED, actor=None)
    page = words(client, f"{SEASON}calendar/")
    assert "Monza Sun, 1 Mar 2026 Won by Cy" in page
    assert "Round 2 Cancelled" in page
    assert "Round 3 Next" in page


def test_a_result_shows_penalties_retirements_accidents_and_spends(client, db):
    eventful_club()
    assert rows(client, f"{SEASON}rounds/1/")[0] == ["1", "Ada Red", "Pole", "10"]
    assert rows(client, f"{SEASON}rounds/1/")[-1][:2] == ["DNF", "Hal Gold Retired after 1 lap: Bodywork"]
    assert "Hal Died In the race. Rolled 1, then 1." in words(client, f"{SEASON}rounds/1/")
    second = words(client, f"{SEASON}rounds/2/")
    assert "4 Ed Green 3rd on the track. Dropped 1 place. Cut the chicane" in second
    assert "Ada spent a Driver Point" in second


def test_each_table_has_its_own_result_and_a_simulated_one_is_marked(client, club):
    club.set(table_size=4)
    club.run(1, "Ada Cy")
    assert "Simulated" not in words(client, f"{SEASON}rounds/1/")
    club.run(1, "Ed Gus", table=2, source=Race.Source.SIMULATED)
    first, second = words(client, f"{SEASON}rounds/1/").split("Table 2")
    assert "Simulated" in second
    assert "Simulated" not in first
    assert rows(client, f"{SEASON}rounds/1/", 1)[0] == ["1", "Ed Green", "", "10"]


def test_the_sheet_has_pits_points_in_hand_and_who_may_not_start(client, club):
    club.set(driver_point_cost=10, team_point_cost=1)
    injure(club, "Cy", 1)
    drivers = {row[1]: row[2] for row in rows(client, f"{SEASON}sheet/")}
    assert drivers["Ada Red"] == "1"
    assert "Cy Blue May not start. Injured in round 1: misses this race." in drivers
    assert rows(client, f"{SEASON}rounds/2/sheet/", 1)[0] == ["1", "Red 1st on 10 points", "1"]


def test_pits_that_wait_for_a_die_have_no_number(client, club):
    assert rows(client, f"{SEASON}rounds/1/sheet/", 1)[0] == ["?", "Blue To be rolled", "0"]


def test_the_sheet_lists_rules_in_force_and_conflicts(client, club):
    votes.record_show_of_hands(club.season, OptionalRule.HIGH_WING, 5, actor=None)
    spends.note_spend(club.run(1, "Ada"), club["Ada"], None, actor=None)
    page = words(client, f"{SEASON}sheet/")
    assert "Optional rules in force High Wing Setting" in page
    assert "Conflict. Ada spent a Driver Point in round 1 without having one." in page


def test_the_sheet_lists_the_cars_in_grid_order(client, club):
    results.record_result(club.race(1), [club.finish("Ada", 1, grid=2), club.finish("Gus", 2, grid=1)], actor=None)
    assert [row[:2] for row in rows(client, f"{SEASON}rounds/1/sheet/")] == [["1", "Gus Gold"], ["2", "Ada Red"]]


def test_each_car_has_a_wear_sheet_and_a_team_point_makes_it_21(client, club):
    club.set(team_point_cost=1)
    club.run(1, "Ada")
    spends.spend_point(club.race(2), club["Bo"], PointKind.TEAM, actor=None)
    page = words(client, f"{SEASON}sheet/")
    assert page.count("Suspension") == 8
    assert "Bo 21 points" in page
    assert "Ada 20 points" in page


def test_a_wear_sheet_has_room_for_what_is_fitted_and_for_laps_and_stops(client, club):
    room = "Wing Normal High Engine Normal RSJ407C Pit stops 1 2 Repairs 1 2 "
    room += "Lap 1 H S R Lap 2 H S R Lap 3 H S R Laps 1 2 3"
    assert words(client, f"{SEASON}sheet/").count(room) == 8
    assert source(client, f"{SEASON}sheet/").count('"not-voted-in">Wing') == 8
    votes.record_show_of_hands(club.season, OptionalRule.HIGH_WING, 8, actor=None)
    page = source(client, f"{SEASON}sheet/")
    assert (page.count('"not-voted-in">Wing'), page.count('"not-voted-in">Engine')) == (0, 8)


def test_a_cockpit_sheet_has_control_panels_and_no_formule_de_extras(client, db):
    Club(game=Game.COCKPIT_F1, field={"Red": ["Ada", "Bo"]})
    page = words(client, f"{SEASON}sheet/")
    assert page.count("Spoiler −1 −1 ×") == 2
    assert page.count("Fitted Slick Wet Pit stops 1") == 2
    for extra in ("Pit 1", "Wing", "Driver Point", "Team Point", "Optional rules", "Fuel"):
        assert extra not in page


def test_a_season_without_a_calendar_has_a_next_sheet_but_no_17th(client, db):
    Club(rounds=0).run(1, "Ada")
    assert "Round 2" in words(client, f"{SEASON}rounds/2/sheet/")
    for number in (0, 17, 10**30):
        assert client.get(f"{SEASON}rounds/{number}/sheet/").status_code == 404


def test_a_finished_season_has_balances_but_no_next_race(client, club):
    club.run(1, "Ada")
    seasons.close_season(club.season, actor=None)
    page = words(client, f"{SEASON}sheet/")
    assert "At the season’s end" in page
    assert "Driver Points" in page
    assert "Wear sheets" not in page


def test_the_rules_are_the_seasons_own_and_rulings_are_marked(client, club):
    club.set(points="9,6,4")
    page = words(client, f"{SEASON}rules/")
    assert "Places pay 9-6-4, to the driver and to the team. Only" in page
    assert "those behind move up. Our ruling" in page
    assert "High Wing Setting Not in force" in page


def test_a_chicago_race_on_the_15th_is_at_two_on_the_16th_in_the_feed(client, club):
    leagues.update_league(club.league, name="Club", is_public=True, time_zone="America/Chicago", actor=None)
    calendar.update_round(club.round(1), date=datetime.date(2026, 1, 15), time=datetime.time(20), actor=None)
    assert "Thu, 15 Jan 2026, 20:00" in words(client, f"{SEASON}calendar/")
    assert "DTSTART:20260116T020000Z" in source(client, f"{SEASON}calendar.ics")


def test_a_date_at_the_end_of_time_does_not_break_the_feed(client, club):
    leagues.update_league(club.league, name="Club", is_public=True, time_zone="America/Chicago", actor=None)
    club.season.rounds.update(date=datetime.date.max, time=datetime.time(20))
    assert "VEVENT" not in source(client, f"{SEASON}calendar.ics")


def test_the_feed_has_whole_days_and_cancellations_but_no_undated_round(client, club):
    calendar.update_round(club.round(1), date=datetime.date(2026, 1, 15), actor=None)
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    feed = source(client, f"{SEASON}calendar.ics")
    assert feed.count("BEGIN:VEVENT") == 1
    assert "DTSTART;VALUE=DATE:20260115" in feed
    assert "STATUS:CANCELLED" in feed
