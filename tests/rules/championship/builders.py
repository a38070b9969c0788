"""Facts in shorthand. Drivers are letters; A and B race for team 101, C and D for 102, and so on."""

from rules.championship.facts import Car, Entry, RaceFacts, RoundFacts, SeasonFacts
from rules.championship.ruleset import RuleSet
from rules.championship.standings import standings
from rules.championship.terms import Status

A, B, C, D, E, F, G, H = range(1, 9)
RED, BLUE, GREEN, GOLD = range(101, 105)


def team_of(driver):
    return 101 + (driver - 1) // 2


def car(driver, place=None, **details):
    status = Status.FINISHED if place else Status.RETIRED
    return Car(**{"driver": driver, "team": team_of(driver), "status": status, "place": place} | details)


def cars(order):
    """Letters in finishing order. A dot skips a place, and a small letter retires, first out first."""
    placed = [car(ord(letter) - 64, place) for place, letter in enumerate(order, 1) if letter.isupper()]
    retired = [letter for letter in order if letter.islower()]
    return placed + [car(ord(letter) - 96, out_order=turn) for turn, letter in enumerate(retired, 1)]


def race(order="", **facts):
    return RaceFacts(cars=cars(order) if isinstance(order, str) else list(order), **facts)


def rules(**settings):
    return RuleSet().with_settings({key: str(value) for key, value in settings.items()})


def season(*races, field="", **facts):
    """A round for each race, given as an order, a list of cars or a `race`. `field` enters drivers."""
    rounds = [RoundFacts(n, [each if isinstance(each, RaceFacts) else race(each)]) for n, each in enumerate(races, 1)]
    entries = [Entry(ord(letter) - 64, team_of(ord(letter) - 64)) for letter in field]
    return SeasonFacts(**{"rounds": rounds, "entries": entries} | facts)


def points(facts, after=None):
    table = standings(facts, after)
    return {line.id: line.points for line in (*table.drivers, *table.teams) if line.points}


def line(facts, id_):
    table = standings(facts)
    return next(each for each in (*table.drivers, *table.teams) if each.id == id_)


def ranks(facts):
    return [(each.id, each.rank) for each in standings(facts).drivers]
