"""Who may turn up for the rounds left, how often, and how a season looked at an earlier moment."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.championship.accidents import Harm
from rules.championship.facts import RoundFacts, SeasonFacts
from rules.championship.terms import Role, Session

MAX_FIELD = 200  # drivers, and teams
ATTENDANCE_FADE = 0.8  # a round counts this much of the one after it
USUAL_ATTENDANCE = {Role.REGULAR: 0.95, Role.ALTERNATE: 0.05}


class ExpectedDriver(NamedTuple):
    """A driver in today's team. `present` and `absent` are weighted counts of rounds."""

    driver: int
    team: int | None
    present: float = 1
    absent: float = 0


def fits(season: SeasonFacts) -> bool:
    """Whether the season is small enough to forecast."""
    cars = [car for round_ in season.rounds for race in round_.races for car in race.cars]
    drivers = {each.driver for each in season.entries} | {car.driver for car in cars}
    teams = {each.team for each in season.entries} | {car.team for car in cars}
    return max(len(drivers), len(teams - {None})) <= MAX_FIELD


def expected_drivers(season: SeasonFacts, order: Sequence[int]) -> list[ExpectedDriver]:
    """Everyone but guests, in the `order` of the standings."""
    entries = {entry.driver: entry for entry in season.entries if entry.role is not Role.GUEST}
    played = [each for each in season.rounds if each.complete]
    starters = [{car.driver for race in each.races for car in race.cars if car.started} for each in played]
    excused = _excused(played)
    field = []
    for entry in (entries[driver] for driver in order if driver in entries):
        debut = next((turn for turn, drivers in enumerate(starters) if entry.driver in drivers), len(played))
        present = absent = 0.0
        for drivers, hurt in zip(starters[debut:], excused[debut:], strict=True):
            if entry.driver not in hurt:
                present = ATTENDANCE_FADE * present + (entry.driver in drivers)
                absent = ATTENDANCE_FADE * absent + (entry.driver not in drivers)
        usual = USUAL_ATTENDANCE[entry.role]
        field.append(ExpectedDriver(entry.driver, entry.team, present + usual, absent + 1 - usual))
    return field


def as_it_stood(season: SeasonFacts, played: int) -> SeasonFacts:
    """The season after its first `played` results, with the field that had been seen by then."""
    results = [each for each in season.rounds if each.played]
    past = {each.number for each in results[:played]}
    seen = [[car for race in each.races for car in race.cars] for each in results[: max(played, 1)]]
    teams = {car.driver: car.team for cars in seen for car in cars}
    latest = {car.driver for car in seen[-1] if car.stands_in_for is None}
    roles = {entry.driver: Role.REGULAR if entry.driver in latest else Role.ALTERNATE for entry in season.entries}
    return replace(
        season,
        rounds=[each if each.number in past or each.cancelled else RoundFacts(each.number) for each in season.rounds],
        entries=[
            entry if entry.role is Role.GUEST else entry._replace(team=teams[entry.driver], role=roles[entry.driver])
            for entry in season.entries
            if entry.driver in teams
        ],
        adjustments=[each for each in season.adjustments if each.round is None or each.round in past],
    )


def _excused(played: Sequence[RoundFacts]) -> list[set[int]]:
    """By round, those kept out by an injury, which says nothing of how often they come."""
    excused: list[set[int]] = [set() for _ in range(len(played) + 1)]
    for turn, round_ in enumerate(played):
        for accident in (each for race in round_.races for each in race.accidents if each.harm is Harm.INJURED):
            excused[turn + (accident.session is Session.RACE)].add(accident.driver)
    return excused[:-1]
