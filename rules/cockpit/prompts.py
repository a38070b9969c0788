"""Each decision as it is put to a person, with what the rules say that each answer leads to."""

from typing import cast

from rules.cockpit.car import Car
from rules.cockpit.drawing import Drawing
from rules.cockpit.flying_lap import PLACE, POINT, FlyingLap
from rules.cockpit.movement import GEAR_NAMES, NEUTRAL, Move, Run, runs_on
from rules.cockpit.panel import TYRE_LABELS, TYRE_TYPES, repair_turns
from rules.cockpit.race import LEAVE, PIT_WORK, REJOIN, TYRE_CHOICE, WAIT, CockpitRace
from rules.cockpit.table import HIGH_SPEED, PART_LABELS, PARTS, Wear
from rules.engine.live import Option, Prompt, Risk
from rules.engine.race import Decision
from rules.messages import Listed, Message, Plural, sentences

_COMPASS = (
    Message("prompt.east", "east"),
    Message("prompt.south_east", "south-east"),
    Message("prompt.south_west", "south-west"),
    Message("prompt.west", "west"),
    Message("prompt.north_west", "north-west"),
    Message("prompt.north_east", "north-east"),
)
_NO_BRAKES, _BRAKES = Message("prompt.no_brakes", "No brakes"), Message("prompt.with_brakes", "With brakes")
_GRAVEL = Message("prompt.gravel", "You go into the gravel.")
_WRONG_WAY = Message("prompt.wrong_way", "This is the wrong way round.")
_RISKS = list(Risk)


def prompt_for(race: CockpitRace, drawing: Drawing) -> Prompt:
    decision = cast(Decision, race.pending)
    car, choices = race.cars[decision.car], race.choices()
    squares = cast("list[int]", choices)
    if decision.kind == PLACE:
        return Prompt(
            Message("prompt.place", "Choose where your run-up starts"),
            tuple(
                _square(race, drawing, square)
                for square in sorted(squares, key=lambda square: -race.board.to_go[square])
            ),
            Message("prompt.place_hint", "Moves before the finish line are not counted."),
        )
    if decision.kind == POINT:
        sides = (_side(race, drawing, (race.session or car).square, side) for side in squares)
        options = tuple(sorted(sides, key=lambda option: _RISKS.index(option.risk)))
        return Prompt(
            Message("prompt.point", "Point the car"),
            options,
            Message("prompt.point_hint", "It will leave by this side."),
        )
    if decision.kind == REJOIN:
        waiting = (Option(WAIT, Message("prompt.wait", "Wait")),)
        options = waiting if WAIT in choices else tuple(_square(race, drawing, square) for square in squares)
        return Prompt(Message("prompt.rejoin", "Rejoin the track"), options)
    if decision.kind == TYRE_CHOICE:
        percent = round(100 * race.track.weather.chance_of_rain)
        hint = Message("cockpit.event.forecast", "The forecast gives a {percent}% chance of rain.", percent=percent)
        return Prompt(Message("prompt.tyres", "Choose your tyres"), tuple(_job(car, kind) for kind in TYRE_TYPES), hint)
    if decision.kind == PIT_WORK:
        jobs = tuple(_job(car, job) for job in cast("list[str]", choices))
        return Prompt(
            Message("prompt.pit_work", "Tell the mechanics"),
            jobs,
            Message("prompt.pit_work_hint", "Each job takes a turn."),
        )
    return _move_prompt(race, drawing, car)


def _square(race: CockpitRace, drawing: Drawing, square: int) -> Option:
    label = Plural(
        "prompt.square", "{count} square from the line", "{count} squares from the line", count=race.board.to_go[square]
    )
    return Option(square, label, risk=Risk.COSTLY if square in race.board.oil else Risk.FREE, at=drawing.centre(square))


def _side(race: CockpitRace, drawing: Drawing, square: int, side: int) -> Option:
    """A way to point the car, with what its first square of travel would meet."""
    run = runs_on(race.board)[square][side][1]
    warning = _GRAVEL if run.leaves_track else _WRONG_WAY if _goes_backwards(race, square, run) else None
    at = drawing.centre(race.board.beside[square][side])
    return Option(side, _COMPASS[side], warning, Risk.COSTLY if warning else Risk.FREE, at=at)


def _goes_backwards(race: CockpitRace, square: int, run: Run) -> bool:
    return race.board.to_go[run.end] - run.crossed * race.board.length > race.board.to_go[square]


