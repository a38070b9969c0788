"""Choosing a gear and a space, as it is put to a person."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from rules.championship.accidents import D20
from rules.championship.terms import Session
from rules.engine.live import Option, Prompt, Risk
from rules.engine.race import Step
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import ENGINE, PART_LABELS, Car
from rules.formule_de.course import IN_CORNER, Landing, Spot
from rules.formule_de.drawing import drawing_of
from rules.formule_de.move import DRAFT, PIT, RACE, STAY, TRIAL, Move, MoveCost
from rules.formule_de.shifting import SKIP_PARTS, gear_choices, skip_cost
from rules.formule_de.time_trial import voids_lap
from rules.messages import Listed, Message, Ordinal, Plural, sentences

_RISKS = list(Risk)


def gear_prompt(board: FormuleBoard, car: Car) -> Prompt:
    free_first = sorted(gear_choices(board, car), key=lambda gear: any(skip_cost(board, car, gear)))
    options = tuple(_gear_option(board, car, gear) for gear in free_first)
    hint = sentences([_stops_owed(car), *_corner_ahead(car.spot), *_pits_ahead(board, car, car.spot)])
    return Prompt(Message("prompt.gear", "Choose a gear"), options, _way_to_pit(car) if car.pitting else hint)


def _way_to_pit(car: Car) -> Message:
    return Plural(
        "prompt.own_pit_ahead",
        "Your pit is {count} space on. A longer roll stops there too.",
        "Your pit is {count} spaces on. A longer roll stops there too.",
        count=car.bay.space.behind.id - car.spot.space.id,
    )


def _stops_owed(car: Car) -> Message:
    owed = car.spot.owed
    if not car.spot.space.in_corner:
        return Plural(
            "prompt.next_corner",
            "The next corner needs {count} stop.",
            "The next corner needs {count} stops.",
            count=owed,
        )
    if not owed:
        return Message("prompt.corner_done", "You owe this corner no more stops.")
    return Plural(
        "prompt.stops_owed",
        "You owe this corner {count} more stop.",
        "You owe this corner {count} more stops.",
        count=owed,
    )


def _gear_option(board: FormuleBoard, car: Car, gear: int) -> Option:
    """A gear's range and its odds of overshooting, on an empty track and with no braking."""
    kind, spot = TRIAL if board.session is Session.QUALIFYING else RACE, car.spot
    board.course.tabulate([spot])
    reach: dict[Landing, None] = {}
    lengths: set[int] = set()
    overshoots = fatal = hopeless = 0
    for rolled, faces in Counter(car.handling.gears[gear][1:]).items():
        length = car.handling.lengths[spot.meets[rolled]][rolled]
        move = Move(board, car, spot, length.shortest, length.longest, kind)
        free = range(length.shortest, length.longest + 1)
        ends = [(landing, spaces) for spaces in free for landing in move.landings(spaces)]
        costs = [move.cost(*end) for end in ends]
        overshoots += faces * all(cost.overshoot for cost in costs)
        if all(_risk(move, cost) is Risk.OUT for cost in costs):
            fatal += faces
            hopeless += faces * _has_no_way_out(move)
        reach |= dict.fromkeys(landing for landing, _ in ends)
        lengths.update(free)
    lines = [Message("prompt.range", "{least}–{most} spaces.", least=min(lengths), most=max(lengths))]
    risk = Risk.FREE
    if car.pitting:
        reach.clear()
    elif overshoots:
        lines.append(Message("prompt.overshoot_odds", "{percent}% overshoot.", percent=100 * overshoots // D20))
        if fatal:
            lines.append(
                Message("prompt.crash_odds", "{percent}% crash.", percent=100 * fatal // D20)
                if kind is RACE
                else Message("prompt.void_odds", "{percent}% void lap.", percent=100 * fatal // D20)
            )
        risk = Risk.OUT if hopeless == D20 else Risk.COSTLY
    if any(skip := skip_cost(board, car, gear)):
        parts = [
            Message("formule_de.part_points", "{part} {points}", part=PART_LABELS[part], points=n)
            for part, n in zip(SKIP_PARTS, skip, strict=True)
            if n
        ]
        lines.append(Message("prompt.skip_cost", "Costs: {parts}.", parts=Listed(parts, ",")))
        risk = Risk.OUT if risk is Risk.OUT or skip[-1] >= car.wear[ENGINE] else Risk.COSTLY
    centres = drawing_of(board.course).centres
    points = tuple(dict.fromkeys(centres[landing.space.id] for landing in reach))
    return Option(
        gear, Message("prompt.gear_name", "{gear}", gear=Ordinal(gear, "gear")), sentences(lines), risk, reach=points
    )


def _has_no_way_out(move: Move) -> bool:
    """Whether every choice puts the car out, whatever it spends on braking."""
    steps = cast("list[tuple[int, int]]", move.choices())
    return not move.pit_distance() and all(
        _risk(move, move.cost(move.destination(space, spaces), spaces)) is Risk.OUT for space, spaces in steps
    )


def move_prompt(move: Move) -> Prompt:
    choices = move.choices()
    ends = [
        (move.destination(*step), step[1]) for step in cast("list[tuple[int, int]]", choices) if isinstance(step, tuple)
    ]
    costs = {end: move.cost(*end) for end in ends}
    move.board.course.tabulate(landing.spot for landing, _ in ends)  # each option says what lies ahead of it

    def cheapest_first(end: tuple[Landing, int]) -> tuple[object, ...]:
        cost = costs[end]
        ahead = (end[0].space.progress - move.start.space.progress) % move.board.course.circuit.lap_progress
        return (
            _risk(move, cost) is Risk.OUT,
            end[1] > move.longest,
            cost.tires + cost.brakes + bool(cost.overshoot),
            -ahead,
        )

    options = [_space_option(move, *end, costs[end]) for end in sorted(ends, key=cheapest_first)]
    centres = drawing_of(move.board.course).centres
    if PIT in choices:
        entry = centres[move.board.course.pit_entry.space.id]
        # Translators: on the map, at the pit entry. Three to five letters.
        mark = Message("prompt.pit_mark", "PIT")
        # Second, where it shows without scrolling, since the entry itself may be off the map.
        options.insert(1, Option(PIT, Message("prompt.pit", "Turn into the pits"), at=entry, mark=mark))
    if move.kind is DRAFT:
        stay = Option(
            STAY,
            Message("prompt.stay", "Stay behind"),
            at=centres[move.start.space.id],
            mark=Message("prompt.stay_mark", "–"),
        )
        return Prompt(Message("prompt.draft", "Use the slipstream?"), (*options, stay))
    title = Plural("prompt.move", "Move {count} space", "Move {count} spaces", count=move.longest)
    return Prompt(title, tuple(options), _stops_owed(move.car))


def _risk(move: Move, cost: MoveCost) -> Risk:
    if cost.out or (move.kind is TRIAL and cost.overshoot and voids_lap(move.board, cost.overshoot)):
        return Risk.OUT
    return Risk.COSTLY if cost.brakes or cost.tires or cost.overshoot else Risk.FREE


def _space_option(move: Move, landing: Landing, spaces: int, cost: MoveCost) -> Option:
    risk, spends_point = _risk(move, cost), spaces > move.longest
    lines, marks = _consequences(move, landing, spaces, cost), []
    if cost.brakes:
        # Translators: on a space of the map: the initial of “brakes”, and how many it costs.
        marks.append(Message("prompt.brakes_mark", "B{brakes}", brakes=cost.brakes))
    if cost.tires:
        # Translators: on a space of the map: the initial of “tires”, and how many it costs.
        marks.append(Message("prompt.tires_mark", "T{tires}", tires=cost.tires))
    if cost.overshoot and move.kind is TRIAL:
        marks.append(Message("prompt.penalty_mark", "+{score}", score=_trial_penalty(move, cost)))
    if spends_point:
        # Translators: on a space of the map: short for Driver Point.
        marks.append(Message("prompt.driver_point_mark", "DP"))
    if move.debris(landing, spaces) or _risks_collision(move, landing, spaces):
        marks.append(Message("prompt.hazard_mark", "!"))
    if landing.space.in_corner and _pits_ahead(move.board, move.car, landing.spot):
        # Translators: on a space of the map: the initial of “pits”, unlike those of brakes and tires.
        marks.append(Message("prompt.pits_ahead_mark", "P"))
    if risk is Risk.OUT:
        marks = [Message("prompt.out_mark", "✕")]
    return Option(
        (landing.space.id, spaces),
        _place(landing, spaces),
        sentences(lines) if lines else None,
        max(risk, Risk.COSTLY if spends_point else Risk.FREE, key=_RISKS.index),
        at=drawing_of(move.board.course).centres[landing.space.id],
        mark=Message("prompt.list", "{items}", items=Listed(marks, " ")) if marks else None,
    )


def _trial_penalty(move: Move, cost: MoveCost) -> int:
    return cost.overshoot.spaces * move.car.handling.grip.multiplier if cost.overshoot else 0


def _touches(move: Move, landing: Landing) -> bool:
    return move.kind is not TRIAL and bool(move.board.traffic.cars & landing.space.touching & ~move.start.space.bit)


def _risks_collision(move: Move, landing: Landing, spaces: int) -> bool:
    return _touches(move, landing) and not move.may_draft(landing, spaces)


def _consequences(move: Move, landing: Landing, spaces: int, cost: MoveCost) -> list[Message]:
    if _risk(move, cost) is Risk.OUT:
        if move.kind is TRIAL:
            return [Message("prompt.voids_lap", "This voids the lap.")]
        return [Message("prompt.eliminates", "This puts you out of the race.")]
    debris = move.debris(landing, spaces)
    said = {
        Plural("prompt.brakes", "Uses {count} brake.", "Uses {count} brakes.", count=cost.brakes): cost.brakes,
        Plural("prompt.tires", "Uses {count} tire.", "Uses {count} tires.", count=cost.tires): cost.tires,
        Message("prompt.penalty", "Adds {score} to your score.", score=_trial_penalty(move, cost)): cost.overshoot
        and move.kind is TRIAL,
        Message("prompt.spins", "You spin."): cost.spin,
        Message("prompt.driver_point", "Spends a Driver Point."): spaces > move.longest,
        Message("prompt.stop_made", "Counts as a stop."): landing.spot.owed < landing.onward.owed,
        Plural(
            "prompt.stops_left",
            "You then owe {count} more stop.",
            "You then owe {count} more stops.",
            count=landing.spot.owed,
        ): 0 < landing.spot.owed < landing.onward.owed,
        Message("prompt.crosses_debris", "Crosses debris."): debris,
        Message("prompt.may_draft", "You may draft."): _touches(move, landing) and move.may_draft(landing, spaces),
        Message("prompt.contact", "Risks a collision."): _risks_collision(move, landing, spaces),
    }
    lines = [line for line, applies in said.items() if applies]
    return lines + _corner_ahead(landing.spot) + _pits_ahead(move.board, move.car, landing.spot)


def _pits_ahead(board: FormuleBoard, car: Car, spot: Spot) -> list[Message]:
    """Said only of a spot from which one move can turn in: many spaces beside the entry cannot."""
    if not (spot.to_pits and 1 <= car.lap < board.laps):
        return []
    return [
        Plural(
            "prompt.pits_ahead",
            "The pits are {count} space on.",
            "The pits are {count} spaces on.",
            count=min(spot.to_pits),
        )
    ]


def _corner_ahead(spot: Spot) -> list[Message]:
    if spot.space.in_corner or IN_CORNER not in spot.meets:
        return []
    return [
        Plural(
            "prompt.corner_ahead",
            "The corner is {count} space on.",
            "The corner is {count} spaces on.",
            count=spot.meets.index(IN_CORNER),
        )
    ]


def _place(landing: Landing, spaces: int) -> Message:
    lanes = (
        Message("prompt.left_lane", "left lane"),
        Message("prompt.middle_lane", "middle lane"),
        Message("prompt.right_lane", "right lane"),
    )
    lane = Message("prompt.pit_lane", "pit lane") if landing.space.in_pits else lanes[landing.space.lane]
    return Plural("prompt.space", "{count} space, {lane}", "{count} spaces, {lane}", count=spaces, lane=lane)


def coast_prompt(board: FormuleBoard, choices: Sequence[Step]) -> Prompt:
    centres, spaces = drawing_of(board.course).centres, board.course.circuit.spaces
    options = [
        Option(step, _place(board.course.spot(spaces[step[0]]).landing, step[1]), at=centres[step[0]])
        for step in cast("list[tuple[int, int]]", choices)
    ]
    return Prompt(Message("prompt.coast", "Steer the broken car"), tuple(options))
