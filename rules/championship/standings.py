"""The drivers' and teams' tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from rules.championship.facts import RoundFacts, SeasonFacts
from rules.championship.house_rules import TieBreak
from rules.championship.points import Points, exact
from rules.championship.ruleset import TotalRule
from rules.championship.scoring import Score, score_race
from rules.championship.terms import Role
from rules.championship.tie_breaks import Key, TieBreakRecord, explain_tie, tie_key
from rules.messages import Message

RankKey = tuple[bool, Points, tuple[Key, ...]]
_STRUCK_OFF = Message("standings.struck_off", "Not ranked, by the organiser's decision")


@dataclass(slots=True)
class RoundScore:
    """One cell of a table. A team's holds each of its cars."""

    scores: list[Score] = field(default_factory=list)
    points: Points = 0
    dropped: bool = False
    started: bool = False


@dataclass(slots=True)
class Standing:
    """A driver's or a team's place in a table."""

    id: int  # the driver or the team
    rank: int | None = None  # None: in the table, but unranked
    order: int = 0  # like the rank, but the unranked follow on
    points: Points = 0
    gross: Points = 0  # race points plus adjustments, with nothing dropped or averaged
    adjustment: Points = 0
    wins: int = 0
    rounds: dict[int, RoundScore] = field(default_factory=dict)
    form: TieBreakRecord = field(default_factory=TieBreakRecord)
    tie: Message | None = None  # what split this line from a neighbour on the same points
    unranked: Message | None = None  # why there is no rank

    @property
    def starts(self) -> int:
        return self.form.starts

    def add(self, round_number: int, score: Score) -> None:
        car, place, form = score.car, score.place, self.form
        cell = self.rounds.get(round_number)
        if cell is None:
            cell = self.rounds[round_number] = RoundScore([score], score.points)
        else:
            cell.scores.append(score)
            cell.points += score.points
        if not cell.started and car.started:
            cell.started = True
            form.starts += 1
        if place:
            form.places.append(place)
            if place == 1:
                self.wins += score.won
        if car.grid:
            form.grids.append(car.grid)


@dataclass(frozen=True, slots=True)
class Standings:
    drivers: list[Standing]
    teams: list[Standing]


class _StandingsBuilder(dict[int, Standing]):
    def __missing__(self, id_: int) -> Standing:
        standing = self[id_] = Standing(id_)
        return standing

    def enter(self, id_: int | None) -> Standing | None:
        return None if id_ is None else self[id_]


def standings(season: SeasonFacts, after: int | None = None) -> Standings:
    """The tables once round `after` is past, or as they stand."""
    return standings_of(season, season.through(after))


def standings_of(season: SeasonFacts, rounds: Sequence[RoundFacts], more_teams: Iterable[int] = ()) -> Standings:
    drivers, teams = _field(season, more_teams)
    rules, guests = season.rules, season.guests
    for number, race in ((round_.number, race) for round_ in rounds for race in round_.races):
        for score in score_race(race.cars, rules, number, guests):
            if score.driver is not None:
                drivers[score.driver].add(number, score)
            if score.team is not None:
                teams[score.team].add(number, score)
    counted = {None, *(round_.number for round_ in rounds)}
    for adjustment in season.adjustments:
        if adjustment.round in counted:
            driver = None if adjustment.driver in guests else adjustment.driver
            for standing in filter(None, (drivers.enter(driver), teams.enter(adjustment.team))):
                standing.adjustment += adjustment.points
    return Standings(
        _rank(drivers.values(), rules.driver_total, rules.tie_breaks),
        _rank(teams.values(), rules.team_total, rules.tie_breaks),
    )


def champions(table: Sequence[Standing]) -> list[Standing]:
    """Those who head the table: more than one if the title is shared, and none before anyone has raced."""
    return [standing for standing in table if standing.rank == 1 and standing.starts]


def _field(season: SeasonFacts, more_teams: Iterable[int]) -> tuple[_StandingsBuilder, _StandingsBuilder]:
    drivers, teams = _StandingsBuilder(), _StandingsBuilder()
    for entry in season.entries:
        if entry.role is not Role.GUEST:
            drivers[entry.driver].unranked = None if entry.ranked else _STRUCK_OFF
            teams.enter(entry.team)
    for team in more_teams:
        teams.enter(team)
    return drivers, teams


def add_up(standing: Standing, total: TotalRule) -> None:
    """Fills in a standing's totals. An adjustment is never dropped or averaged: a point docked costs a point."""
    cells = standing.rounds.values()
    counted: Points = sum(cell.points for cell in cells)
    standing.gross = exact(counted + standing.adjustment)
    if total.best:
        for cell in sorted(cells, key=lambda cell: -cell.points)[total.best :]:
            cell.dropped = True
            counted -= cell.points
            standing.form.dropped.append(cell.points)
    if total.average:
        counted = Fraction(counted, standing.starts or 1)
        if standing.starts < total.min_starts and not standing.unranked:
            standing.unranked = Message(
                "standings.too_few_starts",
                "Has {starts} of the {needed} starts needed",
                starts=standing.starts,
                needed=total.min_starts,
            )
    standing.points = exact(counted + standing.adjustment)


def rank_key(line: Standing, tie_breaks: Sequence[TieBreak]) -> RankKey:
    """The sort key, lowest first, of a standing that has been added up."""
    return bool(line.unranked), -line.points, tie_key(line.form, tie_breaks)


def _rank(lines: Iterable[Standing], total: TotalRule, tie_breaks: Sequence[TieBreak]) -> list[Standing]:
    table = list(lines)
    for line in table:
        add_up(line, total)
    on_points = Counter(line.points for line in table)
    keys = {line.id: rank_key(line, tie_breaks if on_points[line.points] > 1 else ()) for line in table}
    table.sort(key=lambda line: (keys[line.id], line.id))
    for index, line in enumerate(table):
        level = index > 0 and keys[line.id] == keys[table[index - 1].id]
        line.order = table[index - 1].order if level else index + 1
        line.rank = None if line.unranked else line.order
    for _, group in groupby((line for line in table if line.rank), key=lambda line: line.points):
        _explain_ties(list(group), tie_breaks)
    return table


def _explain_ties(level: Sequence[Standing], tie_breaks: Sequence[TieBreak]) -> None:
    """Notes what split each rank from the next, or the last from the one before. Those who share one read alike."""
    if len(level) > 1 and any(line.starts for line in level):
        ranks = [list(lines) for _, lines in groupby(level, key=lambda line: line.rank)]
        for lines, rivals in zip(ranks, [*ranks[1:], ranks[max(len(ranks) - 2, 0)]], strict=True):
            note = explain_tie(lines[0].form, rivals[0].form, tie_breaks)
            for line in lines:
                line.tie = note
