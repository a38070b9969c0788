"""Each driver's pace and retirement rate, with their uncertainty, from the league's own results.

Pace is a Plackett-Luce strength: the driver's own part plus the team's. Both have a normal prior, as wide as the
results call for, and the posterior is taken to be normal about its peak (Laplace's approximation).
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.championship.facts import Car, SeasonFacts
from rules.championship.scoring import classify
from rules.championship.terms import Status
from rules.forecast.field import ExpectedDriver

Floats = NDArray[np.float64]
_Part = tuple[str, int]  # a driver or a team
_Race = tuple[list[Car], float]  # with its weight

SPREADS = (0.25, 0.5, 1.0, 2.0)  # from a league ruled by the dice to one ruled by skill
_SCEPTICISM = 2  # doubling the spread makes it 2**2 times less likely, so that one race never proves a driver fast
_USUAL_RETIREMENTS, _USUAL_STARTS = 1, 5  # what a league is taken to have seen before its first race
_MOST_STEPS, _CLOSE_ENOUGH = 50, 0.01


@dataclass(frozen=True, slots=True)
class Tuning:
    """The constants of the pace model."""

    win_weight: float = 2.0  # how much the fight for first place counts
    place_fade: float = 0.75  # each lower place counts this much of the one above
    last_season: float = 0.5  # a race of the season before counts this much
    reliability_starts: float = 5.0  # starts at the league's retirement rate, added to each driver's own


@dataclass(frozen=True, slots=True)
class PaceEstimate:
    """The fitted pace and reliability, with one figure for each expected driver."""

    pace: Floats
    doubt: Floats  # a square root of the covariance of `pace`
    retirements: Floats
    finishes: Floats

    def draw(self, seasons: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Strengths and retirement rates that the results allow, a row for each season."""
        shape = seasons, len(self.pace)
        strengths = np.exp(self.pace + rng.standard_normal(shape) @ self.doubt.T)
        return strengths, rng.beta(self.retirements, self.finishes, shape)

    def win_chances(self, rng: np.random.Generator) -> Floats:
        """Each runner's chance of winning one race that they all start, from 4,000 draws."""
        strengths, rates = self.draw(4000, rng)
        strengths *= rng.random(rates.shape) >= rates
        strengths = strengths[strengths.any(axis=1)]
        chances: Floats = (strengths / strengths.sum(axis=1, keepdims=True)).mean(axis=0)
        return chances


class _FinishingOrder(NamedTuple):
    """One race's finishers, best first."""

    parts: NDArray[np.intp]  # the drivers and teams concerned
    design: Floats  # which of those each car is made of
    weights: Floats


class _Fit(NamedTuple):
    evidence: float
    peak: Floats
    precision: Floats


def estimate(
    season: SeasonFacts, last_season: SeasonFacts | None, field: Sequence[ExpectedDriver], tuning: Tuning | None = None
) -> PaceEstimate:
    tuning = tuning or Tuning()
    races = [*_races(last_season, tuning.last_season), *_races(season, 1)]
    index: dict[_Part, int] = defaultdict(lambda: len(index))
    parts, design = _design(field, index)
    orders = [order for cars, weight in races if (order := _order(cars, weight, tuning, index))]
    fits = [_Fit(-np.inf, np.zeros(len(index)), np.eye(len(index)))]
    for spread in SPREADS:
        fits.append(_fit(orders, spread, start=fits[-1].peak))
    best = max(fits, key=lambda fit: fit.evidence)
    covariance = design @ np.linalg.inv(best.precision)[np.ix_(parts, parts)] @ design.T
    doubt = np.linalg.cholesky(covariance).astype(np.float64)
    return PaceEstimate(design @ best.peak[parts], doubt, *_reliability(races, field, tuning))


def _races(season: SeasonFacts | None, weight: float) -> Iterator[_Race]:
    for round_ in season.rounds if season else ():
        # Sorted, so that the order in which rows are stored cannot move the last digit.
        yield from ((sorted(race.cars, key=lambda car: car.driver), weight) for race in round_.races if race.cars)


def _design(cars: Sequence[Car] | Sequence[ExpectedDriver], index: dict[_Part, int]) -> tuple[NDArray[np.intp], Floats]:
    rows = [[index["driver", car.driver], *([] if car.team is None else [index["team", car.team]])] for car in cars]
    parts = np.array(sorted({part for row in rows for part in row}), dtype=np.intp)
    design = np.zeros((len(rows), len(parts)))
    for car, row in enumerate(rows):
        design[car, parts.searchsorted(row)] = 1
    return parts, design


def _order(cars: Sequence[Car], weight: float, tuning: Tuning, index: dict[_Part, int]) -> _FinishingOrder | None:
    """The race as evidence of pace. Cars with no known place were beaten by all who have one, and no more."""
    places = classify(cars)
    ahead = sorted((car for car in cars if car.driver in places), key=lambda car: places[car.driver])
    behind = [car for car in cars if car.status is Status.UNPLACED]
    if not ahead:
        return None
    weights = weight * tuning.win_weight * tuning.place_fade ** np.arange(len(ahead), dtype=np.float64)
    return _FinishingOrder(*_design([*ahead, *behind], index), np.pad(weights, (0, len(behind))))


def _fit(orders: Sequence[_FinishingOrder], spread: float, start: Floats) -> _Fit:
    """The posterior's peak, by Newton's method in steps of at most 1."""
    peak = start
    for _ in range(_MOST_STEPS):
        height, slope, precision = _log_posterior(orders, spread, peak)
        step = np.linalg.solve(precision, slope)
        peak = peak + step / max(1, np.abs(step).max())
        if np.abs(step).max() < _CLOSE_ENOUGH:
            break
    evidence = height + slope @ step / 2 - len(peak) * np.log(spread) - np.linalg.slogdet(precision)[1] / 2
    return _Fit(float(evidence - _SCEPTICISM * np.log(spread)), peak, precision)


def _log_posterior(orders: Sequence[_FinishingOrder], spread: float, at: Floats) -> tuple[float, Floats, Floats]:
    """The log posterior's value, gradient and negated Hessian."""
    height, slope, precision = -at @ at / spread**2 / 2, -at / spread**2, np.eye(len(at)) / spread**2
    for parts, design, weights in orders:
        pace = design @ at[parts]
        shares = np.triu(np.tile(np.exp(pace), (len(pace), 1)))  # a row for each place, of those still in for it
        totals = shares.sum(axis=1)
        shares /= totals[:, None]
        expected = weights @ shares
        height += weights @ (pace - np.log(totals))
        slope[parts] += (weights - expected) @ design
        curvature = np.diag(expected) - (shares.T * weights) @ shares
        precision[np.ix_(parts, parts)] += design.T @ curvature @ design
    return float(height), slope, precision


def _reliability(races: Sequence[_Race], field: Sequence[ExpectedDriver], tuning: Tuning) -> tuple[Floats, Floats]:
    starts: dict[int, float] = defaultdict(float)
    failures: dict[int, float] = defaultdict(float)
    for cars, weight in races:
        for car in (car for car in cars if car.started):
            starts[car.driver] += weight
            failures[car.driver] += weight * (car.disqualified or car.status not in (Status.FINISHED, Status.UNPLACED))
    usual = (sum(failures.values()) + _USUAL_RETIREMENTS) / (sum(starts.values()) + _USUAL_STARTS)
    retirements = np.array([failures[each.driver] for each in field]) + usual * tuning.reliability_starts
    return retirements, np.array([starts[each.driver] for each in field]) + tuning.reliability_starts - retirements
