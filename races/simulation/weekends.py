"""From a race sheet to a weekend that an engine can play, and playing it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from league.models import Team
from league.selectors.sheets import Sheet, SheetDriver, TableSheet
from races.tracks.selectors import AvailableTrack
from rules.championship.house_rules import GridMethod
from rules.championship.terms import Game, Skill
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
class Played:
    setup: Setup
    outcome: Outcome
    saved: str

    @property
    def winner(self) -> str:
        first = self.outcome.cars[0]
        return self.setup.entrants[first.car].name if first.place else ""


def dice_for(seed: int, *purpose: object) -> Random:
    """Each purpose has a stream of its own, so a round is the same whether it is run alone or with the rest."""
    return Random("/".join(map(str, (seed, *purpose))))


def play(setup: Setup, dice: Random) -> Played:
    engine = engine_for(setup.game)
    race = engine.new_race(setup)
    outcome = run(race, engine.bots(race, int(dice.random() * _BOT_SEEDS)), dice)
    return Played(setup, outcome, dumps(save(race)))


def entrants(
    sheet: Sheet, table: TableSheet, cars: Sequence[SheetDriver], offered: Counter[Team], back: Mapping[int, int]
) -> tuple[Entrant, ...]:
    """`offered` counts each team's points promised so far in the round, and is added to."""
    rules = sheet.record.season.rules
    pits = {each.team: pit for pit, each in enumerate(table.teams, start=1)}
    in_hand = {each.team: each.team_points - each.team_points_spent for each in table.teams}
    field = []
    for car in cars:
        team_points = car.team_points_given
        if car.team:
            more = max(0, min(rules.team_points_per_car - team_points, in_hand[car.team] - offered[car.team]))
            offered[car.team] += more
            team_points += more
        driver_points = max(0, min(car.driver_points, rules.driver_points_per_race) - car.driver_points_spent)
        pit = pits[car.team] if car.team else len(pits) + 1
        name, team, skill = car.driver.name, car.team.name if car.team else "", Skill(car.driver.skill)
        field.append(Entrant(name, team, skill, pit, driver_points, team_points, back.get(car.driver.pk, 0)))
    return tuple(field)


def setup_for(sheet: Sheet, track: AvailableTrack, field: tuple[Entrant, ...], grid: tuple[int, ...] | None) -> Setup:
    season = sheet.record.season
    qualifying, options = season.rules.grid is GridMethod.TIME_TRIAL, frozenset(sheet.rules_in_force)
    return Setup(
        Game(season.game), track.text, field, grid, qualifying, options, season.rules.accident_rules, season.overrides
    )
