"""Cockpit behind the interface that every game offers."""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import cast

from rules.cockpit.board import read_board
from rules.cockpit.bots import Bot
from rules.cockpit.corrections import RULES_VERSION
from rules.cockpit.drawing import Drawing
from rules.cockpit.figures import figures, read_table
from rules.cockpit.live import CockpitView
from rules.cockpit.race import MAX_CARS, CockpitRace
from rules.cockpit.replay import replay
from rules.engine.game import Figure
from rules.engine.live import Debrief, LiveView
from rules.engine.race import Driver, Race, SavedRace
from rules.engine.replay import Replay, TrackMap
from rules.engine.weekend import Setup

_BOARDS = {
    "Lagoa Serena": "lagoa-serena",
    "Serra do Vento": "serra-do-vento",
    "Porto das Gaivotas": "porto-das-gaivotas",
}


@cache
def _bundled() -> Mapping[str, str]:
    folder = files("rules.cockpit") / "boards"
    return {name: (folder / f"{stem}.txt").read_text(encoding="utf-8") for name, stem in _BOARDS.items()}


class CockpitEngine:
    rules_version = RULES_VERSION
    max_cars = MAX_CARS
    decisions_per_lap = 28

    def __init__(self, *, f1: bool) -> None:
        self._f1 = f1

    def tracks(self) -> Mapping[str, str]:
        return _bundled()

    def draw(self, track: str, overrides: Mapping[str, str] | None = None) -> TrackMap:
        return Drawing(read_board(track)).map()

    def figures(self, overrides: Mapping[str, str]) -> Sequence[Figure]:
        return figures(overrides, f1=self._f1)

    def new_race(self, setup: Setup, rules_version: int | None = None) -> CockpitRace:
        return CockpitRace(setup, rules_version or RULES_VERSION)

    def bots(self, race: Race, seed: int) -> Sequence[Driver]:
        race = cast(CockpitRace, race)
        return [Bot(race, car, seed) for car in race.cars]

    def watch(self, saved: SavedRace) -> LiveView:
        return CockpitView(saved)

    def debrief(self, saved: SavedRace, by_others: Container[int]) -> Mapping[int, Debrief]:
        return {}  # movement has no dice to set the decisions against

    def with_laps(self, overrides: Mapping[str, str], laps: int) -> dict[str, str]:
        return {**overrides, "race.laps": str(laps)}

    def laps(self, overrides: Mapping[str, str]) -> int:
        return read_table(overrides, f1=self._f1).laps

    def replay(self, saved: SavedRace) -> Replay:
        return replay(saved)


F1_ENGINE = CockpitEngine(f1=True)
F3_ENGINE = CockpitEngine(f1=False)
