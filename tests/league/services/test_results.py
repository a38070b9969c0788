import pytest
from django.db import IntegrityError, transaction

from league.errors import ConflictError
from league.models import Access, Race, Result, Round
from league.selectors.conflicts import conflicts
from league.selectors.results import result_version
from league.services import accidents, calendar, entries, results, spends
from league.services.undo import undo
from league.signals import league_changed
from rules.championship.facts import Opening
from rules.championship.terms import Game, PointKind, Session
from rules.messages import Ordinal
from tests.support.club import Club
from tests.support.messages import refused, says


def injure(club, number, name):
    accidents.record_accident(club.race(number), club[name], Session.RACE, (1, 20), actor=None)


def test_a_result_is_one_history_entry_and_one_revision(club, django_capture_on_commit_callbacks):
    organiser, revision, heard = club.member(Access.ORGANISER), club.league.revision, []

    def listen(change, **_):
        heard.append(change)

    league_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        club.run(1, "Ada Bo Zed", actor=organiser)
    entry = club.last_change
    assert (str(entry.summary), entry.actor, heard[-1]) == ("Entered the result of round 1", organiser, entry)
    assert entry.revision == revision + 2  # the newcomer's name was a change of its own


def test_the_same_result_again_changes_nothing(club):
    club.run(1, "Ada Bo")
    entry = club.last_change
    club.run(1, "Ada Bo", source=Race.Source.IMPORTED)
    assert (club.last_change, club.race(1).source) == (entry, "typed")


def test_the_later_of_two_organisers_is_shown_the_conflict(club):
    seen = result_version(club.race(1))
    club.run(1, "Ada Bo", version=seen)
    with pytest.raises(ConflictError):
        club.run(1, "Bo Ada", version=seen)
    assert club.points()["Ada"] == 10


def test_a_simulated_result_never_replaces_another(club):
    club.run(1, "Ada")
    with pytest.raises(ConflictError):
        club.run(1, "Bo", source=Race.Source.SIMULATED)


@pytest.mark.parametrize(
    ("cars", "message"),
    [
        (lambda club: [club.finish("Bo", 1), club.finish("Cy", 1)], "result.place_shared"),
        (lambda club: [club.finish(name, team=club["Red"]) for name in ("Ada", "Bo", "Cy")], "result.too_many_cars"),
        (lambda club: [club.finish("Bo", 1, laps=70_000)], "field.invalid"),
        (lambda club: [club.finish("Bo", 1, reason="x" * 201)], "field.invalid"),
        (lambda club: [club.finish("Bo", 1, team=Club("other")["Red"])], "change.other_league"),
        (lambda club: [], "result.empty"),
    ],
)
def test_a_bad_result_leaves_the_old_one_whole(club, cars, message):
    race = club.run(1, "Ada")
    with refused(message):
        results.record_result(race, cars(club), actor=None)
    assert club.points() == {"Ada": 10, "Red": 10}


def test_a_driver_races_at_one_table_a_round(club):
    club.run(1, "Ada")
    with refused("result.raced_elsewhere"):
        club.run(1, "Ada", table=2)


@pytest.mark.parametrize("values", [{"place": 1}, {"place": None}, {"status": "retired"}, {"status": "lost"}])
def test_the_database_backs_the_invariants(club, values):
    club.run(1, "Ada Bo")
    with pytest.raises(IntegrityError), transaction.atomic():
        Result.objects.filter(driver=club["Bo"]).update(**values)


def test_undoing_a_disqualification_restores_every_table(club):
    race = club.run(1, "Ada Cy Ed")
    before = club.points()
    results.penalise(race, club["Ada"], disqualified=True, reason="Fuel", actor=None)
    assert club.points() == {"Cy": 10, "Ed": 6, "Blue": 10, "Green": 6}
    undo(club.last_change, actor=None)
    assert club.points() == before


