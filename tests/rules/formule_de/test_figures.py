"""The one table of figures, and a season's overrides."""

import pytest

from rules.engine.sample import seeded_race
from rules.engine.saved import save
from rules.errors import MalformedError
from rules.formule_de.engine import ENGINE
from tests.rules.formule_de.rig import Rig, setup
from tests.support.messages import refused


def test_every_figure_has_an_origin_and_a_value_that_can_be_typed_back():
    table = ENGINE.figures({})
    assert all(any(origin in str(row.origin) for origin in ("1991", "1994", "1997", "ours")) for row in table)
    assert ENGINE.figures({row.key: row.value for row in table}) == table


def test_an_override_changes_the_race_and_is_marked():
    overrides = {"gear_1": "1–19: 1; 20: 5"}
    rig = Rig(overrides=overrides)
    rig.play(10, 20)
    assert rig.free_lengths() == (5, 5)
    assert [row.key for row in ENGINE.figures(overrides) if row.overridden] == ["gear_1"]


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("gear_7", "1", "figure.unknown"),
        ("gear_1", "1-10: 1", "formule_de.figure.gear_1"),
        ("gear_1", "1-10: 1, 10-20: 2", "formule_de.figure.gear_1"),
        ("gear_1", "1-20: 0", "formule_de.figure.gear_1"),
        ("gear_1", "fast", "formule_de.figure.gear_1"),
        ("laps", "0", "formule_de.figure.laps"),
        ("spin", "maybe", "formule_de.figure.spin"),
        ("soft_bonus", "1, 0", "formule_de.figure.soft_bonus"),
        ("weather_bands", "10, 5", "figure.weather_bands"),
        ("least_points", "4", "figure.too_few_points"),
    ],
)
def test_an_impossible_figure_is_refused(key, text, message):
    with refused(message, MalformedError):
        ENGINE.figures({key: text})


@pytest.mark.slow
@pytest.mark.parametrize(
    "overrides",
    [
        {"construction_points": "6", "spin": "off", "laps": "2", "pit_gear": "1", "stall_on": "10"},
        {"construction_points": "30", "gear_6": "1-20: 36", "lane_changes": "3", "draft_gear": "1", "laps": "4"},
        {f"gear_{gear}": "1-20: 1" for gear in range(1, 7)} | {"laps": "1", "collision_dry": "0", "engine_gear": "1"},
    ],
)
def test_bots_race_legally_under_extreme_figures(overrides):
    weekend = setup(6, points=1, grid=None, overrides=overrides)
    race = seeded_race(ENGINE, weekend, 2)
    assert ENGINE.replay(save(race)).frames[-1].order[0] == race.outcome().cars[0].car