def _job(car: Car, job: str) -> Option:
    if job == LEAVE:
        return Option(job, Message("prompt.leave", "Leave the pits"))
    if job in TYRE_TYPES:
        suits = (Message("prompt.slick", "They suit the sun."), Message("prompt.biscoito", "They suit the rain."))
        return Option(
            job, Message("prompt.fit_tyres", "Fit {tyres} tyres", tyres=TYRE_LABELS[job]), suits[TYRE_TYPES.index(job)]
        )
    part = PARTS.index(job)
    turns = repair_turns(car.panel.table.sections[part], car.panel.pins[part])
    detail = Plural("prompt.repair_turns", "It needs {count} turn.", "It needs {count} turns.", count=turns)
    return Option(job, Message("prompt.repair", "Repair: {parts}", parts=PART_LABELS[part]), detail)


def _move_prompt(race: CockpitRace, drawing: Drawing, car: Car) -> Prompt:
    controls = race.controls(car)
    moves = controls.moves()
    braking = any(brakes for _, _, brakes in moves)
    options = [_move_option(race, drawing, car, move, grouped=braking) for move in moves]
    options.sort(key=lambda option: (option.group == _BRAKES, _RISKS.index(option.risk), -cast(Move, option.answer)[0]))
    hint = Message("prompt.cockpit_move_hint", "Each number is the gear that takes you there.")
    if race.session:
        hint = sentences([hint, _flying_lap_so_far(race.session)])
    return Prompt(Message("prompt.cockpit_move", "Choose a gear and a square"), tuple(options), hint)


def _flying_lap_so_far(lap: FlyingLap) -> Message:
    if not lap.timed:
        return Message("prompt.run_up", "The count starts at the line.")
    return Plural(
        "prompt.moves_counted", "{count} move counted so far.", "{count} moves counted so far.", count=lap.moves_counted
    )


def _move_option(race: CockpitRace, drawing: Drawing, car: Car, move: Move, *, grouped: bool) -> Option:
    gear, heading, brakes = move
    if lap := race.session:
        run, hit = runs_on(race.board)[lap.square][heading][race.table.squares[gear] - brakes], None
    else:
        run, hit = race.track.run_of(car, move)
    lines, end = [], run.end
    if hit:
        lines.append(Message("prompt.hits", "You hit {car}.", car=race.setup.entrants[hit.index].name))
        end = hit.square
    elif run.leaves_track:
        lines.append(_GRAVEL)
        end = race.board.beside[run.end][heading]
    elif run.skids:
        lines.append(Message("prompt.skid", "You skid on the oil."))
    if _goes_backwards(race, (lap or car).square, run):
        lines.append(_WRONG_WAY)
    risk = Risk.COSTLY if lines else Risk.FREE
    if not lap and race.table.f1:
        lines += _in_the_race(race, car, move, run, hit)
        if _retires(race, car, move, run, hit):
            lines, risk = [*lines, Message("prompt.eliminates", "This puts you out of the race.")], Risk.OUT
    return Option(
        move,
        Message("prompt.gear_and_heading", "{gear}, {heading}", gear=GEAR_NAMES[gear], heading=_COMPASS[heading]),
        sentences(lines) if lines else None,
        risk,
        group=(_BRAKES if brakes else _NO_BRAKES) if grouped else None,
        at=drawing.centre(end),
        mark=GEAR_NAMES[NEUTRAL] if gear == NEUTRAL else Message("prompt.gear_mark", "{gear}", gear=gear),
    )


def _in_the_race(race: CockpitRace, car: Car, move: Move, run: Run, hit: Car | None) -> list[Message]:
    if hit and race.track.calls_for_new_start():
        return [Message("prompt.new_start", "The race starts again.")]
    if move[0] == NEUTRAL and car.square in race.board.pits:
        return [Message("prompt.pit_here", "You stop for the mechanics.")]
    worn = [
        Message("prompt.pins", "{part} +{pins}", part=part, pins=pins)
        for part, pins in zip(PART_LABELS, _wear(race, car, move, run, hit), strict=True)
        if pins
    ]
    return [Message("prompt.wear", "Wear: {parts}.", parts=Listed(worn, ","))] if worn else []


def _completes_lap(car: Car, run: Run) -> bool:
    return run.crossed > 0 and car.crossings > car.laps


def _wear(race: CockpitRace, car: Car, move: Move, run: Run, hit: Car | None) -> Wear:
    events, high = race.table.events, move[0] >= HIGH_SPEED
    accident = events.hitter[high] if hit else events.gravel[high] if run.leaves_track else events.skid
    rows = [accident] * bool(hit or run.leaves_track or run.skids) + [events.braking] * move[2]
    rows += [events.lap] * _completes_lap(car, run)
    return tuple(sum(row[part] for row in rows) for part in range(len(PARTS)))


def _retires(race: CockpitRace, car: Car, move: Move, run: Run, hit: Car | None) -> bool:
    if _completes_lap(car, run) and car.laps + 1 == race.table.laps:
        return False
    if hit and race.track.calls_for_new_start():
        return not car.has_reserve
    pins = zip(car.panel.pins, _wear(race, car, move, run, hit), race.table.sections, strict=True)
    return any(pin + more >= section.abandon for pin, more, section in pins)
