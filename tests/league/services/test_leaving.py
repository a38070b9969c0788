import pytest

from league.models import Driver
from league.selectors.answers import round_answers
from league.selectors.votes import electorate, tallies
from league.services import entries, leaving, undo, votes
from rules.championship.terms import OptionalRule, Role
from tests.support.messages import refused


def leave(club, name, after, replacement=""):
    leaving.leave(club.season.entries.get(driver=club[name]), after, actor=None, replacement=replacement)


def red_cars(club, number):
    cars = club.sheet(number).tables[0].starters
    return {car.driver.name for car in cars if car.team == club["Red"]}


def test_the_points_stay_and_the_replacement_takes_the_seat(club):
    club.run(1, "Ada Bo Cy")
    points = club.points()
    leave(club, "Ada", 1, "Zed")
    assert club.points() == points
    assert red_cars(club, 1) == {"Ada", "Bo"}
    assert red_cars(club, 2) == {"Zed", "Bo"}
    assert club["Ada"] not in [car.driver for car in club.sheet(2).everyone]
    assert club["Ada"] not in round_answers(club.round(2)).silent + electorate(club.season)
    assert club["Zed"].player.name == "Zed"
    with refused("ban.left"):
        club.run(2, "Ada Bo")
    club.next_season("2027")
    assert red_cars(club, 1) == {"Zed", "Bo"}
    assert not club.season.entries.filter(driver=club["Ada"]).exists()


def test_one_undo_takes_it_all_back(club):
    club.run(1, "Ada Bo Cy")
    votes.cast_vote(club.season, OptionalRule.HIGH_WING, club["Ada"], True, actor=None)
    leave(club, "Ada", 1, "Zed")
    assert tallies(club.season)[OptionalRule.HIGH_WING].ayes == 0
    undo.undo(club.last_change, actor=None)
    assert red_cars(club, 2) == {"Ada", "Bo"}
    assert tallies(club.season)[OptionalRule.HIGH_WING].ayes == 1
    assert not Driver.objects.filter(name="Zed").exists()


def test_a_leaving_announced_ahead_waits_for_its_round(club):
    votes.cast_vote(club.season, OptionalRule.HIGH_WING, club["Ada"], True, actor=None)
    leave(club, "Ada", 1, "Zed")
    assert (red_cars(club, 1), red_cars(club, 2)) == ({"Ada", "Bo"}, {"Zed", "Bo"})
    assert club["Zed"] not in round_answers(club.round(1)).silent
    assert tallies(club.season)[OptionalRule.HIGH_WING].ayes == 1
    club.run(1, "Ada Bo")
    assert tallies(club.season)[OptionalRule.HIGH_WING].ayes == 0


def test_a_replacement_named_ahead_may_race_and_so_votes_like_any_alternate(club):
    leave(club, "Ada", 2, "Zed")
    assert [car.driver.name for car in club.sheet(1).reserves] == ["Zed"]
    assert {club["Ada"], club["Zed"]} <= set(electorate(club.season))
    club.run(1, "Zed Bo")
    assert club.points()["Zed"] == 10


def test_a_season_already_opened_follows(club):
    club.run(1, "Ada Bo")
    entry = club["Ada"].entries.get()
    club.next_season("2027")
    leaving.leave(entry, 1, actor=None, replacement="Zed")
    assert red_cars(club, 1) == {"Zed", "Bo"}


def test_an_alternate_moves_up_and_the_leaver_comes_back_as_one(club):
    entries.enter(club.season, club["Cy"], club["Blue"], actor=None, role=Role.ALTERNATE)
    leave(club, "Ada", 0, "cy")
    assert red_cars(club, 1) == {"Cy", "Bo"}
    leaving.come_back(club["Ada"].entries.get(), actor=None)
    assert [car.driver.name for car in club.sheet(1).reserves] == ["Ada"]


@pytest.mark.parametrize(
    ("after", "replacement", "refusal"),
    [
        (1, "", "leaving.raced_later"),
        (9, "", "season.no_such_round"),
        (2, "Cy", "leaving.has_a_seat"),
        (2, "Ada", "leaving.already"),
        (2, "Di", "leaving.raced_as_guest"),
    ],
)
def test_a_refusal_writes_nothing(club, after, replacement, refusal):
    entries.enter(club.season, club["Di"], None, actor=None, role=Role.GUEST)
    club.run(2, "Ada Di")
    with refused(refusal):
        leave(club, "Ada", after, replacement)
    assert club["Ada"].entries.get().leaves_after is None
