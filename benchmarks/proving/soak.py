"""Plays seeded races, then plays each again from its saved form with every step checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from rules.championship.accidents import AccidentRules, Harm
from rules.championship.terms import Game, OptionalRule, Skill
from rules.engine import saved
from rules.engine.race import Race
from rules.engine.sample import sample_field, seeded_race
from rules.engine.weekend import Setup
from rules.errors import RuleError
from rules.formule_de.board import FormuleBoard
from rules.formule_de.car import Car
from rules.formule_de.circuit import Space
from rules.formule_de.engine import ENGINE
from rules.formule_de.events import Event
from rules.formule_de.figures import MAX_CARS
from rules.formule_de.race import FormuleRace

_BY_TABLES = OptionalRule.SOFT_AND_RAIN_TIRES, OptionalRule.EXPERIMENTAL_ENGINE, OptionalRule.HIGH_WING


@dataclass(slots=True)
class Soak:
    races: int = 0
    moves: int = 0
    longest_race_turns: int = 0
    restarts: int = 0
    stopped: int = 0
    harms: list[Harm] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def share(self, *harms: Harm) -> float:
        return sum(harm in harms for harm in self.harms) / max(1, len(self.harms))

    def margin(self, odds: float) -> float:
        """The 95% sampling error of a share of the accident rolls."""
        return 1.96 * sqrt(odds * (1 - odds) / max(1, len(self.harms)))


class Marshal:
    """Looks over the board after every move."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self._path: dict[Car, list[Space]] = {}

    def note(self, event: Event, car: Car | None, details: dict[str, object]) -> None:
        pass

    def littered(self, space: Space) -> None:
        pass

    def drove(self, car: Car, spaces: list[Space]) -> None:
        self._path[car] = [car.spot.space, *spaces]

    def end_frame(self, board: FormuleBoard) -> None:
        spaces = [car.spot.space for car in board.cars if car.running]
        if len(set(spaces)) < len(spaces):
            self.faults.append(f"two cars share a space on turn {board.turn}")
        if min(min(car.wear) for car in board.cars) < 0:
            self.faults.append(f"negative wear on turn {board.turn}")
        if board.turn == 0:
            self._path.clear()  # time trials, each driven alone before the grid was filled
        for car, path in self._path.items():
            if any(board.occupant[space.id] not in (None, car) for space in path):
                self.faults.append(f"{car.name} drives through a car on turn {board.turn}")
        self._path.clear()


def soak(races: int, tracks: list[str], progress: Callable[[int], None] | None = None) -> Soak:
    """Ten cars of mixed skill. Half of the races have every optional rule, and the rest some at random."""
    report, rules = Soak(), AccidentRules()
    entries = [(seed * len(tracks) // races, _options(seed), seed) for seed in range(races)]
    # Races that share solved tables run together, since a circuit's tables under every vote outgrow the cache.
    entries.sort(key=lambda entry: (entry[0], [rule in entry[1] for rule in _BY_TABLES]))
    for number, options, seed in entries:
        track = tracks[number]
        setup = Setup(Game.FORMULE_DE, track, sample_field(MAX_CARS, list(Skill), 1), options=options, accidents=rules)
        race = seeded_race(ENGINE, setup, seed)
        outcome = race.outcome()
        report.races += 1
        report.moves += outcome.moves
        report.restarts += outcome.restarts
        report.stopped += outcome.stopped
        report.harms += [rules.harm(roll.first_roll, roll.second_roll) for roll in outcome.accidents]
        report.faults += [f"seed {seed}: {fault}" for fault in _play_again(race, report)]
        if progress:
            progress(report.races)
    return report


def _options(seed: int) -> frozenset[OptionalRule]:
    luck = Random(f"options {seed}")
    return frozenset(rule for rule in OptionalRule if seed % 2 or luck.random() < 0.5)


def _play_again(race: Race, report: Soak) -> list[str]:
    record, marshal = saved.loads(saved.dumps(saved.save(race))), Marshal()
    again = FormuleRace(record.setup, marshal)
    try:
        for step in record.steps:
            again.play(step)
        if again.outcome() != race.outcome():
            marshal.faults.append("the replay ends differently")
    except RuleError as error:
        marshal.faults.append(f"the replay is refused: {error}")
    report.longest_race_turns = max(report.longest_race_turns, again.board.turn)
    return marshal.faults
