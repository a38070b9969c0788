"""Careers: what a run of races adds up to, and how two of them compare."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rules.championship.facts import SeasonFacts
from rules.championship.grids import PODIUM
from rules.championship.scoring import Score, score_race
from rules.championship.terms import Status


class CarInRace(NamedTuple):
    """One car in one race."""

    season: int
    round: int
    table: int
    score: Score
    turn: int  # the round's place in the order that the season was run

    @property
    def race(self) -> tuple[int, int, int]:
        return self.season, self.round, self.table

    @property
    def finish(self) -> int | None:
        """The place of a car that took the flag. A house rule may place a retirement, but that is no podium."""
        return self.score.place if self.score.status is Status.FINISHED else None


@dataclass(frozen=True, slots=True)
class Totals:
    starts: int  # races, however many cars were in each
    wins: int
    podiums: int
    poles: int
    retirements: int
    best: int | None


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """The races that two rivals both started, each counted by the better car. Pairs are ours, then theirs."""

    races: int
    finished_ahead: tuple[int, int]
    started_ahead: tuple[int, int]
    wins: tuple[int, int]


def outings(season: SeasonFacts) -> list[CarInRace]:
    """Every car of every race, in the order they were run."""
    guests = season.guests
    return [
        CarInRace(season.id, round_.number, race.table, score, turn)
        for turn, round_ in enumerate(season.rounds)
        for race in round_.races
        for score in score_race(race.cars, season.rules, round_.number, guests)
    ]


def totals(run: Sequence[CarInRace]) -> Totals:
    finishes = [each.finish for each in run if each.finish]
    return Totals(
        starts=len(_races(run)),
        wins=finishes.count(1),
        podiums=sum(place <= PODIUM for place in finishes),
        poles=sum(each.score.car.grid == 1 for each in run),
        retirements=sum(each.score.status is Status.RETIRED for each in run),
        best=min(finishes, default=None),
    )


def longest_streak(run: Sequence[CarInRace], counts: Callable[[CarInRace], bool]) -> int:
    """The longest run of consecutive starts that count. A race that was missed does not break it."""
    races = (any(map(counts, cars)) for cars in _races(run).values())
    return max((len(list(streak)) for counted, streak in groupby(races) if counted), default=0)


def one_twos(run: Sequence[CarInRace]) -> int:
    return sum({1, 2} <= {each.finish for each in cars} for cars in _races(run).values())


def head_to_head(ours: Sequence[CarInRace], theirs: Sequence[CarInRace]) -> HeadToHead:
    others = _races(theirs)
    shared = [(cars, others[race]) for race, cars in _races(ours).items() if race in others]
    grids = [(_best_grid(mine), _best_grid(other)) for mine, other in shared]
    return HeadToHead(
        races=len(shared),
        finished_ahead=_lower((_best_finish(mine), _best_finish(other)) for mine, other in shared),
        started_ahead=_lower(pair for pair in grids if math.inf not in pair),
        wins=(sum(_won(mine) for mine, _ in shared), sum(_won(other) for _, other in shared)),
    )


def _races(run: Iterable[CarInRace]) -> dict[tuple[int, int, int], list[CarInRace]]:
    races: dict[tuple[int, int, int], list[CarInRace]] = {}
    for each in run:
        if each.score.car.started:
            races.setdefault(each.race, []).append(each)
    return races


def _won(cars: Iterable[CarInRace]) -> bool:
    return any(each.score.won for each in cars)


def _best_finish(cars: Iterable[CarInRace]) -> float:
    """The best place of these cars. Two cars without a place are level."""
    return min(each.score.place or math.inf for each in cars)


def _best_grid(cars: Iterable[CarInRace]) -> float:
    return min(each.score.car.grid or math.inf for each in cars)


def _lower(pairs: Iterable[tuple[float, float]]) -> tuple[int, int]:
    compared = list(pairs)
    return sum(ours < theirs for ours, theirs in compared), sum(theirs < ours for ours, theirs in compared)
