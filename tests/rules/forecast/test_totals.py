from dataclasses import replace
from random import Random

import numpy as np
import pytest

from rules.championship.facts import Car, RaceFacts, RoundFacts
from rules.championship.remaining import rounds_left
from rules.championship.standings import champions, standings
from rules.championship.terms import Status
from rules.forecast.chances import SeasonSimulator
from tests.rules.championship.futures import HOUSE_RULES, random_season

TEAMS = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3, 6: 3, 7: None}
RULES = HOUSE_RULES | {
    "tables": {"table_size": "3", "points_by_starters": "2:2,1; 3:3,2,1", "pole_points": "1"},
    "drawn tables": {"table_size": "4", "seating": "draw", "grid": "dice", "tie_breaks": "grid"},
    "reversed grid": {"grid": "standings_reversed", "pole_points": "0.25", "multipliers": "4:1.5"},
    "unpaid retirements": {"retirements": "by_distance", "points": "1"},
}
SEASONS = 40


def played_out(simulation, rounds, row):
    """One simulated season, as ordinary facts."""
    season = simulation.season
    facts = {each.number: [race for race in each.races if race.cars] for each in season.rounds}
    for drawn, _ in rounds:
        tables = {}
        for column, runner in enumerate(simulation.field):
            place, grid = int(drawn.place[row, column]), int(drawn.grid[row, column]) or None
            car = Car(runner.driver, runner.team, Status.FINISHED, place, grid)
            if not drawn.finished[row, column]:
                car = car._replace(status=Status.RETIRED, place=None, out_order=100 - place)
            if drawn.started[row, column]:
                tables.setdefault(drawn.table[row, column], []).append(car)
        facts[drawn.number] = [*facts.get(drawn.number, []), *(RaceFacts(cars=cars) for cars in tables.values())]
    return replace(season, rounds=[RoundFacts(number, races) for number, races in facts.items()])


def assert_agrees_with_the_standings(season, numbers):
    simulation = SeasonSimulator(season, None, rounds_left([season], numbers))
    rounds = simulation.play(SEASONS, np.random.default_rng(1))
    tallies = {"drivers": simulation.driver_table(rounds), "teams": simulation.team_table(rounds)}
    crowned = {"drivers": simulation.driver_champions(rounds), "teams": simulation.team_champions(rounds)}
    points = {name: tally.points() for name, tally in tallies.items()}
    for row in range(SEASONS):
        real = standings(played_out(simulation, rounds, row))
        for name, tally in tallies.items():
            ids, table = [line.id for line in tally.lines], getattr(real, name)
            assert dict(zip(ids, points[name][row], strict=True)) == {
                line.id: simulation.payout.count(line.points) for line in table
            }
            assert set(np.compress(crowned[name][row], ids)) == {line.id for line in champions(table)}


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("played", [0, 1, 3])
def test_simulated_totals_and_champions_are_those_of_the_standings(name, played):
    season = random_season(Random(f"{name}{played}"), RULES[name], TEAMS, played)
    assert_agrees_with_the_standings(season, [played + 1, played + 2])


@pytest.mark.parametrize("name", ["plain", "dropped scores", "average"])
def test_a_round_run_at_one_table_only_is_still_one_round_for_a_team(name):
    season = random_season(Random(name), RULES[name] | {"table_size": "4"}, TEAMS, 2)
    first_table = [Car(1, 1, Status.FINISHED, 1), Car(3, 2, Status.FINISHED, 2), Car(7, None, Status.RETIRED)]
    season.rounds.append(RoundFacts(3, [RaceFacts(1, first_table), RaceFacts(2)]))
    assert_agrees_with_the_standings(season, [3, 4])
