"""A race is a setup and a list of steps. Chance takes its turn like any driver, so the list is the whole story."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import floor
from random import Random
from typing import TypeVar, final

from rules.championship.accidents import check_die
from rules.engine.weekend import Outcome, Setup
from rules.errors import IllegalError, MalformedError

Step = int | str | tuple["Step", ...]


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


T = TypeVar("T")
Script = Generator[Roll | Decision, Step, T]


class Race(ABC):
    """A weekend in progress. A game writes its rules as a script that yields whenever it needs a step."""

    def __init__(self, setup: Setup) -> None:
        """Starts the script, so a subclass calls this once its own state is ready."""
        self.setup = setup
        self.history: list[Step] = []
        self._script = self.script()
        self.pending: Roll | Decision | None = next(self._script, None)

    @abstractmethod
    def script(self) -> Script[None]: ...

    @abstractmethod
    def choices(self) -> Sequence[Step]:
        """Every legal answer to the pending decision."""

    @abstractmethod
    def refusal(self, step: Step) -> str | None:
        """Why `step` does not answer the pending decision, or None if it does."""

    @abstractmethod
    def outcome(self) -> Outcome:
        """The classification, once nothing is pending."""

    def play(self, step: Step) -> None:
        """The checked way in, for people and saved races."""
        if self.pending is None:
            raise IllegalError("The race is over.")
        if isinstance(self.pending, Roll):
            if type(step) is not int:
                raise MalformedError(f"A die roll is a whole number, not {step!r}.")
            check_die(step, sides=self.pending.sides)
        elif reason := self.refusal(step):
            raise IllegalError(reason)
        self.push(step)

    def push(self, step: Step) -> None:
        """The unchecked way in, for a step known to be legal."""
        self.history.append(step)
        try:
            self.pending = self._script.send(step)
        except StopIteration:
            self.pending = None


# A driver is given the race alone, which holds no dice to come.
Driver = Callable[[Decision], Step]


def run(race: Race, drivers: Sequence[Driver], dice: Random) -> Outcome:
    """Plays the weekend to its end."""
    # Only `random()` is promised to give the same sequence on every version of Python.
    random, history, script = dice.random, race.history, race._script
    pending = race.pending
    with suppress(StopIteration):  # `push`, written out, since a call for each step adds up
        while pending is not None:
            if type(pending) is Roll:
                step: Step = floor(random() * pending.sides) + 1
            else:
                race.pending = pending
                step = drivers[pending.car](pending)
            history.append(step)
            pending = script.send(step)
    race.pending = None
    return race.outcome()