def test_a_late_penalty_moves_the_team_point_too(club):
    entries.set_opening(club.season, club["Blue"], Opening(last_year=2), actor=None)
    results.penalise(club.run(1, "Ada Cy Ed"), club["Ada"], places=2, reason="Blocking", actor=None)
    assert {each.team.name: each.team_points for each in club.sheet(2).tables[0].teams}["Blue"] == 1


def test_an_injured_driver_cannot_be_entered_but_a_substitute_scores(club):
    club.run(1, "Cy", "Ada")
    injure(club, 1, "Ada")
    with refused("race.may_not_start"):
        club.run(2, "Ada")
    substitute = club.finish("Zed", 1, team=club["Red"], stands_in_for=club["Ada"])
    results.record_result(club.race(2), [substitute], actor=None)
    assert (club.points()["Zed"], club.points()["Red"], club.car("Ada", 3).may_start) == (10, 10, True)


def test_a_correction_that_contradicts_later_facts_keeps_them(club):
    entries.set_opening(club.season, club["Ada"], Opening(last_year=20), actor=None)
    club.run(1, "Ada Bo")
    spends.spend_point(club.race(2), club["Ada"], PointKind.DRIVER, actor=None)
    club.run(2, "Ada Bo")
    club.run(1, "Bo", "Ada")
    injure(club, 1, "Ada")
    banned, unfunded = (each.text for each in conflicts(club.league))
    assert says(banned, "conflict.started_while_banned", driver="Ada", round=2)
    assert says(unfunded, "conflict.driver_point_unfunded", driver="Ada", round=2)
    club.run(2, "Bo Ada")
    assert (club.points()["Ada"], club.car("Ada", 3).driver_points) == (6, 0)


def test_a_cancelled_round_counts_for_nothing_until_it_is_put_back(club):
    club.run(1, "Ada")
    calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None)
    assert (club.points(), club.sheet().number) == ({}, 2)
    with refused("race.round_cancelled"):
        club.run(1, "Bo")
    calendar.set_round_state(club.round(1), Round.State.SCHEDULED, actor=None)
    assert club.points()["Ada"] == 10


def test_a_postponed_round_counts_from_when_it_is_really_run(club):
    calendar.set_round_state(club.round(1), Round.State.POSTPONED, actor=None)
    assert club.sheet().number == 2
    club.run(2, "Cy", "Ada")
    injure(club, 2, "Ada")
    assert not club.car("Ada", 1).may_start
    club.run(1, "Bo")
    assert (club.points(after=2), club.car("Ada", 3).may_start) == ({"Cy": 10, "Blue": 10}, True)
    assert says(club.sheet(1).tables[0].pits[0].reason, "pit.standing", rank=Ordinal(2), count=0)


def test_a_postponed_round_keeps_its_turn_when_put_back_or_entered_again(club):
    calendar.set_round_state(club.round(1), Round.State.POSTPONED, actor=None)
    club.run(2, "Cy")
    calendar.set_round_state(club.round(1), Round.State.SCHEDULED, actor=None)
    results.clear_result(club.run(1, "Ada"), actor=None)
    club.run(1, "Bo")
    assert club.points(after=2) == {"Cy": 10, "Blue": 10}


def test_correcting_a_team_takes_the_stand_ins_points_along(db):
    club = Club(field={"Red": ["Ada"], "Blue": ["Cy"]})
    results.record_result(
        club.race(1), [club.finish("Zed", 1, team=club["Red"], stands_in_for=club["Ada"])], actor=None
    )
    entries.transfer(club.season, club["Ada"], club["Blue"], whole_season=True, actor=None)
    assert club.points() == {"Zed": 10, "Blue": 10}


def test_a_cockpit_result_may_have_more_cars_than_the_box(db):
    club = Club(game=Game.COCKPIT_F1)
    club.run(1, "Ada Bo Cy Di Ed Flo Gus Hal")
    assert (club.race(1).results.count(), club.points()["Flo"]) == (8, 1)
