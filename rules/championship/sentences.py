"""A rule set said back in plain sentences."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.championship import house_rules as house
from rules.championship.points import Points
from rules.championship.ruleset import RuleSet, Total
from rules.championship.terms import Game
from rules.numbers import format_points


class Sentence(NamedTuple):
    topic: str
    text: str
    ruling: bool = False  # our reading of something that the rulebook leaves open


_Said = tuple[str, bool]


def describe(rules: RuleSet, game: Game = Game.FORMULE_DE) -> list[Sentence]:
    topics = {
        "Season": _season(rules),
        "Points": _scoring(rules),
        "Totals and ties": _totals(rules),
        "Guests and stand-ins": _stand_ins(rules),
        "Grid and tables": _grid(rules),
    }
    if game is Game.FORMULE_DE:
        topics |= {
            "Pit Assignment": _pits(rules),
            "Driver Points and Team Points": _extra_points(rules),
            "Accidents": _accidents(rules),
            "Optional rules": _votes(),
        }
    return [Sentence(topic, *said) for topic, sayings in topics.items() for said in sayings]


def _rule(text: str) -> _Said:
    return text, False


def _ruling(text: str) -> _Said:
    return text, True


def _count(number: Points, noun: str) -> str:
    return f"{format_points(number)} {noun}{'' if number == 1 else 's'}"


def _table(points: Iterable[Points]) -> str:
    return "-".join(map(format_points, points))


def _up_to(roll: int) -> str:
    return {1: "1", 2: "1 or 2"}.get(roll, f"1 to {roll}")


def _season(rules: RuleSet) -> Iterator[_Said]:
    yield _rule(f"The season has at most {_count(rules.max_races, 'race')}.")
    yield _rule(f"A team races at most {_count(rules.cars_per_team, 'car')}.")
    yield _ruling("The field can be any size, and one car makes a team.")
    yield _ruling("After a transfer, the old team keeps what was won for it.")
    yield _ruling("A year is one season of this league. Seasons follow their first race's date, unless reordered.")


def _scoring(rules: RuleSet) -> Iterator[_Said]:
    for starters, table in sorted(rules.points_by_starters.items()):
        yield _rule(f"With {_count(starters, 'starter')}, places pay {_table(table)}.")
    if rules.points_by_starters:
        yield _rule("Any other field is paid as the next smaller one listed, or else as the smallest.")
    else:
        yield _rule(f"Places pay {_table(rules.points)}, to the driver and to the team.")
    if rules.pole_points:
        yield _rule(f"Pole position pays {_count(rules.pole_points, 'point')}.")
    for number, multiplier in sorted(rules.multipliers.items()):
        yield _rule(f"Points in round {number} are multiplied by {format_points(multiplier)}.")
    if rules.retirements is house.Retirements.UNPLACED:
        yield _ruling("Only finishers score: a place that nobody fills pays nothing.")
    else:
        paid = "and score for that place" if rules.retirements_score else "but score nothing"
        yield _rule(f"Retirements are {rules.retirements.label.lower()}, behind the finishers, {paid}.")
    yield _ruling("After a disqualification or a place penalty, those behind move up.")
    yield _ruling("Fractions of a point are kept exactly.")


def _total(who: str, total: Total) -> _Said:
    if total.best:
        return _rule(f"A {who}'s total is the best {_count(total.best, 'result')}.")
    if total.average:
        needed = f", and needs {_count(total.min_starts, 'start')} to be ranked" if total.min_starts else ""
        return _rule(f"A {who}'s total is the average per start{needed}.")
    return _rule(f"Every result counts for a {who}.")


def _totals(rules: RuleSet) -> Iterator[_Said]:
    yield _total("driver", rules.driver_total)
    yield _total("team", rules.team_total)
    words = {
        house.TieBreak.COUNTBACK: "most wins, then most seconds, and so on through every place",
        house.TieBreak.GRID: "most poles, then most second places on the grid, and so on",
        house.TieBreak.DROPPED: "the best dropped score",
    }
    if rules.tie_breaks:
        yield _ruling(f"Ties are split by {'; failing that, by '.join(words[each] for each in rules.tie_breaks)}.")
    yield _ruling("On equal points, anyone who has started ranks above anyone who never has.")
    yield _ruling("Those still level share the rank, and the title too.")


def _stand_ins(rules: RuleSet) -> Iterator[_Said]:
    passed_on = rules.guest_points is house.GuestPoints.PASSED_ON
    yield _ruling(f"Guests score nothing. Their points {'pass to those behind' if passed_on else 'go to nobody'}.")
    driver, team = rules.stand_in_points.label.lower(), rules.stand_in_team.label.lower()
    yield _ruling(f"When a stand-in takes a car, the driver's points go to {driver} and the team's to {team}.")


def _grid(rules: RuleSet) -> Iterator[_Said]:
    yield _rule(f"The grid is set by {rules.grid.label.lower()}.")
    if rules.back_of_grid is not house.BackOfGrid.NOBODY:
        yield _rule(f"At the back of the grid: {rules.back_of_grid.label.lower()}.")
    if rules.table_size:
        yield _rule(f"Drivers are seated at even tables of up to {rules.table_size}, {rules.seating.label.lower()}.")
        yield _rule("Each table is a race of its own, at full points.")


def _pits(rules: RuleSet) -> Iterator[_Said]:
    if not rules.pit_order:
        yield _rule("Pits are not assigned.")
        return
    yield _rule("The leading team has pit 1, the farthest from the exit, and the others follow in order.")
    yield _ruling("Teams that are level are split by last season's order, then by a die.")
    yield _ruling("The first race follows last season's table, with new teams nearest the exit, in die-roll order.")
    yield _ruling("The highest roll takes the better pit, and ties roll again. A roll is made once and kept.")


def _extra_points(rules: RuleSet) -> Iterator[_Said]:
    if rules.driver_points:
        yield _rule(f"A driver earns a Driver Point for every {_count(rules.driver_point_cost, 'point')}.")
        yield _rule(f"It buys one extra space: one a move, and at most {rules.driver_points_per_race} a race.")
        yield _ruling("Adjustments and dropped scores count toward it. It follows the driver, until the career ends.")
    else:
        yield _rule("Driver Points are not used.")
    if rules.team_points:
        yield _rule(f"A team earns a Team Point for every {_count(rules.team_point_cost, 'win')}.")
        yield _rule(f"It adds a construction point to a car for one race, at most {rules.team_points_per_car} a car.")
    else:
        yield _rule("Team Points are not used.")
    if rules.driver_points or rules.team_points:
        earlier = ("alone", "and the one before", "and the two before")[rules.window_seasons - 1]
        yield _rule(f"What counts is this season to date, {earlier}.")
        yield _ruling("What a race earns can be spent from the next race.")
        yield _ruling("A spend uses up the oldest points or wins first, so nobody pays twice and nothing returns.")
        yield _ruling("If a correction leaves a spend unfunded, it stands, and what is won next covers it.")


def _accidents(rules: RuleSet) -> Iterator[_Said]:
    if not rules.accidents:
        yield _rule("There are no accident rolls.")
        return
    short = _count(rules.tire_shortfall, "Tire Point")
    yield _rule(f"A driver rolls a d20 if eliminated by Bodywork, or by an overshoot at least {short} short.")
    yield _ruling("Tire multipliers count, and so does a corner missed by two stops. No other elimination rolls.")
    spaces, stops = _count(rules.qualifying_overshoot, "space"), _count(rules.qualifying_stops_short, "stop")
    yield _rule(f"In qualifying, a driver rolls after overshooting by {spaces} or more, or missing {stops} or more.")
    yield _ruling("That lap is void: a driver who is unhurt starts last.")
    career = f" A second roll of {_up_to(rules.career_over_on)} then ends the career." if rules.career_over_on else ""
    yield _rule(f"A roll of {_up_to(rules.serious_on)} is serious.{career}")
    yield _ruling("Hurt in a race, a driver misses the next one run, even next season. A substitute may take the car.")
    yield _ruling("Hurt in qualifying, a driver misses that race only, and nobody takes the car.")
    yield _ruling("Once the leader has done a lap, a serious accident ends the race in track order, at full points.")
    yield _ruling("Before that, it restarts over two laps in track order, with tires, wear and spends as they are.")
    yield _ruling("When a career ends, the player names a new driver, who starts on 0 points from the next race.")
    yield _ruling("The old name stays taken. The old driver stays in the table, and can still be champion.")
    yield _ruling("A reason in an imported file causes no roll. Every roll is kept, with who made it and when.")


def _votes() -> Iterator[_Said]:
    yield _ruling("Each optional rule needs a yes from more than half of the season's drivers.")
    yield _ruling("It applies from the next round not yet run.")
