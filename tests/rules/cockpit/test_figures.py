import pytest

from rules.championship.terms import Status
from rules.cockpit.engine import F1_ENGINE, F3_ENGINE
from rules.errors import MalformedError
from tests.rules.cockpit.rig import EAST, pins, play, raced, setup, under_way, where
from tests.support.messages import refused


def test_the_table_marks_what_is_assumed_and_what_is_overridden():
    figures = {figure.key: figure for figure in F1_ENGINE.figures({"weather.sun": "8"})}
    assert (figures["event.gravel_high"].assumed, figures["event.gravel_low"].assumed) == (False, True)
    assert [(key, figure.value) for key, figure in figures.items() if figure.overridden] == [("weather.sun", "8")]


def test_f3_has_no_panel_or_weather_figures():
    assert {figure.topic.id for figure in F3_ENGINE.figures({})} == {"cockpit.topic.race", "cockpit.topic.movement"}


def test_overrides_change_the_race():
    overrides = {"move.squares": "1 2 4 6 8 9", "event.lap": "Tires 2; Spoiler 1", "move.gear_change": "2"}
    race = play(under_way((24, 6, 1), overrides=overrides), (3, EAST, 0))
    assert (where(race), pins(race)) == ((32, 6), (0, 2, 1, 0))


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("race.laps", "0", "cockpit.figure.race.laps"),
        ("race.laps", "²", "cockpit.figure.race.laps"),
        ("race.finish_order", "dice", "cockpit.figure.race.finish_order"),
        ("move.squares", "1, 2, 2, 4, 5, 6", "cockpit.figure.move.squares"),
        ("move.squares", "2, 3, 4, 5, 6, 7", "cockpit.figure.move.squares"),
        ("move.turn", "0", "cockpit.figure.move.turn"),
        ("event.skid", "engine 1", "cockpit.figure.event.skid"),
        ("event.skid", "tyres 1, tyres 2", "cockpit.figure.event.skid"),
        ("suspension.abandon", "12", "cockpit.figure.suspension.abandon"),
        ("spoiler.slow", "4-3", "cockpit.figure.spoiler.slow"),
        ("spoiler.limit", "4-5", "cockpit.figure.spoiler.limit"),
        ("turbo", "1", "figure.unknown"),
    ],
)
def test_an_impossible_table_is_refused_naming_the_figure(key, value, reason):
    with refused(reason, MalformedError) as refusal:
        F1_ENGINE.figures({key: value})
    assert refusal.value.field == key


def test_a_deck_too_small_to_lose_two_cards_is_refused():
    with refused("cockpit.figure.weather.sun", MalformedError):
        F1_ENGINE.figures({"weather.sun": "1", "weather.rain": "1"})


@pytest.mark.parametrize(
    "overrides",
    [
        {"move.squares": "1, 3, 5, 7, 8, 9", "move.gear_change": "3", "move.limit_drop": "4"},
        {"move.turn": "3", "move.turn_from_neutral": "1", "race.whole_laps": "no", "race.late_start": "11"},
        {"event.lap": "tyres 4", "tyres.quick": "1-3", "tyres.slow": "4-10", "weather.sun": "0"},
    ],
)
def test_bots_finish_under_an_unusual_table(overrides):
    statuses = [car.status for car in raced(setup(6, overrides=overrides), 1).outcome().cars]
    assert statuses[0] is Status.FINISHED
    assert Status.NOT_CLASSIFIED not in statuses
