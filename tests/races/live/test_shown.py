from random import Random

from races.jobs.results import worded
from races.live.shown import board_and_question
from rules.championship.terms import Game
from rules.engine.race import Roll
from rules.formule_de.engine import ENGINE
from tests.rules.engine.test_live import watched


def test_a_car_that_is_behind_is_shown_its_own_lap():
    view, rng = watched(Game.FORMULE_DE, qualifying=False), Random(1)
    bots = ENGINE.bots(view.race, 1)
    while max(map(view.lap_of, range(4))) < 2:
        asked = view.race.pending
        view.play(rng.randint(1, asked.sides) if isinstance(asked, Roll) else bots[asked.car](asked))
    scene = worded(board_and_question(view, asks_a_person=False), lambda message: message.params.get("lap"))["scene"]
    assert (scene["stage"], scene["cars"][0]["stage"], scene["cars"][1]["stage"]) == (2, 2, 1)
