"""Formule Dé as the rest of the product sees it."""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from rules.engine.game import Engine, Figure
from rules.engine.live import Debrief, LiveView
from rules.engine.race import Driver, Race, SavedRace
from rules.engine.replay import Replay, TrackMap
from rules.engine.weekend import Setup
from rules.formule_de.bots.driver import bots_for
from rules.formule_de.bots.garage import offer_for
from rules.formule_de.circuit import Circuit
from rules.formule_de.corrections import RULES_VERSION
from rules.formule_de.debrief import debrief
from rules.formule_de.drawing import Drawing
from rules.formule_de.figures import MAX_CARS, describe, figures_for
from rules.formule_de.live import FormuleView
from rules.formule_de.profile import read_profile
from rules.formule_de.race import FormuleRace
from rules.formule_de.replay import replay


@cache
def _bundled() -> Mapping[str, str]:
    """The files are numbered in calendar order."""
    found = sorted(files("rules.formule_de").joinpath("circuits").iterdir(), key=lambda file: file.name)
    texts = [file.read_text(encoding="utf-8") for file in found if file.name.endswith(".txt")]
    return MappingProxyType({read_profile(text).name: text for text in texts})


class FormuleDe:
    rules_version = RULES_VERSION
    max_cars = MAX_CARS
    decisions_per_lap = 38

    def tracks(self) -> Mapping[str, str]:
        return _bundled()

    def draw(self, track: str, overrides: Mapping[str, str] | None = None) -> TrackMap:
        return Drawing(Circuit(read_profile(track), figures_for(overrides or {}))).map

    def figures(self, overrides: Mapping[str, str]) -> Sequence[Figure]:
        return describe(overrides)

    def new_race(self, setup: Setup, rules_version: int | None = None) -> FormuleRace:
        return FormuleRace(setup, rules_version=rules_version or RULES_VERSION)

    def bots(self, race: Race, seed: int) -> Sequence[Driver]:
        assert isinstance(race, FormuleRace)
        return bots_for(race, seed, [offer_for(race.setup.options)] * len(race.setup.entrants))

    def watch(self, saved: SavedRace) -> LiveView:
        return FormuleView(saved)

    def debrief(self, saved: SavedRace, by_others: Container[int]) -> Mapping[int, Debrief]:
        return debrief(saved, by_others)

    def with_laps(self, overrides: Mapping[str, str], laps: int) -> dict[str, str]:
        return {**overrides, "laps": str(laps)}

    def laps(self, overrides: Mapping[str, str]) -> int:
        return figures_for(overrides).laps

    def replay(self, saved: SavedRace) -> Replay:
        return replay(saved)


ENGINE: Engine = FormuleDe()
