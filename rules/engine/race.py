"""A race is a setup and a list of steps. Chance takes its turn like any driver, so the list is the whole story."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from math import floor
from random import Random
from typing import TypeGuard, TypeVar, final
from zlib import crc32

from rules.championship.accidents import check_die
from rules.engine.weekend import Outcome, Setup
from rules.errors import IllegalError, MalformedError, RuleError
from rules.messages import Message

Step = int | str | tuple["Step", ...]
MAX_NESTING = 4  # tuples within one step
_NOT_A_STEP = Message("race.not_a_step", "An answer is a whole number, a word, or a tuple of those.")


@final
@dataclass(frozen=True, slots=True)
class Roll:
    """The race waits for one die."""

    sides: int


@dataclass(frozen=True, slots=True)
class Decision:
    """The race waits for a driver."""

    car: int
    kind: str


@dataclass(frozen=True, slots=True)
class SavedRace:
    rules_version: int
    setup: Setup
    steps: tuple[Step, ...]


T = TypeVar("T")
Script = Generator[Roll | Decision, Step, T]


class Race(ABC):
    """A weekend in progress. A game writes its rules as a script that yields whenever it needs a step."""

    def __init__(self, setup: Setup, rules_version: int) -> None:
        """Starts the script, so a subclass calls this once its own state is ready."""
        self.setup, self.rules_version = setup, rules_version
        self.history: list[Step] = []
        self._script = self.script()
        self.pending: Roll | Decision | None = next(self._script, None)

    @abstractmethod
    def script(self) -> Script[None]: ...

    @abstractmethod
    def choices(self) -> Sequence[Step]:
        """Every legal answer to the pending decision."""

    @abstractmethod
    def decision_refusal(self, decision: Decision, step: Step) -> Message | None:
        """Why a well-formed step does not answer this decision, or None if it does."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """The classification, once nothing is pending."""

    def refusal(self, step: object) -> Message | None:
        """Why `play` would refuse this value, or None if it would not."""
        try:
            self._checked(step)
        except RuleError as refusal:
            return refusal.message
        return None

    def play(self, step: object) -> None:
        """The checked way in, for people and saved races. A refusal changes nothing."""
        self.push(self._checked(step))

    def _checked(self, step: object) -> Step:
        if self.pending is None:
            raise IllegalError(Message("race.over", "The race is over."))
        if not _is_step(step, MAX_NESTING):
            raise MalformedError(_NOT_A_STEP)
        if isinstance(self.pending, Decision):
            if reason := self.decision_refusal(self.pending, step):
                raise IllegalError(reason)
        elif isinstance(step, int):
            check_die(step, sides=self.pending.sides)
        else:
            raise MalformedError(Message("race.roll_not_a_number", "A die roll is a whole number."))
        return step

    def push(self, step: Step) -> None:
        """The unchecked way in, for a step known to be legal."""
        self.history.append(step)
        try:
            self.pending = self._script.send(step)
        except StopIteration:
            self.pending = None


def _is_step(value: object, depth: int) -> TypeGuard[Step]:
    """Exact types only: `True` and `2.0` equal whole numbers, but would not be saved as them."""
    if type(value) is tuple:
        return depth > 0 and all(_is_step(item, depth - 1) for item in value)
    return type(value) is int or type(value) is str


def step_from_json(value: object, depth: int = MAX_NESTING) -> object:
    """A decoded JSON value with its lists as tuples, for `play` to check."""
    return tuple(step_from_json(item, depth - 1) for item in value) if type(value) is list and depth else value


# A driver is given the race alone, which holds no dice to come.
Driver = Callable[[Decision], Step]


def run(race: Race, drivers: Sequence[Driver], dice: Random) -> Outcome:
    """Plays the weekend to its end."""
    # Only `random()` is promised to give the same sequence on every version of Python.
    random, push = dice.random, race.push
    while (pending := race.pending) is not None:
        push(floor(random() * pending.sides) + 1 if type(pending) is Roll else drivers[pending.car](pending))
    return race.outcome()


def luck(race: Race, seed: int) -> float:
    """A bot's own chance for the pending decision, from 0 up to 1. It is the same whenever it is asked for."""
    return crc32(b"%d" % crc32(b"%d %d" % (seed, len(race.history)))) / 2**32
