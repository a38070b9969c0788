import pytest
from django.apps import apps

from league.errors import ConflictError
from league.models import Access, Fact, League, Round
from league.services import accidents, adjustments, calendar, dice, entries, merging, results, roster, seasons, votes
from league.services.changes import change
from league.services.rows import snapshot
from league.services.undo import undo
from rules.championship.facts import Opening
from rules.championship.terms import OptionalRule, Session
from rules.messages import Message
from tests.support.messages import refused


def whole_record():
    models = [model for model in apps.get_models() if issubclass(model, Fact) and model is not League]
    return {(model.__name__, row.pk): snapshot(row) for model in models for row in model.objects.all()}


CHANGES = {
    "a result": lambda club: club.run(2, "Bo Ada", "Cy"),
    "a result with a newcomer": lambda club: club.run(2, "Bo Ada Zed"),
    "a corrected result": lambda club: club.run(1, "Bo Ada Di"),
    "a cleared result": lambda club: results.clear_result(club.race(1), actor=None),
    "a disqualification": lambda club: results.penalise(
        club.race(1), club["Ada"], disqualified=True, reason="Fuel", actor=None
    ),
    "an adjustment": lambda club: adjustments.adjust(club.season, -3, "Late", driver=club["Ada"], actor=None),
    "an accident": lambda club: accidents.record_accident(club.race(2), club["Cy"], Session.RACE, (1, 1), actor=None),
    "pit rolls": lambda club: dice.roll_pits(club.race(2), actor=None),
    "a rule": lambda club: club.set(points="9,6,4.5"),
    "a vote": lambda club: votes.record_show_of_hands(club.season, OptionalRule.HIGH_WING, 5, actor=None),
    "opening figures": lambda club: entries.set_opening(club.season, club["Ada"], Opening(40, 20), actor=None),
    "a new round": lambda club: calendar.add_round(club.season, actor=None, name="Spa"),
    "a cancelled round": lambda club: calendar.set_round_state(club.round(1), Round.State.CANCELLED, actor=None),
    "a rename": lambda club: roster.rename(club["Ada"], "Adah", actor=None),
    "a merge": lambda club: merging.merge(club["Ada"], club["Hal"], actor=None),
    "a new season": lambda club: club.next_season("2027"),
    "a deleted season": lambda club: seasons.delete_season(club.season, actor=None),
}


@pytest.mark.parametrize("what", CHANGES)
def test_undo_leaves_no_trace_and_can_itself_be_undone(club, what):
    club.run(1, "Ada Bo Cy")
    before = whole_record()
    with change(club.league, None, what):
        CHANGES[what](club)
    after = whole_record()
    assert after != before

    undo(club.last_change, actor=None)
    assert whole_record() == before
    undo(club.last_change, actor=None)
    assert whole_record() == after


def test_an_older_change_can_be_undone_past_unrelated_ones(club):
    club.run(1, "Ada Bo")
    first = club.last_change
    club.run(2, "Cy")
    undo(first, actor=None)
    assert club.points() == {"Cy": 10, "Blue": 10}


def test_a_change_that_a_later_one_touched_is_refused_naming_it(club):
    club.run(1, "Ada Bo")
    first = club.last_change
    club.run(1, "Bo Ada")
    with refused("history.result_corrected", ConflictError):
        undo(first, actor=None)
    assert club.points()["Bo"] == 10

    undo(club.last_change, actor=None)
    undo(first, actor=None)
    assert club.points() == {}


def test_a_first_result_is_not_half_undone_after_a_car_was_added(club):
    club.run(1, "Ada Bo")
    first = club.last_change
    club.run(1, "Ada Bo Cy")
    with pytest.raises(ConflictError):
        undo(first, actor=None)
    assert club.points()["Ada"] == 10


def test_a_driver_who_has_raced_since_outlives_the_undo(club):
    with change(club.season, None, Message("test.import", "An import")):
        club.run(5, "Zed")
    imported = club.last_change
    club.run(1, "Ada Zed")
    undo(imported, actor=None)
    assert club.points()["Zed"] == 6
    assert club.season.entries.filter(driver=club["Zed"]).exists()
    assert not club.season.rounds.filter(number=5).exists()


def test_a_double_tap_undoes_once(club):
    club.run(1, "Ada")
    entry = club.last_change
    undo(entry, actor=None)
    with refused("undo.already_undone", ConflictError):
        undo(entry, actor=None)


def test_an_undo_may_not_break_the_rules(club):
    club.set(max_races=4)
    club.set(max_races=5)
    raised = club.last_change
    club.round(5)
    with refused("round.beyond_season"):
        undo(raised, actor=None)


def test_a_row_cannot_come_back_to_a_driver_who_is_gone(club):
    adjustment = adjustments.adjust(club.season, 2, "Bonus", driver=club["Ada"], actor=None)
    adjustments.remove_adjustment(adjustment, actor=None)
    removal = club.last_change
    merging.merge(club["Ada"], club["Hal"], actor=None)
    with pytest.raises(ConflictError):
        undo(removal, actor=None)


def test_a_role_cannot_be_undone(club):
    club.member(Access.OWNER)
    with refused("undo.not_undoable"):
        undo(club.last_change, actor=None)


def test_an_undo_that_could_remove_nothing_is_refused(club):
    club.round(5)
    added = club.last_change
    club.run(5, "Ada")
    with refused("undo.touched_since", ConflictError):
        undo(added, actor=None)


def test_a_long_chain_of_undos_names_the_first_change_once(club):
    club.run(1, "Ada")
    first, said = club.last_change.summary, []
    for _ in range(4):
        summary = undo(club.last_change, actor=None).summary
        said.append((summary.id, summary.params["change"]))
    assert said == [("history.undo", first), ("history.redo", first)] * 2
