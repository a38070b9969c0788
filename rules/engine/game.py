"""What a game offers to the rest of the product."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from rules.engine.live import Debrief, LiveView
from rules.engine.race import Driver, Race, SavedRace
from rules.engine.replay import Replay, TrackMap
from rules.engine.weekend import Setup
from rules.errors import MalformedError
from rules.messages import Labelled, Message


@dataclass(frozen=True, slots=True)
class Figure:
    """One line of a game's table. `value` is text in the form that an override takes."""

    key: str
    topic: Message
    label: Message
    value: str
    origin: Message
    assumed: bool  # in part at least, since the rulebooks that we hold do not give it
    overridden: bool = False
    choices: tuple[str, ...] = ()  # of a figure that is one of a few words


def refuse_figure(key: str, label: Message, text: Labelled, reason: Message) -> MalformedError:
    refusal = Message("figure.refused", "{figure} cannot be “{text}”. {reason}")
    return MalformedError(refusal.given(figure=Labelled(key, label), text=text, reason=reason), key)


class Engine(Protocol):
    """One game. Methods raise `RuleError` for a track, a table or a setup that cannot be raced."""

    rules_version: int  # the newest; every earlier one is still played, for the races saved under it
    max_cars: int
    decisions_per_lap: int  # roughly, for one car

    def tracks(self) -> Mapping[str, str]:
        """The bundled circuits or boards in calendar order: name to text."""

    def draw(self, track: str, overrides: Mapping[str, str] | None = None) -> TrackMap:
        """Checks a track's text and draws it."""

    def figures(self, overrides: Mapping[str, str]) -> Sequence[Figure]:
        """Checks a season's overrides and returns the table in force."""

    def new_race(self, setup: Setup, rules_version: int | None = None) -> Race: ...

    def bots(self, race: Race, seed: int) -> Sequence[Driver]:
        """One bot for each entrant, at its skill. The seed drives their mistakes, never the dice.

        A bot is a function of the race as it stands and of the seed, so a new one can take a seat at any step.
        """

    def watch(self, saved: SavedRace) -> LiveView:
        """The race so far, to be played on. Its steps were checked when they were made, and are not again."""

    def debrief(self, saved: SavedRace, by_others: Container[int]) -> Mapping[int, Debrief]:
        """What the dice and the decisions were worth to each car of a finished race, where the game can say."""

    def with_laps(self, overrides: Mapping[str, str], laps: int) -> dict[str, str]:
        """These overrides, for a race of that many laps."""

    def laps(self, overrides: Mapping[str, str]) -> int: ...

    def replay(self, saved: SavedRace) -> Replay:
        """The race as far as it has got."""
