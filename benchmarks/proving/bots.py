"""How good the best bot is: alone against the solved optimum, in traffic, and against bots with short lookahead."""

from random import Random

from rules.championship.terms import Game, Skill, Status
from rules.engine.race import Decision, Driver, Step, run
from rules.engine.sample import sample_field, seeded_race
from rules.engine.weekend import Setup
from rules.formule_de.bots.course_index import MOST_BRAKES, MOST_TIRES
from rules.formule_de.bots.solver import MOVE
from rules.formule_de.bots.tables import table_for
from rules.formule_de.car import DecisionKind
from rules.formule_de.engine import ENGINE
from rules.formule_de.figures import MAX_CARS
from rules.formule_de.handling import Fittings
from rules.formule_de.race import FormuleRace

# The mean lap of the best bot of github.com/pjsavola/formulad, which has a looser wear rule.
REFERENCE_MOVES = {
    "Monaco": 20.3, "Monza": 13.9, "Spa": 18.3, "Silverstone": 16.2, "France": 16.6, "Portugal": 15.1,
    "San Marino": 14.9, "Barcelona": 17.1, "Montreal": 16.4, "Hockenheim": 15.4, "Zandvoort": 13.5,
}  # fmt: skip

# The solver's own terms: one lap, a plain start, no engine checks and no skipped gears.
_SOLO = {"laps": "1", "stall_on": "0", "great_start_on": "21", "engine_trigger": "21"} | dict.fromkeys(
    ("skip_one", "skip_two", "skip_three"), "5, 0, 0"
)
_SOLO_CAR: dict[str, Step] = {
    DecisionKind.FITTINGS: Fittings().step,
    DecisionKind.DESIGN: (MOST_TIRES, MOST_BRAKES, 1, 1, 3, 1),
}


def _dry(track: str) -> str:
    lines = [line for line in track.splitlines() if not line.lower().startswith(("rain", "variable"))]
    return "\n".join([*lines, "rain: never"])


def _solo_setup(track: str) -> Setup:
    return Setup(Game.FORMULE_DE, _dry(track), sample_field(1), grid=(0,), overrides=_SOLO)


def solve_circuit(track: str) -> None:
    """Compiles a circuit and solves a race of three laps on it."""
    board = FormuleRace(Setup(Game.FORMULE_DE, _dry(track), sample_field(1))).board
    table_for(board.course, (board.handling(Fittings()),) * 3)


def solved_lap(track: str) -> float:
    """The expected moves from pole on hard tires, with 10 tires and 4 brakes."""
    board = FormuleRace(_solo_setup(track)).board
    table = table_for(board.course, (board.handling(Fittings()),) * 2)  # it crosses the line twice
    return table.from_rest(board.course.grid[0], 0, MOST_TIRES, MOST_BRAKES) / MOVE


def solo_lap(track: str, laps: int) -> float:
    """The best bot's mean on the same terms. A lap that it fails to finish counts double."""
    setup, moves = _solo_setup(track), 0
    for seed in range(laps):
        race = ENGINE.new_race(setup)
        outcome = run(race, [_in_the_solo_car(ENGINE.bots(race, seed)[0])], Random(seed))
        moves += outcome.moves if outcome.cars[0].status is Status.FINISHED else round(2 * solved_lap(track))
    return moves / laps


def _in_the_solo_car(bot: Driver) -> Driver:
    def drive(decision: Decision) -> Step:
        return _SOLO_CAR.get(decision.kind) or bot(decision)

    return drive


def finishing_rate(track: str, races: int) -> float:
    """Of ten of the best bots in dry races."""
    setup = Setup(Game.FORMULE_DE, _dry(track), sample_field(MAX_CARS), qualifying=False)
    cars = [car for seed in range(races) for car in seeded_race(ENGINE, setup, seed).outcome().cars]
    return sum(car.status is Status.FINISHED for car in cars) / len(cars)


def winning_rate(track: str, races: int) -> float:
    """The share of races that five aces win against five rookies, from a drawn grid, in the usual weather."""
    setup = Setup(Game.FORMULE_DE, track, sample_field(MAX_CARS, (Skill.ACE, Skill.ROOKIE)), qualifying=False)
    firsts = [seeded_race(ENGINE, setup, seed).outcome().cars[0] for seed in range(races)]
    return sum(car.place == 1 and setup.entrants[car.car].skill is Skill.ACE for car in firsts) / races
