import pytest

from league.models import Access, Season
from league.services import calendar, entries, line_ups, roster
from rules.championship.terms import Game, Role
from tests.support.club import Club
from tests.support.messages import says
from tests.support.night import Tab, each, fund, order

EXTRAS = {"pit_order": "race-pits", "team_points": "race-team-points", "driver_points": "race-driver-points"}


def boxes(club, was, now):
    """The line-up form as a browser sends it."""
    before = {f"initial-driver_{club[name].pk}": "True" for name in was.split()}
    return before | each(club, "driver", **dict.fromkeys(now.split(), "on"))


def starters(club):
    return sorted(car.driver.name for car in club.sheet(1).table(1).drivers)


def test_the_line_up_keeps_what_a_player_said_meanwhile(club, official):
    tab = Tab(official, club.round(1), "line-up")
    line_ups.set_attendance(club.round(1), {club["Bo"]: False}, actor=None)
    tab.post("line-up", **boxes(club, "Ada Bo Cy Di", "Bo Cy Di"))
    assert starters(club) == ["Cy", "Di"]


def test_a_third_car_is_refused_beside_its_driver(club, official, worded):
    ivy = roster.add_driver(club.league, "Ivy", actor=None)
    entries.enter(club.season, ivy, club["Red"], actor=None, role=Role.ALTERNATE)
    tab = Tab(official, club.round(1), "line-up").post("line-up", **boxes(club, "Ada Bo Cy Di", "Ada Bo Cy Ivy"))
    assert tab.error(f"driver_{ivy.pk}")
    assert says(worded, "line_up.no_car_left", team="Red")
    assert starters(club) == ["Ada", "Bo", "Cy", "Di"]


def test_a_stand_in_scores_for_self_and_team_and_a_guest_scores_nothing(club, official):
    tab = Tab(official, club.round(1), "line-up")
    tab.post("stand-in", **{"stand_in-absentee": club["Ada"].pk, "stand_in-name": "Ivy"})
    tab.post("guest", **{"guest-name": "Joy"})
    Tab(official, club.race(1), "race-result").post("save", **order(club, "Ivy Joy Bo", "Cy Di"))
    assert club.points() == {"Ivy": 10, "Bo": 4, "Red": 14}


def test_a_reused_name_is_refused_and_a_refused_stand_in_leaves_no_driver_behind(club, official, worded):
    tab = Tab(official, club.round(1), "line-up")
    assert tab.post("guest", **{"guest-name": "ADA"}).error("guest-name")
    assert says(worded, "name.taken_by_driver")
    assert tab.value("guest-name") == "ADA"
    line_ups.stand_in(club.round(1), club["Ada"], club["Cy"], actor=None)
    tab.post("stand-in", **{"stand_in-absentee": club["Ada"].pk, "stand_in-name": "Ivy"})
    assert tab.error("stand_in-absentee")
    assert says(worded, "line_up.car_lent", driver="Cy")
    assert club["Ivy"] is None


def test_pit_dice_are_checked_and_a_double_tap_is_not_a_re_roll(club, official, worded):
    tab = Tab(official, club.race(1), "race-pits")
    assert tab.post("dice", **each(club, "roll", Blue=4, Red=21)).error(f"roll_{club['Red'].pk}")
    assert says(worded, "die.out_of_range")
    assert tab.value(f"roll_{club['Blue'].pk}") == "4"
    assert tab.tap_twice("dice", **each(club, "roll", Blue=4, Red=4)).status == 409
    assert club.race(1).rolls.count() == 2
    assert "Rolled 4 then 9" in tab.post("dice", **each(club, "roll", Blue=2, Red=9))
    assert club.sheet(1).table(1).pits[0].team == club["Red"]


def test_the_server_rolls_for_pits_and_the_rolls_can_be_taken_back(club, official):
    tab = Tab(official, club.race(1), "race-pits").post("roll")
    assert all(pit.settled for pit in club.sheet(1).table(1).pits)
    tab.post("clear")
    assert not club.race(1).rolls.exists()


def test_two_recorders_lose_none_of_each_others_scores(club, official, rival):
    ours, theirs = (Tab(user, club.race(1), "race-grid") for user in (official, rival))
    theirs.post("times", **each(club, "time", Ada=24, Bo=23))
    scores = each(club, "time", Ada="", Bo="", Cy=22, Di=21)
    assert ours.post("times", **scores).status == 409
    ours.post("times", **scores)
    assert [club.car(name, 1).grid for name in ("Di", "Cy", "Bo", "Ada")] == [1, 2, 3, 4]


