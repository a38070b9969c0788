"""What a bot plans ahead: its run-up in qualifying, its tyres, and whether a pit stop pays."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rules.cockpit.lines import SOLVERS_KEPT, Solver, position
from rules.cockpit.movement import NEUTRAL, Move
from rules.cockpit.panel import BISCOITO, SLICK, repair_turns, speed_limit
from rules.cockpit.qualifying import MAX_BRAKES
from rules.cockpit.table import PARTS, TOP_GEAR, TYRES

_LAPS_PER_CARD = 0.6  # how long a weather card stays up, on average
_RETIREMENT = 100.0  # in moves
_FRAILTY = 3.0  # moves a lap that a bot would give to be rid of a pin on the brink of Abandon


class RunUp(NamedTuple):
    square: int
    moves: tuple[tuple[int, Move], ...]  # each after the position that it is made from; the last one crosses the line


class PlannedStop(NamedTuple):
    gain: float  # moves saved, after the repairs but before the time lost slowing down and getting away
    jobs: tuple[str, ...]


@lru_cache(maxsize=SOLVERS_KEPT)
def run_up(solver: Solver) -> RunUp:
    """The best approach to a flying lap. Moves before the line are free, so it tries every one without brakes."""
    board, line = solver.board, solver.flying_lap(MAX_BRAKES)
    routes = {position(square, board.forwards(square), NEUTRAL): RunUp(square, ()) for square in board.run_up}
    zone, queue, launches = set(board.run_up), list(routes), []
    for at in queue:
        square, moves = routes[at]
        for _, move, run, landing in line.options(at):
            if move[2] or run.leaves_track or run.skids:
                continue
            if run.crossed > 0:
                launches.append((line.values.item(landing), -move[0], RunUp(square, (*moves, (at, move)))))
            elif run.end in zone and landing not in routes:
                routes[landing] = RunUp(square, (*moves, (at, move)))
                queue.append(landing)
    # Where oil bars every clean way over the line, the bot sets off from beside it.
    return min(launches)[2] if launches else RunUp(min(board.before_line), ())


@lru_cache(maxsize=1024)
def chance_of_rain(raining: bool, forecast: float, laps_left: int) -> float:
    """The chance over the rest of the race: the card that is up counts for a while, and then the forecast."""
    now = min(1.0, _LAPS_PER_CARD / max(1, laps_left))
    return round(now * raining + (1 - now) * forecast, 1)


class Strategist:
    """Prices the rest of a race for a car in a given state. The same few states come up again and again."""

    def __init__(self, solver: Solver) -> None:
        self._solver, self._sections = solver, solver.table.sections
        self.best_stop = lru_cache(maxsize=20_000)(self._best_stop)
        self._time_left = lru_cache(maxsize=50_000)(self._drive_on)

    def _best_stop(self, pins: tuple[int, ...], tyre_type: str, rain: float, laps_left: int) -> PlannedStop:
        """Tries every set of repairs against driving on as the car is."""
        new_type = tyre_type if rain == 0.5 else BISCOITO if rain > 0.5 else SLICK
        unsuitable = {SLICK: rain, BISCOITO: round(1 - rain, 1)}
        turns = [repair_turns(section, pin) for section, pin in zip(self._sections, pins, strict=True)]
        if not pins[TYRES] and new_type != tyre_type:
            turns[TYRES] = 1
        worn = [part for part in range(len(PARTS)) if turns[part]]
        as_it_is = self._time_left(pins, unsuitable[tyre_type], laps_left)
        stops = [PlannedStop(0, ())]
        for parts in (chosen for count in range(len(worn)) for chosen in combinations(worn, count + 1)):
            repaired = tuple(0 if part in parts else pin for part, pin in enumerate(pins))
            after = self._time_left(repaired, unsuitable[new_type if TYRES in parts else tyre_type], laps_left)
            jobs = tuple(new_type if part == TYRES else PARTS[part] for part in parts for _ in range(turns[part]))
            stops.append(PlannedStop(as_it_is - after - len(jobs), jobs))
        return max(stops)

    def _drive_on(self, pins: tuple[int, ...], unsuitable: float, laps_left: int) -> float:
        """Moves from the line to the flag, with a price on the risk of having to abandon."""
        if not laps_left:
            return 0.0
        lap_time = self._solver.lap_time
        worn = tuple(pin + wear for pin, wear in zip(pins, self._solver.table.events.lap, strict=True))
        strain = max(pin / section.abandon for pin, section in zip(worn, self._sections, strict=True))
        if strain >= 1:
            return laps_left * (lap_time(TOP_GEAR) + _RETIREMENT)
        top = speed_limit(self._sections, worn, unsuitable_tyres=False)
        lap = (1 - unsuitable) * lap_time(top) + unsuitable * lap_time(max(1, top - 1))
        return lap + _FRAILTY * strain**4 + self._time_left(worn, unsuitable, laps_left - 1)


@lru_cache(maxsize=SOLVERS_KEPT)
def strategist_for(solver: Solver) -> Strategist:
    return Strategist(solver)
