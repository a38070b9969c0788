"""Where to end a move: the solved value of each landing, plus the price of the traffic and debris on the way."""

from operator import itemgetter

from rules.formule_de.bots.plan import Plan
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import PER_GEAR, PER_ROW
from rules.formule_de.car import BRAKES, TIRES
from rules.formule_de.course import Landing, Landings
from rules.formule_de.move import Move
from rules.formule_de.traffic import BLOCKED

OUT = 1000 * MOVE  # worse than any landing that keeps the car in the race
_DRAFT = MOVE // 5

Option = tuple[int, Landing, int]  # cost in moves left, landing, spaces
_cost = itemgetter(0)


def rate(plan: Plan, move: Move, landings: Landings, spaces: int, brakes: int = 0, tires: int = 0) -> list[Option]:
    """The empty landings that the car would survive, having first spent `brakes` and `tires`."""
    car, figures = move.car, move.board.figures
    hazards, here, origin = move.board.traffic.hazards, plan.here.arriving, move.start.space.progress
    tires_held = car.wear[TIRES] - tires
    brakes_at, brakes_short = plan.brakes[car.wear[BRAKES] - brakes]
    in_gear = 0 if tires and not tires_held else car.gear * PER_GEAR
    options = []
    for landing in landings:
        space, overshoot = landing.space, landing.overshoot
        if (hazards[space.id] >= BLOCKED and spaces) or landing.id < 0:
            continue
        values, gear_at, tires_left = here, in_gear, tires_held
        if space.progress < origin:
            if plan.beyond is None:
                if not move.toll(landing, spaces).out:
                    options.append((brakes + tires + bool(overshoot), landing, spaces))
                continue
            values = plan.beyond.arriving
        if overshoot:
            tires_left -= overshoot.spaces * car.handling.grip.multiplier
            if overshoot.stops_short >= figures.fatal_stops_short:
                continue
            if tires_left <= 0:
                if (tires_left and tires_held) or move.toll(landing, spaces).out:
                    continue
                gear_at = tires_left = 0
        tires_at, tires_short = plan.tires[tires_left]
        value = values[landing.spot.row * PER_ROW + gear_at + brakes_at + tires_at]
        options.append((value + brakes_short + tires_short, landing, spaces))
    return options


def cheapest(move: Move, options: list[Option], best: Option, contact: int, debris: int, tow: bool) -> Option:
    """Routes are dear to find, so it stops as soon as no option can beat `best`."""
    occupant, gear = move.board.occupant, move.car.gear
    draft_gear = move.board.figures.draft_gear
    draft = _DRAFT if tow and gear >= draft_gear else 0
    options.sort(key=_cost)
    for cost, landing, spaces in options:
        if cost - draft >= best[0]:
            break
        for space in landing.space.touching:
            if occupant[space]:
                cost += contact
        if draft and (ahead := occupant[landing.space.ahead.id]) and draft_gear <= ahead.gear <= gear:
            cost -= draft + contact if spaces >= move.shortest and not landing.overshoot else 0
        if cost < best[0] and (pieces := move.debris(landing, spaces)) < BLOCKED:
            cost += pieces * debris
            if cost < best[0]:
                best = cost, landing, spaces
    return best