def test_a_grid_that_needs_no_input_reaches_the_result(club, official):
    club.set(grid="standings_reversed", pole_points=1)
    club.run(1, "Ada Bo Cy Di")
    assert "Time trials" not in Tab(official, club.race(2), "race-grid")
    Tab(official, club.race(2), "race-result").post("save", **order(club, "Ada Bo Cy Di"))
    assert club.points()["Di"] == 3 + 3 + 1


def test_a_team_point_makes_21_construction_points_once(club, official, worded):
    fund(club, "Red", 9)
    tab = Tab(official, club.race(1), "race-team-points")
    assert "Red · 21 construction points" in tab.post("spend", driver=club["Ada"].pk, number=1)
    tab.post("spend", driver=club["Ada"].pk, number=2)
    assert says(worded, "spend.car_limit")
    assert "Red · 21 construction" not in tab.post("take-back", driver=club["Ada"].pk, number=1)


def test_a_double_tap_spends_one_driver_point_and_a_third_is_refused(club, official, worded):
    fund(club, "Ada", 120)
    tab = Tab(official, club.race(1), "race-driver-points")
    assert tab.tap_twice("spend", driver=club["Ada"].pk, number=1).status == 409
    tab.post("spend", driver=club["Ada"].pk, number=2)
    tab.post("spend", driver=club["Ada"].pk, number=3)
    assert says(worded, "spend.driver_limit")
    assert club["Ada"].spends.count() == 2


@pytest.mark.parametrize(("setting", "route"), EXTRAS.items())
def test_an_extra_that_is_switched_off_vanishes(club, official, setting, route):
    step = Tab(official, club.race(1), route)
    assert step.url in Tab(official, club.round(1), "race-night")
    club.set(**{setting: "no"})
    assert step.url not in Tab(official, club.round(1), "race-night")
    assert step.reload().status == 404


def test_without_accidents_nothing_asks_for_a_roll(club, official):
    club.set(accidents="no")
    assert "ccident" not in Tab(official, club.race(1), "race-grid")
    assert "ccident" not in Tab(official, club.race(1), "race-result")
    assert Tab(official, club.race(1), "race-accident", "race", club["Ada"].pk).status == 404


def test_cockpit_takes_the_recorders_counts_and_has_no_formule_de_extras(db):
    club = Club(field={"Red": ["Ada", "Bo"]}, game=Game.COCKPIT_F1)
    user, ada, bo = club.member(Access.ORGANISER), club["Ada"].pk, club["Bo"].pk
    counts = {f"moves_{ada}_0": 28, f"moves_{bo}_0": 30, f"moves_{bo}_1": 27}
    tab = Tab(user, club.race(1), "race-grid").post("times", **counts, **{f"brakes_{ada}_0": 4})
    assert "at most 3 times" in tab.error(f"brakes_{ada}_0")
    assert "27 moves" in tab.post("times", **counts)
    assert club.car("Bo", 1).grid == 1
    result = Tab(user, club.race(1), "race-result")
    assert "Spoiler" in result
    assert not [word for word in ("Pits", "Driver Point", "Team Point", "ccident", "Bodywork") if word in result]


def test_a_crowd_is_seated_once_before_any_result(club, official, worded):
    club.set(table_size=2)
    assert "Seat them first" in Tab(official, club.race(1), "race-result")
    before = club.league.changes.count()
    Tab(official, club.round(1), "seating").tap_twice("draw")
    assert says(worded, "page.overtaken")
    assert (club.round(1).races.count(), club.league.changes.count()) == (2, before + 1)


def test_race_night_leads_to_the_next_round_or_says_there_is_none(club, official, client):
    client.force_login(official)
    club.run(1, "Ada Bo")
    assert client.get("/leagues/club/2026/night/").url == "/leagues/club/2026/rounds/2/night/"
    club.next_season("2027")
    assert b"no round on its calendar" in client.get("/leagues/club/2027/night/", follow=True).content


def test_a_cancelled_round_shows_its_pages_and_takes_nothing(club, official, worded):
    calendar.set_round_state(club.round(1), "cancelled", actor=None)
    assert "This round is cancelled" in Tab(official, club.round(1), "race-night")
    assert Tab(official, club.race(1), "race-result").post("save", **order(club, "Ada Bo Cy Di")).status == 422
    Tab(official, club.race(1), "race-grid").post("roll")
    assert says(worded, "race.round_cancelled", round=1)


def test_the_time_trials_say_what_voids_a_lap_by_the_seasons_own_figures(club, official):
    tab = Tab(official, club.race(1), "race-grid")
    assert "2 or more stops short, is an accident" in tab
    assert "voids the lap" not in tab
    club.set(accidents="no")
    Season.objects.update(overrides={"fatal_stops_short": "3"})
    assert "Being 3 stops short voids the lap" in tab.reload()
