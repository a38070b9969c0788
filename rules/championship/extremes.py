"""The best and the worst that the rounds left can do for one line of a table.

Anyone may stay at home and any number of newcomers may turn up, so one line's best never stands in the way of
another's worst. That is why the title can be settled a pair at a time. Each outcome is scored by the real scoring.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.championship.facts import Car, SeasonFacts
from rules.championship.house_rules import GuestPoints, StandInPoints, StandInTeam
from rules.championship.points import Points
from rules.championship.remaining import RoundLeft
from rules.championship.ruleset import TotalRule
from rules.championship.scoring import Score, score_race
from rules.championship.standings import RankKey, RoundScore, Standing, add_up, rank_key
from rules.championship.terms import Status

_GUEST = -1
_CAR = Car(0, None, Status.FINISHED)
_FILLER = Car(_GUEST, None, Status.DISQUALIFIED)

RoundResult = tuple[Score, ...]  # a line's cars in one round
ABSENT: RoundResult = ()


class SeasonEnd(NamedTuple):
    """Where a line ends the season."""

    key: RankKey
    points: Points
    eligible: bool  # ranked, and has started a race

    def beats(self, rival: "SeasonEnd") -> bool:
        """Whether this end wins a title against the rival's. A shared title is a title."""
        return self.eligible and self.key <= rival.key


