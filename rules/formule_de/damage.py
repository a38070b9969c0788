"""Collision, Engine, and Debris and suspension: the rolls that wear a car out."""

from rules.championship.terms import OptionalRule
from rules.formule_de.board import DIE, FormuleBoard, Script
from rules.formule_de.car import BODYWORK, ENGINE, SUSPENSION, VITAL, Car
from rules.formule_de.events import Event


def lose(board: FormuleBoard, car: Car, part: int, points: int = 1) -> None:
    """Bodywork, engine or suspension at 0 is the end of the car."""
    if car.cause or not car.running:
        return
    car.wear[part] = max(0, car.wear[part] - points)
    if part != SUSPENSION:
        board.drop_debris(car)
    if car.wear[part]:
        return
    spaces = inertia(board, car, part)
    if OptionalRule.VEHICLE_INERTIA in board.setup.options and (spaces or board.corrections.wrecks_stay_a_turn):
        board.break_down(car, VITAL[part], spaces)
        board.note(Event.BROKEN if spaces else Event.STRANDED, car, reason=VITAL[part])
    else:
        board.eliminate(car, VITAL[part])


def inertia(board: FormuleBoard, car: Car, part: int) -> int:
    """The spaces that a car moves on the turn after it breaks."""
    return 0 if part == ENGINE and car.gear < board.figures.engine_gear else car.gear


def collision(board: FormuleBoard, mover: Car) -> Script[None]:
    """Each car that the mover ends beside or right behind rolls once, and the mover once for each."""
    limit = board.odds.collision
    for space in mover.spot.space.neighbours:
        if not (other := board.occupant[space]):
            continue
        if not other.cause and (yield DIE) <= limit:
            board.note(Event.CONTACT, other, other=mover.name)
            lose(board, other, BODYWORK)
            if other.cause and not mover.cause:
                board.note(Event.CONTACT, mover, other=other.name)
                lose(board, mover, BODYWORK)
        if not mover.cause and (yield DIE) <= limit:
            board.note(Event.CONTACT, mover, other=other.name)
            lose(board, mover, BODYWORK)


def engine_fails(board: FormuleBoard) -> Script[bool]:
    roll: int = yield DIE
    return roll <= board.odds.engine


def engine_check(board: FormuleBoard, car: Car) -> Script[None]:
    """One roll for a car that is in a top gear on the track, and none for any other."""
    if not car.spot.space.in_pits and car.gear >= board.figures.engine_gear:
        yield from strain_engine(board, car)


def strain_engine(board: FormuleBoard, car: Car) -> Script[None]:
    if car.running and not car.cause and (yield from engine_fails(board)):
        board.note(Event.ENGINE_DAMAGE, car)
        lose(board, car, ENGINE)


def check_other_engines(board: FormuleBoard, mover: Car) -> Script[None]:
    """The checks that a top roll in a top gear sets off in every other car."""
    for car in board.order_of_play():
        if car is not mover:
            for _ in range(board.figures.rsj407c_checks if car.fittings.rsj407c else 1):
                yield from engine_check(board, car)


def debris_and_suspension(board: FormuleBoard, car: Car, crossed: int) -> Script[int | None]:
    """Rolls for each piece of debris. If one takes the last point, says which, and leaves that loss to the caller."""
    limit = board.odds.suspension
    for piece in range(crossed):
        if (yield DIE) <= limit:
            board.note(Event.SUSPENSION_DAMAGE, car)
            if car.wear[SUSPENSION] == 1:
                return piece
            car.wear[SUSPENSION] -= 1
    return None
