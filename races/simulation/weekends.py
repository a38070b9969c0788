"""From a race sheet to a weekend that an engine can play, and playing it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random, SystemRandom

from league.models import Team
from league.selectors.sheets import Sheet, SheetDriver
from league.selectors.spends import spendable_points
from races.tracks.selectors import AvailableTrack
from rules.championship.house_rules import GridMethod
from rules.championship.terms import Game, PointKind, Skill
from rules.engine.race import run
from rules.engine.saved import dumps, save
from rules.engine.weekend import Entrant, Outcome, Setup
from rules.games import engine_for

_BOT_SEEDS = 2**31


@dataclass(frozen=True)
class Weekend:
    track: AvailableTrack
    cars: Sequence[SheetDriver]  # in the order of the setup's entrants
    setup: Setup

    @property
    def car_ids(self) -> list[list[int | None]]:
        return [[car.driver.pk, car.team.pk if car.team else None] for car in self.cars]


@dataclass(frozen=True)
class PlayedRace:
    setup: Setup
    outcome: Outcome
    saved: str

    @property
    def winner(self) -> str:
        first = self.outcome.cars[0]
        return self.setup.entrants[first.car].name if first.place else ""


def dice_for(seed: int | None, *purpose: object) -> Random:
    """Each purpose has a stream of its own, so a round is the same whether it is run alone or with the rest."""
    if seed is None:
        return SystemRandom()
    return Random("/".join(map(str, (seed, *purpose))))


def play(setup: Setup, dice: Random) -> PlayedRace:
    engine = engine_for(setup.game)
    race = engine.new_race(setup)
    outcome = run(race, engine.bots(race, int(dice.random() * _BOT_SEEDS)), dice)
    return PlayedRace(setup, outcome, dumps(save(race)))


def entrants(cars: Sequence[SheetDriver], teams: Sequence[Team], back: Mapping[int, int]) -> tuple[Entrant, ...]:
    """The cars as an engine takes them, with no points to spend. `teams` are in pit order."""
    pits = {team: pit for pit, team in enumerate(teams, start=1)}
    return tuple(
        Entrant(
            car.driver.name,
            car.team.name if car.team else "",
            Skill(car.driver.skill),
            pits[car.team] if car.team else len(pits) + 1,
            sent_back=back.get(car.driver.pk, 0),
        )
        for car in cars
    )


def with_points(
    field: Sequence[Entrant], sheet: Sheet, cars: Sequence[SheetDriver], offered: Counter[Team | None]
) -> tuple[Entrant, ...]:
    """The same entrants, with all that they may spend. `offered` counts each team's points promised in the round."""
    drivers, teams = spendable_points(sheet, PointKind.DRIVER), spendable_points(sheet, PointKind.TEAM)
    funded = []
    for entrant, car in zip(field, cars, strict=True):
        team = teams[car.driver]
        more = max(0, min(team.available, team.left - offered[car.team]))
        offered[car.team] += more
        funded.append(replace(entrant, driver_points=drivers[car.driver].available, team_points=team.spent + more))
    return tuple(funded)


def settled_grid(cars: Sequence[SheetDriver]) -> tuple[int, ...] | None:
    """The cars' indexes from pole down, if the sheet has a slot for each."""
    if not all(car.grid for car in cars):
        return None
    return tuple(sorted(range(len(cars)), key=lambda index: cars[index].grid or 0))


def setup_for(sheet: Sheet, track: AvailableTrack, field: tuple[Entrant, ...], grid: tuple[int, ...] | None) -> Setup:
    season = sheet.record.season
    qualifying, options = season.rules.grid is GridMethod.TIME_TRIAL, frozenset(sheet.rules_in_force)
    return Setup(
        Game(season.game), track.text, field, grid, qualifying, options, season.rules.accident_rules, season.overrides
    )
