"""What goes into a race weekend and what comes out. A car is its index in `Setup.entrants`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from rules.championship.accidents import AccidentRules
from rules.championship.terms import Cause, Game, OptionalRule, Session, Skill, Status
from rules.errors import IllegalError
from rules.messages import Message


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    team: str
    skill: Skill = Skill.CLUB
    pit: int = 1  # 1 is the farthest from the exit
    driver_points: int = 0  # how many may be spent in this race
    team_points: int = 0  # how many are offered to this car
    sent_back: int = 0  # on a grid left to the game, it starts behind every car with a lower figure


@dataclass(frozen=True, slots=True)
class Setup:
    game: Game
    track: str  # the circuit's or board's own text, so that a saved race outlives an edit to it
    entrants: tuple[Entrant, ...]
    grid: tuple[int, ...] | None = None  # cars from pole back; None leaves it to the game
    qualifying: bool = True  # with no grid given: a timed session, or else the game's dice
    options: frozenset[OptionalRule] = frozenset()
    accidents: AccidentRules | None = None  # None: nobody rolls
    overrides: Mapping[str, str] = field(default_factory=dict)  # changes to the game's table of figures


def check_setup(setup: Setup, games: Collection[Game], max_cars: int) -> None:
    """Refuses a setup that is for another game, has too many cars or none, or has a wrong grid."""
    cars, game = len(setup.entrants), Game(setup.game)
    if game not in games:
        raise IllegalError(Message("setup.other_game", "This track is not for {game}.", game=game.message), "game")
    if not 1 <= cars <= max_cars:
        raise IllegalError(
            Message(
                "setup.field_size",
                "A {game} race has 1 to {most} cars, not {cars}.",
                game=game.message,
                most=max_cars,
                cars=cars,
            ),
            "entrants",
        )
    if setup.grid is not None and sorted(setup.grid) != list(range(cars)):
        raise IllegalError(Message("setup.grid", "The grid must list every car once."), "grid")


@dataclass(frozen=True, slots=True)
class Classified:
    car: int
    status: Status
    grid: int | None
    place: int | None
    laps: int
    cause: Cause | None = None
    out_order: int | None = None  # 1 is the first car to drop out
    driver_points_spent: int = 0
    team_points_spent: int = 0


@dataclass(frozen=True, slots=True)
class AccidentRoll:
    car: int
    session: Session
    first_roll: int
    second_roll: int | None
    first_lap: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    cars: tuple[Classified, ...]  # one for each entrant, finishers first
    accidents: tuple[AccidentRoll, ...]
    moves: int  # made by all cars, in every session
    restarts: int = 0
    stopped: bool = False  # ended early by a serious accident
