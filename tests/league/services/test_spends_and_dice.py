from random import Random

from league.errors import ConflictError
from league.models import Access, Roll
from league.services import accidents, dice, entries, spends, votes
from league.services.undo import undo
from rules.championship.facts import Opening
from rules.championship.terms import OptionalRule, PointKind, Session
from tests.support.messages import refused


def give(club, name, amount):
    entries.set_opening(club.season, club[name], Opening(last_year=amount), actor=None)


def spend(club, number, name, kind=PointKind.DRIVER, **options):
    spends.spend_point(club.race(number), club[name], kind, actor=None, **options)


def test_a_third_driver_point_is_refused(club):
    give(club, "Ada", 120)
    spend(club, 1, "Ada")
    spend(club, 1, "Ada")
    with refused("spend.driver_limit"):
        spend(club, 1, "Ada")
    assert [(club.car("Ada", n).driver_points, club.car("Ada", n).driver_points_spent) for n in (1, 2)] == [
        (4, 2),
        (2, 0),
    ]


def test_a_point_spent_in_a_later_race_is_not_there_for_an_earlier_one(club):
    give(club, "Ada", 30)
    spend(club, 2, "Ada")
    entry = club.last_change
    with refused("spend.unfunded"):
        spend(club, 1, "Ada")
    assert club.last_change == entry


def test_a_team_gives_one_point_to_each_car(club):
    give(club, "Red", 9)
    spend(club, 1, "Ada", PointKind.TEAM)
    spend(club, 1, "Bo", PointKind.TEAM)
    with refused("spend.car_limit"):
        spend(club, 1, "Bo", PointKind.TEAM)
    assert {each.team.name: each.team_points for each in club.sheet(2).tables[0].teams}["Red"] == 1


def test_an_extra_that_is_off_cannot_be_spent(club):
    give(club, "Ada", 30)
    club.set(driver_points="off")
    with refused("spend.driver_points_off"):
        spend(club, 1, "Ada")
    assert club.car("Ada").driver_points == 0


def test_reading_a_sheet_never_rolls_and_a_roll_is_kept(club):
    pits = club.sheet().tables[0].pits
    assert [(pit.team.name, pit.must_roll) for pit in pits] == [(n, True) for n in ("Blue", "Gold", "Green", "Red")]
    assert not Roll.objects.exists()

    dice.roll_pits(club.race(1), actor=None, dice=Random(1))
    rolled = club.sheet().tables[0].pits
    dice.roll_pits(club.race(1), actor=None, dice=Random(2))
    assert all(pit.settled for pit in rolled)
    assert club.sheet().tables[0].pits == rolled


def test_a_die_of_21_takes_none_of_the_rolls(club):
    with refused("die.out_of_range"):
        dice.type_pit_rolls(club.race(1), {club["Red"]: 4, club["Blue"]: 21}, actor=None)
    assert not Roll.objects.exists()


def test_round_one_follows_last_seasons_table(club):
    club.run(1, "Gus Ed Cy Ada")
    club.next_season("2027")
    assert [pit.team.name for pit in club.sheet(1).tables[0].pits] == ["Gold", "Green", "Blue", "Red"]


def test_an_accident_roll_keeps_who_and_when_and_its_replacement_shows(club):
    organiser = club.member(Access.ORGANISER)
    crash = (club.race(1), club["Ada"], Session.RACE)
    made = accidents.record_accident(*crash, actor=organiser, dice=Random(31))
    assert (made.first_roll, made.second_roll, made.typed, made.rolled_by) == (1, 3, False, "club-organiser")
    with refused("accident.already_rolled", ConflictError):
        accidents.record_accident(*crash, (9, None), actor=organiser)

    accidents.record_accident(*crash, (9, None), actor=organiser, replace=True)
    ((_, _, before, after),) = club.last_change.rows
    assert (before["first_roll"], after["first_roll"], after["harm"]) == (1, 9, "unhurt")


def test_a_newcomer_does_not_undo_a_vote_already_carried(club):
    for name in ("Ada", "Bo", "Cy", "Di", "Ed"):
        votes.cast_vote(club.season, OptionalRule.HIGH_WING, club[name], True, actor=None)
    club.run(1, "Yan Zed")
    assert club.sheet(1).rules_in_force == club.sheet(2).rules_in_force == [OptionalRule.HIGH_WING]


def test_a_first_spend_cannot_be_undone_from_under_the_second(club):
    give(club, "Ada", 60)
    spend(club, 1, "Ada")
    first = club.last_change
    spend(club, 1, "Ada")
    with refused("undo.built_upon", ConflictError):
        undo(first, actor=None)


def test_the_vote_of_a_driver_who_has_left_makes_no_majority(club):
    for name in ("Ada", "Bo", "Cy"):
        votes.cast_vote(club.season, OptionalRule.HIGH_WING, club[name], True, actor=None)
    entries.withdraw(club.season, club["Ada"], actor=None)
    carried = []
    for name in ("Di", "Ed"):
        votes.cast_vote(club.season, OptionalRule.HIGH_WING, club[name], True, actor=None)
        carried.append(bool(club.sheet().rules_in_force))
    assert carried == [False, True]


def test_anothers_unfunded_spend_stops_nobody(club):
    spends.note_spend(club.race(1), club["Bo"], None, actor=None)
    give(club, "Ada", 30)
    spend(club, 1, "Ada")
    assert club.car("Ada", 1).driver_points_spent == 1
    with refused("spend.unfunded"):
        spend(club, 1, "Ada")
