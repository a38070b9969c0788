"""Fitting a file to a season: whose names these are, which rounds, and which places."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from league.models import Result, Round, Season
from league.models.base import MAX_REASON
from league.names import MAX_NAME
from races.imports.calendar import KnownRound, number_rounds
from races.imports.names import Names, NearMatch
from races.imports.namesakes import name_drivers
from races.imports.reading.choices import Choices
from races.imports.reading.findings import Findings
from races.imports.reading.points import place_by_points
from races.imports.reading.rows import FileRound, Layout, Payout, Reading, Row
from races.imports.reading.words import Role
from rules.championship.ruleset import RuleSet
from rules.numbers import ordinal

_WITH_TEAM = re.compile(r"(.+?) (?:\((.+)\)|[-–—/] (.+))")


@dataclass(frozen=True)
class Plan:
    """The reading's rows now carry the league's spellings, and its rounds have numbers."""

    reading: Reading
    drivers: Names
    teams: Names
    players: dict[str, str]  # by driver

    def near_matches(self) -> list[NearMatch]:
        if self.reading.layout is Layout.WORKBOOK and not self.drivers.known:
            return []  # they were different names where they came from
        drivers: dict[str, set[int]] = {}
        for index, race in enumerate(self.reading.rounds):
            for row in race.rows:
                drivers.setdefault(row.driver, set()).add(index)
        return [*self.drivers.near_matches(drivers), *self.teams.near_matches({})]


def payout_of(rules: RuleSet) -> Payout:
    return lambda number, starters: [points * rules.multiplier(number) for points in rules.points_table(starters)]


def make_plan(season: Season, reading: Reading, choices: Choices) -> Plan:
    league = season.league
    aliases = list(league.aliases.values_list("name", "driver__name", "team__name"))
    drivers = Names("driver", map(str, league.drivers.all()), {a: n for a, n, _ in aliases if n}, choices.drivers)
    teams = Names("team", map(str, league.teams.all()), {a: n for a, _, n in aliases if n}, choices.teams)
    entered = dict(season.entries.exclude(team=None).values_list("driver__name", "team__name"))
    _refuse_long_texts(reading)
    if reading.layout is Layout.ORDER:
        _split_off_teams(reading, drivers, teams)
    for row in reading.rows():
        row.team, row.own_team = teams.resolve(row.team), teams.resolve(row.own_team)
    name_drivers(reading, drivers, entered)
    calendar = _calendar(season)
    number_rounds(reading, calendar, choices.round)
    recorded = {known.number: known.teams for known in calendar}
    for race in reading.rounds:
        place_by_points(race, race.number or 0, payout_of(season.rules), reading.findings)
        _warn_of_skipped_places(race, reading.findings)
        if reading.layout is not Layout.WORKBOOK:
            _fill_in_teams(race, entered | recorded.get(race.number or 0, {}), reading)
    return Plan(reading, drivers, teams, {row.driver: row.player for row in reading.rows() if row.player})


def _calendar(season: Season) -> list[KnownRound]:
    rounds = sorted(season.rounds.all(), key=lambda each: (each.state == Round.State.POSTPONED, each.number))
    known = {
        each.pk: KnownRound(each.number, each.name, each.circuit, each.date, each.state == Round.State.CANCELLED)
        for each in rounds
    }
    results = Result.objects.filter(round__season=season)
    for round_id, driver, team, place in results.values_list("round", "driver__name", "team__name", "place"):
        known[round_id].places[driver], known[round_id].teams[driver] = place, team or ""
    return list(known.values())


def _refuse_long_texts(reading: Reading) -> None:
    def sound(row: Row) -> bool:
        faults = [(role, text, most) for role, text, most in _texts(row) if len(text) > most]
        for role, text, most in faults:
            reading.findings.refuse(f"At most {most} characters fit here.", row.line, reading.label(role), text)
        return not faults

    for race in reading.rounds:
        race.rows = list(filter(sound, race.rows))
    reading.entrants = list(filter(sound, reading.entrants))


def _texts(row: Row) -> Iterator[tuple[Role, str, int]]:
    yield Role.DRIVER, row.driver, MAX_NAME
    yield Role.TEAM, row.team, MAX_NAME
    yield Role.PLAYER, row.player, MAX_NAME
    yield Role.STANDS_IN_FOR, row.stands_in_for, MAX_NAME
    yield Role.OWN_TEAM, row.own_team, MAX_NAME
    yield Role.PENALTY_REASON, row.penalty_reason, MAX_REASON
    yield Role.REASON, row.reason, MAX_REASON


def _split_off_teams(reading: Reading, drivers: Names, teams: Names) -> None:
    """`Ana - Red` and `Ana (Red)` name a team, if the league has one called Red or every finisher has such an ending.

    A name that the league already has, such as `Sam (Red)`, stays whole.
    """
    endings = [(row, _WITH_TEAM.fullmatch(row.driver)) for row in reading.rows()]
    finishers = [match for row, match in endings if row.place]
    all_have_teams = len(finishers) > 1 and all(finishers)
    for row, match in endings:
        if match and not drivers.meant(row.driver):
            team = match[2] or match[3]
            # A time, a score or a car's number is no team.
            if teams.meant(team) or (all_have_teams and team[0].isalpha()):
                row.driver, row.team = match[1], team


def _fill_in_teams(race: FileRound, team_of: dict[str, str], reading: Reading) -> None:
    """A row with no team races for the one that the season knows: a stand-in, for the absent driver's."""
    others_have_teams = any(row.team for row in race.rows)
    for row in race.rows:
        row.team = row.team or team_of.get(row.stands_in_for or row.driver, "")
        if not row.team and others_have_teams:
            reading.findings.warn(f"{row.driver} has no team, so no team scores for this car.", row.line)


def _warn_of_skipped_places(race: FileRound, findings: Findings) -> None:
    tables: dict[int, set[int]] = {}
    for row in race.rows:
        tables.setdefault(row.table, set()).update([row.place] if row.place else [])
    for places in tables.values():
        if skipped := [place for place in range(1, max(places, default=0)) if place not in places]:
            listed = ", ".join(map(ordinal, skipped[:5])) + (" and more" if len(skipped) > 5 else "")
            findings.warn(f"Round {race.number} has nobody in {listed} place. Nobody is moved up.")