class Extremes:
    """The best and worst ends to a driver's season.

    A method's `line` is a standing as it is now, and `then` is what it goes on to do, by round number.
    """

    def __init__(self, season: SeasonFacts, left: Sequence[RoundLeft]) -> None:
        self.season, self.rules, self.left = season, season.rules, left
        self._unranked = self._struck_off()
        self._best = {each.number: self._clean_sweep(each) for each in left}
        self.no_score = self._scores([_CAR._replace(status=Status.DISQUALIFIED)], 0)

    @property
    def total(self) -> TotalRule:
        return self.rules.driver_total

    def can_race(self, line: Standing, round_: RoundLeft) -> bool:
        by_stand_in = self.rules.stand_in_points is StandInPoints.ABSENTEE
        return line.id not in (round_.withdrawn if by_stand_in else round_.out)

    def best(self, line: Standing, then: Mapping[int, RoundResult] | None = None) -> SeasonEnd:
        then = dict(then or {})
        rounds = self._open_to(line, then)
        wins = {number: self._best[number] for number in rounds}
        if self.total.average:
            wins = self._best_for_average(line, then, wins)
        return self._finish(line, then | wins)

    def worst(self, line: Standing, then: Mapping[int, RoundResult] | None = None) -> SeasonEnd:
        """The worst end: staying away, unless starts without a point would thin out an average."""
        then = dict(then or {})
        finishes = [self._finish(line, then)]
        if self.total.average:
            finishes.append(self._finish(line, then | dict.fromkeys(self._open_to(line, then), self.no_score)))
        return max(finishes)

    def clean_sweep(self, round_: RoundLeft) -> RoundResult:
        return self._best[round_.number]

    def pole_only(self, number: int) -> RoundResult:
        """The most that can be had without starting: the front of the grid."""
        return tuple(self._non_starter(score.car, number) for score in self._best[number])

    def least_for(self, place: int, number: int) -> RoundResult:
        """A finish in this place, in the size of field that pays least for it, with no grid slot to its name."""
        return min(self._in_every_field([_CAR._replace(place=place)], number), key=points_of)

    def most_for(self, place: int | None, number: int) -> RoundResult:
        """This place or, with None, no place: from pole, behind nobody but guests if their points pass down."""
        cars = [_CAR._replace(place=place, grid=1, status=Status.FINISHED if place else Status.UNPLACED)]
        fields = self._in_every_field(cars, number)
        if place and self.rules.guest_points is GuestPoints.PASSED_ON:
            fields = [(self._best[number][0]._replace(place=place),)]
        return max(fields, key=points_of)

    def _struck_off(self) -> set[int]:
        return {entry.driver for entry in self.season.entries if not entry.ranked}

    def _clean_sweep(self, round_: RoundLeft) -> RoundResult:
        return self._front_rows(1, round_.number)

    def _front_rows(self, cars: int, number: int) -> RoundResult:
        leaders = [_CAR._replace(driver=place, place=place, grid=place) for place in range(1, cars + 1)]
        return max(self._in_every_field(leaders, number), key=points_of)

    def _in_every_field(self, cars: list[Car], number: int) -> list[RoundResult]:
        sizes = self.rules.points_by_starters or [0]
        return [self._scores([*cars, *[_FILLER] * (size - len(cars))], number) for size in sizes]

    def _scores(self, cars: list[Car], number: int) -> RoundResult:
        return tuple(score for score in score_race(cars, self.rules, number) if score.car is not _FILLER)

    def _non_starter(self, car: Car, number: int) -> Score:
        return self._scores([car._replace(status=Status.DID_NOT_START, place=None)], number)[0]

    def _open_to(self, line: Standing, then: Mapping[int, RoundResult]) -> list[int]:
        return [each.number for each in self.left if each.number not in then and self.can_race(line, each)]

    def _best_for_average(
        self, line: Standing, then: Mapping[int, RoundResult], wins: Mapping[int, RoundResult]
    ) -> dict[int, RoundResult]:
        """The results that give the best average. Even a win can lower one, so only the richest rounds are started."""
        started = {number for number in wins if number in line.rounds and line.rounds[number].started}
        chosen = {number: wins[number] if number in started else self.pole_only(number) for number in wins}
        so_far = self._extended(line, {**then, **chosen})
        points: Points = sum(cell.points for cell in so_far.rounds.values())
        starts = so_far.starts
        gains = {n: points_of(wins[n]) - points_of(chosen[n]) for n in wins if n not in started}
        for number in sorted(gains, key=gains.__getitem__, reverse=True):
            if starts < max(self.total.min_starts, 1) or gains[number] * starts >= points:
                chosen[number] = wins[number]
                points, starts = points + gains[number], starts + 1
        return chosen

    def _finish(self, line: Standing, then: Mapping[int, RoundResult]) -> SeasonEnd:
        end = self._extended(line, then)
        add_up(end, self.total)
        return SeasonEnd(rank_key(end, self.rules.tie_breaks), end.points, bool(end.starts) and not end.unranked)

    def _extended(self, line: Standing, then: Mapping[int, RoundResult]) -> Standing:
        copy = Standing(
            line.id,
            adjustment=line.adjustment,
            rounds={
                number: RoundScore([*cell.scores], cell.points, started=cell.started)
                for number, cell in line.rounds.items()
            },
            form=replace(line.form, places=[*line.form.places], grids=[*line.form.grids], dropped=[]),
            unranked=line.unranked if line.id in self._unranked else None,
        )
        for number, outcome in then.items():
            for score in outcome:
                copy.add(number, score)
        return copy


class TeamExtremes(Extremes):
    """The best and worst ends to a team's season. It can always find a driver, so no injury limits it."""

    @property
    def total(self) -> TotalRule:
        return self.rules.team_total

    def can_race(self, line: Standing, round_: RoundLeft) -> bool:
        return True

    def _struck_off(self) -> set[int]:
        return set()

    def _clean_sweep(self, round_: RoundLeft) -> RoundResult:
        cars = self.rules.cars_per_team
        if self.rules.stand_in_team is StandInTeam.OWN:
            # Its drivers may be in everybody's cars.
            cars = max(cars, deepest_place(self.season))
        return self._front_rows(cars, round_.number) * round_.tables


def deepest_place(season: SeasonFacts) -> int:
    """The lowest place that is paid, or has been taken by anybody."""
    tables = (season.rules.points, *season.rules.points_by_starters.values())
    races = [race.cars for round_ in season.rounds for race in round_.races]
    taken = (max(car.place or 0, car.grid or 0) for cars in races for car in cars)
    return max([len(season.entries), *map(len, tables), *map(len, races), *taken])


def points_of(outcome: Iterable[Score]) -> Points:
    return sum(score.points for score in outcome)
