"""Qualifying Sessions: from the recorder's counts to the starting grid."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import groupby
from typing import Generic, TypeVar

from rules.championship.accidents import check_die
from rules.errors import IllegalError
from rules.messages import Message, Plural

K = TypeVar("K")

MAX_BRAKES = 3
MAX_SESSIONS = 2
ACCIDENT_MOVES = 2  # one to engage PM, one to put the car right
DICE = Message("cockpit.tie.dice", "a higher roll")
_CRITERIA = (
    Message("cockpit.tie.moves", "fewer moves"),
    Message("cockpit.tie.gravel", "less gravel"),
    Message("cockpit.tie.skids", "fewer skids"),
    Message("cockpit.tie.brakes", "less braking"),
    Message("cockpit.tie.sixth", "more 6th gear"),
    Message("cockpit.tie.fifth", "more 5th gear"),
)


@dataclass(frozen=True, slots=True)
class Lap:
    """What the recorder counted. `moves` is the total, with what gravel, skids and brakes cost."""

    moves: int
    gravel: int = 0
    skids: int = 0
    brakes: int = 0
    sixth: int = 0
    fifth: int = 0

    def __post_init__(self) -> None:
        for count in fields(self):
            if getattr(self, count.name) < 0:
                raise IllegalError(Message("cockpit.negative_count", "A count cannot be negative."), count.name)
        if self.brakes > MAX_BRAKES:
            raise IllegalError(
                Message(
                    "cockpit.too_much_braking",
                    "The brakes may be used at most {most} times, not {used}.",
                    most=MAX_BRAKES,
                    used=self.brakes,
                ),
                "brakes",
            )
        least = max(1, self.sixth + self.fifth + self.brakes + ACCIDENT_MOVES * (self.gravel + self.skids))
        if self.moves < least:
            raise IllegalError(
                Plural(
                    "cockpit.too_few_moves",
                    "These counts take at least {count} move, not {moves}.",
                    "These counts take at least {count} moves, not {moves}.",
                    count=least,
                    moves=self.moves,
                ),
                "moves",
            )

    @property
    def merit(self) -> tuple[int, ...]:
        """Moves, then the five Tie-Breaks in Qualifying. Lower is better."""
        return (self.moves, self.gravel, self.skids, self.brakes, -self.sixth, -self.fifth)


@dataclass(frozen=True, slots=True)
class Qualified(Generic[K]):
    driver: K
    lap: Lap  # the better of the driver's sessions
    tie_break: Message | None  # what put the driver ahead of the next one on the same moves
    rolls: tuple[int, ...] = ()


def grid(sessions: Mapping[K, Sequence[Lap]], roll: Callable[[K], int]) -> list[Qualified[K]]:
    """The grid from pole back. `roll` throws a d6 for a driver, and is called only for ties that persist."""
    ranking = rank(sessions)
    try:
        driver = next(ranking)
        while True:
            driver = ranking.send(roll(driver))
    except StopIteration as done:
        qualified: list[Qualified[K]] = done.value
        return qualified


def rank(sessions: Mapping[K, Sequence[Lap]]) -> Generator[K, int, list[Qualified[K]]]:
    """As `grid`, but yields each driver who must roll, and is sent the roll."""
    best = {driver: better(laps) for driver, laps in sessions.items()}
    rolls: dict[K, list[int]] = {driver: [] for driver in best}

    def standing(driver: K) -> tuple[int, ...]:
        return (*best[driver].merit, *(-roll for roll in rolls[driver]))

    while True:
        order = sorted(best, key=standing)
        groups = [list(group) for _, group in groupby(order, standing)]
        if len(groups) == len(order):
            break
        for driver in next(group for group in groups if len(group) > 1):
            thrown = yield driver
            check_die(thrown, "roll", sides=6)
            rolls[driver].append(thrown)
    next_laps = [*(best[driver] for driver in order[1:]), None]
    return [
        Qualified(driver, best[driver], tie_break(best[driver], behind), tuple(rolls[driver]))
        for driver, behind in zip(order, next_laps, strict=False)
    ]


def better(laps: Sequence[Lap]) -> Lap:
    if not 1 <= len(laps) <= MAX_SESSIONS:
        raise IllegalError(
            Message("cockpit.sessions", "A driver runs one session or two, not {sessions}.", sessions=len(laps)),
            "sessions",
        )
    return min(laps, key=lambda lap: lap.merit)


def tie_break(lap: Lap, behind: Lap | None) -> Message | None:
    if behind is None or behind.moves != lap.moves:
        return None
    counts = zip(_CRITERIA, lap.merit, behind.merit, strict=True)
    return next((criterion for criterion, ours, theirs in counts if ours != theirs), DICE)
