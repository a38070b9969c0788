"""Races saved by an earlier release. They are never recorded again: a change of rules needs a new rules version."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from rules.championship.terms import Game
from rules.engine.saved import loads, restore
from rules.games import engine_for

RECORDED = Path(__file__).parent / "recorded"


@pytest.mark.parametrize("game", Game)
def test_a_recorded_race_still_replays_to_the_same_outcome(game):
    saved = loads((RECORDED / f"{game}.json").read_text(encoding="utf-8"))
    outcome = restore(saved, engine_for(game)).outcome()
    expected = json.loads((RECORDED / f"{game}.outcome.json").read_text(encoding="utf-8"))
    assert json.loads(json.dumps(asdict(outcome))) == expected
    assert engine_for(game).replay(saved.setup, saved.steps).frames[-1].order[0] == outcome.cars[0].car
