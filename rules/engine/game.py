"""What a game offers to the rest of the product."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.engine.race import Driver, Race, Step
from rules.engine.replay import Replay, TrackMap
from rules.engine.weekend import Setup


@dataclass(frozen=True, slots=True)
class Figure:
    """One line of a game's table. `value` is text in the form that an override takes."""

    key: str
    topic: str
    label: str
    value: str
    origin: str
    overridden: bool = False


class Engine(Protocol):
    """Methods raise `RuleError` for a track, a table or a setup that cannot be raced."""

    rules_version: int
    max_cars: int

    def tracks(self) -> Mapping[str, str]:
        """The bundled circuits or boards in calendar order: name to text."""

    def draw(self, track: str) -> TrackMap:
        """Checks a track's text and draws it."""

    def figures(self, overrides: Mapping[str, str]) -> Sequence[Figure]:
        """Checks a season's overrides and returns the table in force."""

    def new_race(self, setup: Setup) -> Race: ...

    def bots(self, race: Race, seed: int) -> Sequence[Driver]:
        """One bot for each entrant, at its skill. The seed drives their whims, never the dice."""

    def replay(self, setup: Setup, history: Sequence[Step]) -> Replay: ...
