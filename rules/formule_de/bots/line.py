"""Where to end a move: the solved value of each landing, plus the price of the traffic and debris on the way."""

from operator import itemgetter

from rules.formule_de.bots.course_index import MOST_TIRES
from rules.formule_de.bots.landing_options import LandingOptions
from rules.formule_de.bots.plan import DIP, Plan
from rules.formule_de.bots.solver import CRASH, MOVE
from rules.formule_de.bots.tables import PER_GEAR
from rules.formule_de.car import BRAKES, TIRES
from rules.formule_de.course import Landing
from rules.formule_de.move import Move, MoveCost
from rules.formule_de.traffic import BLOCKED

OUT = 1000 * MOVE  # worse than any landing that keeps the car in the race
_DRAFT = MOVE // 5
_PATIENCE = 2  # the choices that get a full search for a route, when the car is safe without them

Pick = tuple[int, Landing, int]  # cost in moves left, landing, spaces


def cheapest(plan: Plan, move: Move, options: LandingOptions, cell: int, extra: int, best: Pick) -> Pick:
    """The best landing by the usual routes, if it beats `best`.

    A tie goes to the lower slot, so that the order of the options, which depends on earlier races, changes nothing.
    """
    values = plan.table.landing[(move.car.gear - 1) * PER_GEAR + cell]
    traffic = move.board.traffic
    others = traffic.cars ^ move.start.space.bit
    bar = best[0] - extra
    chosen = 0
    for slot in options.routes:
        cost = values[slot]
        if cost > bar or (cost == bar and slot > chosen):
            continue
        landing = plan.landings[slot]
        if near := others & landing.surroundings:
            if not move.may_draft(landing, move.longest):  # a draft takes it clear again
                cost += plan.contact * near.bit_count()
            if cost > bar or near & landing.keep_clear:
                continue
        for route in options.routes[slot] or options.find_routes(slot, landing):
            if not route & others:
                crossed = route & traffic.debris
                total = cost + plan.debris * crossed.bit_count() if crossed else cost
                if total < bar or (total == bar and slot < chosen):
                    if landing.overshoot and not _has_tires_for(move, landing, route.bit_count()):
                        break
                    bar, chosen, way = total, slot, route
                if not crossed:
                    break
    if not chosen:
        return best
    landing, spaces = plan.landings[chosen], way.bit_count()
    return bar + extra, landing, spaces


def _has_tires_for(move: Move, landing: Landing, spaces: int) -> bool:
    """Whether the car survives an overshoot. The table holds some tires back, so it cannot tell."""
    spaces_over = landing.overshoot.spaces if landing.overshoot else 0
    return spaces_over * move.car.handling.grip.multiplier < move.car.wear[TIRES] or move.allows(landing, spaces)


def braking(plan: Plan, move: Move, best: Pick, hoped: int) -> Pick:
    """Adds brakes for as long as they help."""
    held, options_for = move.car.wear[BRAKES], plan.tables.index.options_for
    for brakes in range(1, min(held + 1, move.shortest)):
        before, spaces = best, move.shortest - brakes
        brakes_at, short = plan.brakes[held - brakes]
        tires_at, tires_short = plan.tires[move.car.wear[TIRES]]
        best = cheapest(
            plan, move, options_for(move.start, spaces, spaces), brakes_at + tires_at, short + tires_short, best
        )
        if best is before and not best[1].overshoot and best[0] < hoped + MOVE:
            break
    return best


def dipping(plan: Plan, move: Move, best: Pick) -> Pick:
    """Tries the tires that it keeps in reserve."""
    car, options = move.car, plan.tables.index.options_for(move.start, move.shortest, move.longest)
    cell = plan.brakes[car.wear[BRAKES]][0] + min(car.wear[TIRES], MOST_TIRES)
    return cheapest(plan, move, options, cell, plan.short + DIP, best)


def last_resort(plan: Plan, move: Move, best: Pick) -> Pick:
    """Prices every legal choice in full, with the reserve tires and the ways back into a lane."""
    options = []
    for spaces in move.lengths():
        for landing in move.landings(spaces):
            if spaces and move.board.traffic.cars & landing.keep_clear:
                continue
            owed = move.cost(landing, spaces)
            if owed.brakes <= move.car.wear[BRAKES]:
                options.append((OUT + owed.tires if owed.out else _after(plan, move, landing, owed), landing, spaces))
    for tried, option in enumerate(sorted(options, key=itemgetter(0))):
        if option[0] >= best[0] or (tried >= _PATIENCE and best[0] < CRASH):
            break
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
    """The best use of a draft. Staying put is a pick of 0 spaces."""
    index, start, spaces = plan.tables.index, move.start, move.longest
    values = plan.landing_values[move.car.gear - 1]
    others = move.board.traffic.cars ^ start.space.bit
    staying = values[index.slot(start, start.landing)] + plan.contact * (others & start.space.touching).bit_count()
    options = []
    for landing in move.landings(spaces):
        if landing.overshoot or others & landing.keep_clear:
            continue
        cost = values[index.slot(start, landing)] + plan.contact * (others & landing.space.touching).bit_count()
        if landing.space.in_corner and not start.space.in_corner:
            brakes, held = move.board.figures.draft_corner_brakes, move.car.wear[BRAKES]
            cost += 2 * OUT if brakes > held else plan.brakes[held - brakes][1] + _DRAFT * brakes
        if cost < staying:
            options.append((cost, landing, spaces))
    best = staying, start.landing, 0
    for option in sorted(options, key=itemgetter(0)):
        best = _cheaper(plan, move, option, best)
    return best


def _after(plan: Plan, move: Move, landing: Landing, owed: MoveCost) -> int:
    car = move.car
    brakes_at, brakes_short = plan.brakes[car.wear[BRAKES] - owed.brakes]
    tires_at, tires_short = plan.tires[max(0, car.wear[TIRES] - owed.tires)]
    crosses = landing.space.progress < move.start.space.progress
    table = plan.next_lap() if crosses else plan.table
    if table is None:
        return 0
    value = table.from_cell(landing.spot, 0 if owed.spin else car.gear, brakes_at + tires_at)
    return value + brakes_short + tires_short
