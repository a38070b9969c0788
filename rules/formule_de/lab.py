"""What an optional rule does to a race: the same seeds, with and without it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import numpy as np

from rules.championship.terms import OptionalRule
from rules.engine.race import run
from rules.engine.weekend import Setup
from rules.formule_de.bots.driver import bots_for
from rules.formule_de.bots.garage import FittingsOnOffer, offer_for
from rules.formule_de.handling import Compound, Fittings
from rules.formule_de.race import FormuleRace
from rules.messages import Message

_Z95 = 1.96


class Counts(NamedTuple):
    """One race in whole numbers, so that it does not matter who ran it or in what order."""

    moves: int  # of the cars that took the flag
    laps: int  # of the same cars
    starters: int
    retirements: int
    serious_accidents: int
    takers: int  # starters that race with the option
    half: int  # cars in this seed's half of the field
    wins_by_half: int


class SeedRaces(NamedTuple):
    """One seed's races."""

    without: Counts
    voted_in: Counts
    split: Counts  # half of the field must take the option, and the rest may not


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    margin: float  # at 95% confidence


@dataclass(frozen=True, slots=True)
class RuleEffect:
    label: Message
    unit: str
    without: Estimate
    voted_in: Estimate
    change: Estimate


@dataclass(frozen=True, slots=True)
class _Option:
    """What it means to take a rule's option."""

    taken: Callable[[Fittings], bool]
    forced: Callable[[FittingsOnOffer, bool], FittingsOnOffer]


_OPTIONS = {
    OptionalRule.HIGH_WING: _Option(lambda car: car.high_wing, lambda offer, take: offer._replace(wings=(take,))),
    OptionalRule.EXPERIMENTAL_ENGINE: _Option(
        lambda car: car.rsj407c, lambda offer, take: offer._replace(engines=(take,))
    ),
    OptionalRule.SOFT_AND_RAIN_TIRES: _Option(
        lambda car: car.compound is Compound.SOFT,
        lambda offer, take: offer._replace(dry_tires=(Compound.SOFT if take else Compound.HARD,)),
    ),
}


def run_seed(setup: Setup, rule: OptionalRule, seed: int) -> SeedRaces:
    """One seed's races, under the other rules in `setup`. A rule with nothing to choose needs no third race."""
    without, voted_in = replace(setup, options=setup.options - {rule}), replace(setup, options=setup.options | {rule})
    before, after = _race(without, rule, seed, split=False), _race(voted_in, rule, seed, split=False)
    return SeedRaces(before, after, _race(voted_in, rule, seed, split=True) if rule in _OPTIONS else after)


def _race(setup: Setup, rule: OptionalRule, seed: int, *, split: bool) -> Counts:
    race, option = FormuleRace(setup), _OPTIONS.get(rule)
    board = race.board
    half = [(car.index + seed) % 2 == 0 for car in board.cars]  # one car of each team, in turn
    offer = offer_for(setup.options)
    offers = [option.forced(offer, take) if option and split else offer for take in half]
    outcome = run(race, bots_for(race, seed, offers), Random(seed))
    flagged = [car for car in board.finished if car.lap > board.laps]
    starters = [car for car in board.cars if car.grid]
    return Counts(
        moves=sum(car.turns_taken for car in flagged),
        laps=board.laps * len(flagged),
        starters=len(starters),
        retirements=len(board.retired),
        serious_accidents=sum(roll.second_roll is not None for roll in outcome.accidents),
        takers=sum(option.taken(car.started_with) for car in starters) if option else 0,
        half=sum(half),
        wins_by_half=sum(half[car.index] for car in board.finished[:1]),
    )


def effects(seeds: Sequence[SeedRaces], rule: OptionalRule) -> list[RuleEffect]:
    without, voted_in, split = zip(*seeds, strict=True)
    found = [
        _effect(Message("lab.moves", "Moves per lap"), "", without, voted_in, lambda race: (race.moves, race.laps)),
        _effect(
            Message("lab.retirements", "Retirements per race"),
            "",
            without,
            voted_in,
            lambda race: (race.retirements, 1),
        ),
        _effect(
            Message("lab.accidents", "Serious accidents per 100 races"),
            "",
            without,
            voted_in,
            lambda race: (race.serious_accidents, 1),
            100,
        ),
    ]
    if rule in _OPTIONS:
        label = Message("lab.win_rate", "Win rate of a car that takes the option")
        found.append(_effect(label, "%", without, split, lambda race: (race.wins_by_half, race.half), 100))
        label = Message("lab.takers", "Cars that choose it")
        found.append(_effect(label, "%", without, voted_in, lambda race: (race.takers, race.starters), 100))
    return found


def _effect(
    label: Message,
    unit: str,
    without: Sequence[Counts],
    voted_in: Sequence[Counts],
    ratio: Callable[[Counts], tuple[int, int]],
    scale: int = 1,
) -> RuleEffect:
    """A ratio of totals, with each race as one sample (the delta method). The change pairs the races by seed."""
    values, pulls, floors = [], [], []
    for races in (without, voted_in):
        counts, bases = np.array([ratio(race) for race in races]).T
        base = max(1, int(bases.sum()))
        values.append(scale * int(counts.sum()) / base)
        pulls.append((scale * counts - values[-1] * bases) / base)  # how far each race moves the ratio
        floors.append(scale * 3 / base)  # the rule of three: never having seen a thing does not rule it out
    pulls.append(pulls[1] - pulls[0])
    values.append(values[1] - values[0])
    floors.append(max(floors))
    margins = [max(_Z95 * float(np.linalg.norm(pull)), floor) for pull, floor in zip(pulls, floors, strict=True)]
    return RuleEffect(label, unit, *map(Estimate, values, margins))
