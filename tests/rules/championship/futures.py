"""Small random seasons, and every way in which they can end, scored by the real standings."""

from dataclasses import replace
from itertools import permutations, product

from rules.championship.facts import Adjustment, Car, Entry, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.limits import race_faults
from rules.championship.ruleset import RuleSet
from rules.championship.standings import champions, standings
from rules.championship.terms import Status

HOUSE_RULES = {
    "plain": {},
    "no tie-break": {"tie_breaks": "none"},
    "half points": {"points": "2.5,1.5,1", "multipliers": "2:2; 3:0.5; 4:0.5; 5:1.5"},
    "best results": {"best_results": "2", "team_best_results": "2"},
    "dropped scores": {"best_results": "2", "team_best_results": "2", "tie_breaks": "dropped,countback"},
    "average": {"average": "yes", "team_average": "yes", "multipliers": "1:3; 4:2"},
    "minimum starts": {"average": "yes", "min_starts": "3", "team_average": "yes", "team_min_starts": "3"},
    "placed retirements": {"retirements": "by_dropout", "retirements_score": "yes"},
    "by starters": {"points_by_starters": "1:2,1; 3:4,2,1"},
    "pole": {"pole_points": "1"},
    "pole and average": {"pole_points": "1", "average": "yes", "team_average": "yes"},
    "grid countback": {"tie_breaks": "grid,countback"},
}


def random_season(random, settings, teams, played):
    """`teams` maps each driver to a team. The points are few, so that ties are common."""
    rules = RuleSet().with_settings({"points": "3,2,1"} | settings)
    rounds = [RoundFacts(number, [RaceFacts(cars=random_race(random, teams))]) for number in range(1, played + 1)]
    entries = [Entry(driver, team, ranked=random.random() > 0.05) for driver, team in teams.items()]
    driver = random.choice(list(teams))
    adjustments = [Adjustment(random.choice([-2, 1, 3]), driver, teams[driver])] * (random.random() < 0.3)
    return SeasonFacts(rules, rounds, entries, adjustments)


def random_race(random, teams):
    order = sorted((driver for driver in teams if random.random() < 0.9), key=lambda d: d + 3 * random.random())
    finishers = random.randint(len(order) // 2, len(order))
    grid = random.sample(range(1, len(order) + 1), len(order))
    return [
        Car(driver, teams[driver], Status.FINISHED, place, slot)
        if place <= finishers
        else Car(driver, teams[driver], Status.RETIRED, grid=slot, out_order=len(order) - place + 1)
        for place, (driver, slot) in enumerate(zip(order, grid, strict=True), 1)
    ]


def every_race(teams, rules, fates=(None, Status.DISQUALIFIED)):
    """Any order of any finishers. Each of the others meets one of the `fates`, None being absence."""
    races = []
    for count in range(len(teams) + 1):
        for order in permutations(teams, count):
            rest = [driver for driver in teams if driver not in order]
            for fate in product(fates, repeat=len(rest)):
                cars = [Car(driver, teams[driver], Status.FINISHED, place) for place, driver in enumerate(order, 1)]
                cars += [Car(d, teams[d], status, out_order=d) for d, status in zip(rest, fate, strict=True) if status]
                if not any(race_faults(cars, rules, str, str)):
                    races.append(cars)
    return races


def with_every_pole(races, teams):
    """Pole may go to anyone, even to a car that then fails to start, or may not be recorded."""
    for cars in races:
        yield cars
        for driver, team in teams.items():
            others = [car for car in cars if car.driver != driver]
            own = next((car for car in cars if car.driver == driver), Car(driver, team, Status.DID_NOT_START))
            yield [*others, own._replace(grid=1)]


def after(season, *races):
    rounds = [RoundFacts(number, [RaceFacts(cars=cars)]) for number, cars in enumerate(races, len(season.rounds) + 1)]
    return replace(season, rounds=[*season.rounds, *rounds])


def every_ending(season, *choices, table="drivers"):
    """The champions after each combination of races, with the first of those races."""
    for races in product(*choices):
        yield races[0], {line.id for line in champions(getattr(standings(after(season, *races)), table))}
