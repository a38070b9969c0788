"""Races saved by an earlier release. They are never recorded again: a change of rules needs a new rules version.

Each race called `before-…` goes differently, or not at all, with that correction switched on.
"""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from rules.engine.saved import loads, restore
from rules.games import engine_for

RECORDED = Path(__file__).parent / "recorded"


@pytest.mark.parametrize("name", sorted(path.stem for path in RECORDED.glob("*.json") if "." not in path.stem))
def test_a_recorded_race_still_replays_to_the_same_outcome(name):
    saved = loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))
    game = saved.setup.game
    outcome = restore(saved, engine_for(game)).outcome()
    expected = json.loads((RECORDED / f"{name}.outcome.json").read_text(encoding="utf-8"))
    assert json.loads(json.dumps(asdict(outcome))) == expected
    assert engine_for(game).replay(saved).frames[-1].order[0] == outcome.cars[0].car
