"""Where to end a move: the solved value of each landing, plus the price of the traffic and debris on the way."""

from operator import itemgetter

from rules.formule_de.bots.lattice import Menu
from rules.formule_de.bots.plan import Plan
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import PER_GEAR
from rules.formule_de.car import BRAKES, TIRES
from rules.formule_de.course import Landing
from rules.formule_de.move import Move, Toll
from rules.formule_de.traffic import BLOCKED

OUT = 1000 * MOVE  # worse than any landing that keeps the car in the race
_DRAFT = MOVE // 5
_NOT_WORTH_A_LOOK = MOVE // 10

Pick = tuple[int, Landing, int]  # cost in moves left, landing, spaces


def cheapest(plan: Plan, move: Move, menu: Menu, cell: int, extra: int, best: Pick) -> Pick:
    """Goes from the best landing down, and stops when none can beat `best`. It looks only at the usual routes."""
    gear, (values_of, indexes, choices) = move.car.gear, menu
    values = values_of(plan.table.landing[(gear - 1) * PER_GEAR + cell])
    others, bar = move.board.traffic.cars ^ move.start.space.bit, best[0] - extra
    for index in sorted(indexes, key=values.__getitem__):
        if (cost := values[index]) >= bar:
            break
        landing, lengths = choices[index]
        if others & landing.keep_clear:
            continue
        if beside := others & landing.space.touching:
            cost += plan.contact * beside.bit_count()
            if gear > 3 and move.may_draft(landing, lengths[0]):
                cost -= _DRAFT + plan.contact // 2
            if cost >= bar:
                continue
        debris, spaces = move.glance(landing, lengths)
        cost += debris * plan.debris
        if cost < bar and spaces and (not landing.overshoot or _has_tires_for(move, landing, spaces)):
            bar, best = cost - _NOT_WORTH_A_LOOK, (cost + extra, landing, spaces)
    return best


def _has_tires_for(move: Move, landing: Landing, spaces: int) -> bool:
    """The table holds some tires back, so it cannot tell a spin from a crash."""
    spaces_over = landing.overshoot.spaces if landing.overshoot else 0
    return spaces_over * move.car.handling.grip.multiplier < move.car.wear[TIRES] or move.allows(landing, spaces)


def braking(plan: Plan, move: Move, best: Pick, hoped: int) -> Pick:
    """Adds brakes for as long as they help."""
    held, menu = move.car.wear[BRAKES], plan.notes.lattice.menu
    for brakes in range(1, min(held + 1, move.shortest)):
        before, spaces = best, move.shortest - brakes
        brakes_at, short = plan.brakes[held - brakes]
        tires_at, tires_short = plan.tires[move.car.wear[TIRES]]
        best = cheapest(plan, move, menu(move.start, spaces, spaces), brakes_at + tires_at, short + tires_short, best)
        if best is before and not best[1].overshoot and best[0] < hoped + MOVE:
            break
    return best


def last_resort(plan: Plan, move: Move, best: Pick) -> Pick:
    """Prices every legal choice in full, with the reserve tires and the ways back into a lane."""
    options = []
    for spaces in move.lengths():
        for landing in move.landings(spaces):
            if spaces and move.board.traffic.cars & landing.keep_clear:
                continue
            toll = move.toll(landing, spaces)
            if toll.brakes <= move.car.wear[BRAKES]:
                options.append((OUT + toll.tires if toll.out else _after(plan, move, landing, toll), landing, spaces))
    for option in sorted(options, key=itemgetter(0)):
        best = _cheaper(plan, move, option, best)
    return best


def _cheaper(plan: Plan, move: Move, option: Pick, best: Pick) -> Pick:
    """Finds the option's cleanest route, unless it has lost already."""
    cost, landing, spaces = option
    if cost >= best[0] or (debris := move.debris(landing, spaces)) >= BLOCKED:
        return best
    cost += debris * plan.debris
    return (cost, landing, spaces) if cost < best[0] else best


def drafting(plan: Plan, move: Move) -> Pick:
    """Staying put is a pick of 0 spaces."""
    lattice, start, spaces = plan.notes.lattice, move.start, move.longest
    cell, others = (move.car.gear - 1) * PER_GEAR + plan.cell, move.board.traffic.cars ^ start.space.bit
    best = 2 * OUT, start.landing, 0
    for landing in (start.landing, *move.landings(spaces)):
        if landing.overshoot or others & landing.keep_clear:
            continue
        moved = 0 if landing is start.landing else spaces
        cost = plan.table.landing[cell][lattice.slot(start, landing)]
        cost += plan.contact * (others & landing.space.touching).bit_count()
        if moved and landing.space.in_corner and not start.space.in_corner:
            brakes, held = move.board.figures.draft_corner_brakes, move.car.wear[BRAKES]
            cost += 2 * OUT if brakes > held else plan.brakes[held - brakes][1] + _DRAFT * brakes
        best = _cheaper(plan, move, (cost, landing, moved), best)
    return best


def _after(plan: Plan, move: Move, landing: Landing, toll: Toll) -> int:
    car = move.car
    brakes_at, brakes_short = plan.brakes[car.wear[BRAKES] - toll.brakes]
    tires_at, tires_short = plan.tires[max(0, car.wear[TIRES] - toll.tires)]
    crosses = landing.space.progress < move.start.space.progress
    table = plan.next_lap() if crosses else plan.table
    if table is None:
        return 0
    value = table.from_cell(landing.spot, 0 if toll.spin else car.gear, brakes_at + tires_at)
    return value + brakes_short + tires_short
