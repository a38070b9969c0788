"""What the leader needs from the next race."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.championship.clinching import with_newcomer
from rules.championship.extremes import ABSENT, Extremes, RoundResult, SeasonEnd, deepest_place, points_of
from rules.championship.points import Points
from rules.championship.standings import Standing

LOWEST_PLACE_NAMED = 30

Limits = dict[int, int | None]  # the best place that each rival may take; None: no place at all


@dataclass(frozen=True, slots=True)
class WayToClinch:
    """The leader finishes in `place` or better (None: or anywhere, or not at all), and no rival beats its limit."""

    place: int | None
    limits: Limits


@dataclass(frozen=True, slots=True)
class Margin:
    """By how much the leader must outscore a rival in the round. It is negative if there are points to spare."""

    points: Points
    or_level: bool  # exactly that is enough, since the tie-break is safe


class NextRace:
    """What the leader needs from the next round. Every way and margin is enough, whatever else happens."""

    def __init__(self, leader: Standing, table: Sequence[Standing], extremes: Extremes) -> None:
        self.leader, self.extremes, self.round = leader, extremes, extremes.left[0]
        self.floor = extremes.worst(leader)
        others = (line for line in with_newcomer(table, extremes) if line is not leader)
        self.rivals = [line for line in others if not self.floor.beats(extremes.best(line))]

    def can_settle_it(self) -> bool:
        extremes, number = self.extremes, self.round.number
        hopes = self._if_racing(self.leader, extremes.clean_sweep(self.round), extremes.pole_only(number))
        floor = min(extremes.worst(self.leader, {number: outcome}) for outcome in hopes)
        return floor.eligible and all(
            any(floor.beats(self._best_after(rival, each)) for each in self._if_racing(rival, extremes.no_score))
            for rival in self.rivals
        )

    def ways(self) -> list[WayToClinch]:
        """The ways for a driver to clinch, from a win downwards."""
        extremes, number = self.extremes, self.round.number
        places = range(1, min(deepest_place(extremes.season) + 1, LOWEST_PLACE_NAMED) + 1)
        outcomes = {place: extremes.most_for(place, number) for place in (*places, None)}
        reaches = {rival.id: self._reach(rival, outcomes) for rival in self.rivals}
        floors: dict[int | None, SeasonEnd] = {}
        if extremes.can_race(self.leader, self.round):
            floors = {
                place: extremes.worst(self.leader, {number: extremes.least_for(place, number)}) for place in places
            }
        ways: list[WayToClinch] = []
        for place, floor in (*floors.items(), (None, self.floor)):
            limits = self._limits(place, floor, reaches)
            if limits is None:
                break
            if ways and ways[-1].limits == limits:
                ways.pop()
            ways.append(WayToClinch(place, limits))
        return ways

    def margins(self) -> dict[int, Margin]:
        """A team's margins, by rival. There are none if scores are dropped or averaged: a point is then not a point."""
        extremes = self.extremes
        if extremes.total.best or extremes.total.average or not self.floor.eligible:
            return {}
        margins = {}
        for rival in self.rivals:
            points = self._best_after(rival, ABSENT).points - self.floor.points
            points += self._scored_at_other_tables(self.leader) - self._scored_at_other_tables(rival)
            # The rival's best tie-break, with this round won too, against the leader's as it stands.
            or_level = self.floor.key[2] <= extremes.best(rival).key[2]
            margins[rival.id] = Margin(points, or_level)
        most = points_of(extremes.clean_sweep(self.round)) + self._scored_at_other_tables(self.leader)
        within_reach = all(each.points < most or (each.points == most and each.or_level) for each in margins.values())
        return margins if within_reach else {}

    def _scored_at_other_tables(self, line: Standing) -> Points:
        cell = line.rounds.get(self.round.number)
        return cell.points if cell else 0

    def _if_racing(self, line: Standing, *outcomes: RoundResult) -> list[RoundResult]:
        return [ABSENT, *outcomes] if self.extremes.can_race(line, self.round) else [ABSENT]

    def _best_after(self, rival: Standing, outcome: RoundResult) -> SeasonEnd:
        return self.extremes.best(rival, {self.round.number: outcome})

    def _reach(self, rival: Standing, outcomes: dict[int | None, RoundResult]) -> dict[int | None, SeasonEnd]:
        """The rival's best end to the season after each place or any lower. Staying away can suit an average."""
        if not self.extremes.can_race(rival, self.round):
            return dict.fromkeys(outcomes, self._best_after(rival, ABSENT))
        away = self._best_after(rival, self.extremes.pole_only(self.round.number))
        return {place: min(away, self._best_after(rival, outcome)) for place, outcome in outcomes.items()}

    def _limits(
        self, place: int | None, floor: SeasonEnd, reaches: dict[int, dict[int | None, SeasonEnd]]
    ) -> Limits | None:
        if not floor.eligible:
            return None
        taken = place if self.round.tables == 1 else None
        limits: Limits = {}
        for rival, reach in reaches.items():
            free = [each for each in reach if each is None or each != taken]
            safe = [each for each in free if floor.beats(reach[each])]
            if not safe:
                return None
            if safe != free:
                limits[rival] = safe[0]
        return limits
