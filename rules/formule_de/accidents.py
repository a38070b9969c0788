"""The accident rolls, in qualifying and in the race. `rules.championship.accidents` says what they mean."""

from rules.championship.accidents import Harm, RaceEffect, calls_for_roll, race_effect
from rules.championship.terms import Session
from rules.engine.weekend import AccidentRoll
from rules.formule_de.board import DIE, FormuleBoard, Script
from rules.formule_de.car import Car
from rules.formule_de.events import Event

_NEWS = {Harm.UNHURT: Event.UNHURT, Harm.INJURED: Event.INJURED, Harm.CAREER_OVER: Event.CAREER_OVER}


def accident_roll(board: FormuleBoard, car: Car) -> Script[Harm]:
    rules = board.setup.accidents
    if rules is None:
        return Harm.UNHURT
    first = yield DIE
    second = (yield DIE) if rules.is_serious(first) else None
    first_lap = board.session is Session.RACE and _on_first_lap(board)
    board.accidents.append(AccidentRoll(car.index, board.session, first, second, first_lap))
    harm = rules.harm(first, second)
    board.note(_NEWS[harm], car)
    return harm


def fatal_driver_accidents(board: FormuleBoard) -> Script[RaceEffect]:
    """Rolls for the cars that have just been eliminated."""
    result = RaceEffect.CONTINUES
    while board.wrecked:
        car = board.wrecked.pop(0)
        if calls_for_roll(car.cause) and (harm := (yield from accident_roll(board, car))) is not Harm.UNHURT:
            result = race_effect(harm, first_lap=_on_first_lap(board))
            for broken in board.order_of_play():  # a red flag ends the coasting
                if broken.cause:
                    board.eliminate(broken, broken.cause)
    return result


def _on_first_lap(board: FormuleBoard) -> bool:
    return all(car.lap <= 1 for car in board.cars)
