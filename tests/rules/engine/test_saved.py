import json
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Game, OptionalRule, Skill
from rules.cockpit.engine import F1_ENGINE
from rules.engine.race import SavedRace
from rules.engine.saved import dumps, loads, restore, save
from rules.engine.weekend import Entrant, Setup
from rules.errors import IllegalError, MalformedError, RuleError
from tests.rules.cockpit.rig import raced, setup
from tests.support.messages import refused, says

FULL = Setup(
    Game.FORMULE_DE,
    'any "text"\n',
    (Entrant("Zoé", "Red", Skill.ACE, pit=3, driver_points=2, team_points=1), Entrant("Weiß", "Blue", sent_back=2)),
    grid=(1, 0),
    qualifying=False,
    options=frozenset(OptionalRule),
    accidents=AccidentRules(serious_on=4),
    overrides={"b": "2", "a": "1"},
)
STEPS = (1, "slick", (2, ("x", 3), ()))


@pytest.fixture(scope="module")
def saved():
    return save(raced(setup(2, overrides={"race.laps": "1"}), 1))


def document(**changes):
    return json.dumps(json.loads(dumps(SavedRace(1, FULL, STEPS))) | changes)


def test_every_part_of_a_setup_and_every_shape_of_step_survives():
    assert loads(dumps(SavedRace(7, FULL, STEPS))) == SavedRace(7, FULL, STEPS)


def test_a_file_saved_by_an_editor_reads_the_same():
    text = "\ufeff" + json.dumps(json.loads(document()), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert loads(text) == SavedRace(1, FULL, STEPS)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", ""),
        ("[]", ""),
        (document(rules_version="1"), "$.rules_version"),
        (document(steps=[1, True]), "$.steps[1]"),
        (document(steps=[[1.5]]), "$.steps[0][0]"),
        (document(steps=[[[[[[1]]]]]]), "$.steps[0][0][0][0][0]"),
        (document(steps=[1] * 100_001), "$.steps"),
        (document().replace('"ace"', '"god"'), "$.setup.entrants[0].skill"),
        ('{"x": ' + "[" * 100_000, ""),
        (document().replace('"pit": 3', '"pit": ' + "9" * 5_000), ""),
        ('"\ud800"', ""),
    ],
    ids=range(11),
)
def test_what_is_not_a_saved_race_is_refused_naming_the_place(text, place):
    with refused("saved_race.unreadable", MalformedError) as caught:
        loads(text)
    assert place in str(caught.value)


def test_a_later_format_or_a_huge_text_is_refused():
    with refused("saved_race.other_format", MalformedError, saved=2):
        loads(document(format_version=2))
    with refused("saved_race.too_long", MalformedError, most=2_000_000):
        loads(" " * 2_000_001)


@pytest.mark.parametrize("version", [0, 99])
def test_a_race_from_other_rules_is_refused(saved, version):
    with refused("saved_race.other_rules", MalformedError, saved=version):
        restore(replace(saved, rules_version=version), F1_ENGINE)


def test_an_illegal_step_is_refused_by_number(saved):
    with refused("saved_race.illegal_step", IllegalError, number=2) as caught:
        restore(replace(saved, steps=(saved.steps[0], (6, 0, 0))), F1_ENGINE)
    assert says(caught.value.message, "cockpit.gear_change")


def test_a_race_saved_part_way_carries_on(saved):
    race = restore(replace(saved, steps=saved.steps[:40]), F1_ENGINE)
    for step in saved.steps[40:]:
        race.play(step)
    assert race.outcome() == restore(saved, F1_ENGINE).outcome()


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@given(value=JSON, seed=st.integers(0, 10_000))
def test_any_value_in_any_place_is_played_or_refused_and_never_crashes(saved, value, seed):
    tree = json.loads(dumps(saved))
    rng, parent = Random(seed), tree[Random(seed).choice(["setup", "steps"])]
    while True:
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not parent[key] or not isinstance(parent[key], dict | list) or rng.random() < 0.3:
            break
        parent = parent[key]
    parent[key] = value
    with suppress(RuleError):
        damaged = loads(json.dumps(tree))
        assert tuple(restore(damaged, F1_ENGINE).history) == damaged.steps
