"""Each driver's and team's chance of the title."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from rules.championship.clinching import Prospect, title_race
from rules.championship.facts import SeasonFacts
from rules.championship.remaining import RoundLeft
from rules.championship.standings import standings
from rules.forecast.draws import Flags, RoundSimulator, SimulatedRound
from rules.forecast.field import expected_drivers
from rules.forecast.pace import Floats, estimate
from rules.forecast.totals import PointsByPlace, SimulatedTable

DIGITS = 4
_LEAST = 10**-DIGITS
_CARS_IN_A_BATCH = 400_000  # bounds the memory, whatever the number of seasons


@dataclass(frozen=True, slots=True)
class Chances:
    """The chances of both titles, by id, from 0 to 1. A shared title counts for each who shares it."""

    drivers: dict[int, float]
    teams: dict[int, float]


def title_chances(
    season: SeasonFacts,
    last_season: SeasonFacts | None,
    left: Sequence[RoundLeft],
    seasons: int,
    seed: int,
    on_batch: Callable[[], None] = lambda: None,
) -> Chances:
    """The chances over this many simulated seasons. Only the exact arithmetic gives 1 or 0, however they fall."""
    simulation = SeasonSimulator(season, last_season, left)
    drivers, teams = simulation.titles(seasons, np.random.default_rng(seed % 2**64), on_batch)
    race = title_race(season, left, simulation.table)
    return Chances(_chances(race.drivers, drivers / seasons), _chances(race.teams, teams / seasons))


class SeasonSimulator:
    """Plays the rest of a season many times over, and counts the titles."""

    def __init__(self, season: SeasonFacts, last_season: SeasonFacts | None, left: Sequence[RoundLeft]) -> None:
        self.season, self.rules, self.left = season, season.rules, left
        self.table = standings(season)
        self.field = expected_drivers(season, [line.id for line in self.table.drivers])
        self.estimate = estimate(season, last_season, self.field) if left and self.field else None
        self.payout = PointsByPlace(season, len(self.field))

    def titles(self, seasons: int, rng: np.random.Generator, on_batch: Callable[[], None]) -> tuple[Floats, Floats]:
        """How many each driver and each team wins, in the order of the standings."""
        drivers, teams = np.zeros(len(self.table.drivers)), np.zeros(len(self.table.teams))
        if self.estimate is None:
            return drivers, teams
        batch = max(1, _CARS_IN_A_BATCH // (len(self.field) * len(self.left)))
        for done in range(0, seasons, batch):
            on_batch()
            rounds = self.play(min(batch, seasons - done), rng)
            drivers += self.driver_champions(rounds).sum(axis=0)
            if self.table.teams:
                teams += self.team_champions(rounds).sum(axis=0)
        return drivers, teams

    def play(self, seasons: int, rng: np.random.Generator) -> list[tuple[SimulatedRound, Floats]]:
        """Each round left, with what it paid."""
        assert self.estimate
        draws = RoundSimulator(self.rules, self.field, self.estimate, seasons, rng)
        gross = {line.id: self.payout.count(line.gross) for line in self.table.drivers}
        points = np.tile([gross[each.driver] for each in self.field], (seasons, 1))
        rounds = []
        for left in self.left:
            drawn = draws.round(left, points)
            rounds.append((drawn, self.payout.pay(drawn)))
            points += rounds[-1][1]
        return rounds

    def driver_table(self, rounds: Sequence[tuple[SimulatedRound, Floats]]) -> SimulatedTable:
        owners = [each.driver for each in self.field]
        return SimulatedTable(self.table.drivers, owners, self.rules.driver_total, self.payout, rounds)

    def team_table(self, rounds: Sequence[tuple[SimulatedRound, Floats]]) -> SimulatedTable:
        return SimulatedTable(
            self.table.teams, [each.team for each in self.field], self.rules.team_total, self.payout, rounds
        )

    def driver_champions(self, rounds: Sequence[tuple[SimulatedRound, Floats]]) -> Flags:
        struck_off = {entry.driver for entry in self.season.entries if not entry.ranked}
        flags = np.array([line.id in struck_off for line in self.table.drivers])
        return self.driver_table(rounds).champions(flags, self.rules)

    def team_champions(self, rounds: Sequence[tuple[SimulatedRound, Floats]]) -> Flags:
        return self.team_table(rounds).champions(np.zeros(len(self.table.teams), np.bool_), self.rules)


def _chances(prospects: Sequence[Prospect], shares: Floats) -> dict[int, float]:
    chances = np.clip(shares, _LEAST, 1 - _LEAST).round(DIGITS).tolist()
    return {
        each.id: 1.0 if each.clinched else 0.0 if each.eliminated else chance
        for each, chance in zip(prospects, chances, strict=True)
    }
