from random import Random

import pytest

from rules.championship.clinching import title_race
from rules.championship.clinching_next import NextRace
from rules.championship.extremes import Extremes, TeamExtremes
from rules.championship.facts import Entry
from rules.championship.remaining import RoundLeft, rounds_left
from rules.championship.ruleset import RuleSet
from rules.championship.scoring import score_race
from rules.championship.standings import standings
from rules.championship.terms import Role, Status
from tests.rules.championship.futures import HOUSE_RULES, every_ending, every_race, random_season, with_every_pole

pytestmark = pytest.mark.slow

GUEST, NEWCOMER = 7, 9
SEASONS = 12


def races_for(teams, rules):
    retirements = [Status.RETIRED] * rules.retirements_score
    races = every_race(teams, rules, (None, Status.DISQUALIFIED, *retirements))
    return list(with_every_pole(races, teams)) if rules.pole_points or "grid" in rules.tie_breaks else races


def assert_agrees(prospects, endings):
    for each in prospects:
        titles = [each.id in champions for _, champions in endings]
        assert (each.clinched, each.eliminated) == (all(titles), not any(titles)), each


def assert_ways_hold(season, left, endings):
    table = standings(season).drivers
    race = NextRace(table[0], table, Extremes(season, left))
    safe = {}
    for cars, champions in endings:
        safe[tuple(cars)] = safe.get(tuple(cars), True) and table[0].id in champions
    assert race.can_settle_it() == any(safe.values())
    for way in race.ways():
        for cars, clinched in safe.items():
            place = {score.driver: score.place for score in score_race(cars, season.rules)}
            finished = {car.driver: car.place for car in cars if car.place}
            does_enough = way.place is None or finished.get(table[0].id, 99) <= way.place
            limits = {driver: way.limits.get(0 if driver >= NEWCOMER else driver, 1) for driver in place}
            held_back = all((place[driver] or 99) >= (limit or 99) for driver, limit in limits.items())
            assert clinched or not (does_enough and held_back), (way, cars)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_drivers_agree_with_every_last_race(name):
    random, teams = Random(name), dict.fromkeys([1, 2])
    for _ in range(SEASONS):
        season = random_season(random, HOUSE_RULES[name], teams, played=random.randint(1, 4))
        out = frozenset(driver for driver in teams if random.random() < 0.15)
        left = [RoundLeft(len(season.rounds) + 1, out=out)]
        field = dict.fromkeys({*teams, NEWCOMER} - out)
        if season.rules.points_by_starters:
            field |= dict.fromkeys(range(10, 10 + len(out)))
        endings = list(every_ending(season, races_for(field, season.rules)))
        assert_agrees(title_race(season, left).drivers, endings)
        assert_ways_hold(season, left, endings)


@pytest.mark.parametrize("name", ["plain", "half points", "dropped scores", "minimum starts", "average"])
def test_drivers_agree_with_every_last_two_races(name):
    random, teams = Random(name), dict.fromkeys([1, 2])
    for _ in range(SEASONS // 3):
        season = random_season(random, HOUSE_RULES[name], teams, played=random.randint(3, 6))
        left = [RoundLeft(len(season.rounds) + turn) for turn in (1, 2)]
        races = races_for(dict.fromkeys([*teams, NEWCOMER]), season.rules)
        endings = list(every_ending(season, races, races))
        assert_agrees(title_race(season, left).drivers, endings)
        assert_ways_hold(season, left, endings)


def test_three_drivers_agree_with_every_last_race():
    random, teams = Random(3), dict.fromkeys([1, 2, 3])
    races, seen = every_race(teams | {NEWCOMER: None}, RuleSet()), set()
    for _ in range(2 * SEASONS):
        season = random_season(random, {}, teams, played=random.randint(1, 5))
        left = [RoundLeft(len(season.rounds) + 1)]
        endings, found = list(every_ending(season, races)), title_race(season, left).drivers
        assert_agrees(found, endings)
        assert_ways_hold(season, left, endings)
        seen |= {(each.clinched, each.eliminated) for each in found}
    assert len(seen) == 3


@pytest.mark.parametrize("settings", [{"guest_points": "passed_on"}, {"table_size": "2"}])
def test_drivers_agree_with_a_guest_in_the_field_at_one_table_or_two(settings):
    random, teams = Random(str(settings)), dict.fromkeys([1, 2])
    for _ in range(SEASONS):
        season = random_season(random, settings, teams, played=random.randint(1, 4))
        season.entries = [*season.entries, Entry(GUEST, None, Role.GUEST)]
        left = rounds_left([season], [len(season.rounds) + 1])
        races = every_race(dict.fromkeys([*teams, GUEST, NEWCOMER]), season.rules, fates=[None])
        if left[0].tables > 1:
            # Scoring looks at each car's own place, so two tables are one race with two cars in a place.
            races += [[car._replace(place=(car.place + 1) // 2) for car in cars] for cars in races]
        endings = list(every_ending(season, races))
        assert_agrees(title_race(season, left).drivers, endings)
        assert_ways_hold(season, left, endings)


@pytest.mark.parametrize("name", [name for name in HOUSE_RULES if name != "grid countback"])
def test_teams_agree_with_every_last_race(name):
    random, teams = Random(name), {1: 1, 2: 1, 3: 2, 4: 2}
    for _ in range(SEASONS // 3):
        season = random_season(random, HOUSE_RULES[name], teams, played=random.randint(2, 4))
        left = [RoundLeft(len(season.rounds) + 1)]
        # A new team needs only one rival to show whether it can win, which keeps the count of races down.
        fields = [
            teams,
            *({**{d: t for d, t in teams.items() if t == old}, 8: NEWCOMER, 9: NEWCOMER} for old in (1, 2)),
        ]
        races = [cars for field in fields for cars in every_race(field, season.rules)]
        if season.rules.pole_points:
            races = [*races, *with_every_pole(races[::-1], {1: 1, 3: 2, 8: NEWCOMER})]
        endings = list(every_ending(season, races, table="teams"))
        assert_agrees(title_race(season, left).teams, endings)
        assert_margins_hold(season, left, endings)


def assert_margins_hold(season, left, endings):
    table = standings(season).teams
    margins = NextRace(table[0], table, TeamExtremes(season, left)).margins()
    for cars, champions in endings if margins else ():
        points = dict.fromkeys([1, 2, NEWCOMER], 0)
        for score in score_race(cars, season.rules, left[0].number):
            points[score.team] += score.points
        gains = [(margin, points[table[0].id] - points[rival or NEWCOMER]) for rival, margin in margins.items()]
        enough = all(gain > m.points or (gain == m.points and m.or_level) for m, gain in gains)
        assert table[0].id in champions or not enough, (margins, cars)
