"""A season's rules as validated data. The defaults are the 1994 championship."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.championship.accidents import AccidentRules
from rules.championship.house_rules import (
    BackOfGrid,
    GridMethod,
    GuestPoints,
    Retirements,
    Seating,
    StandInPoints,
    StandInTeam,
    TieBreak,
)
from rules.championship.points import Points
from rules.championship.settings import SETTINGS, setting
from rules.championship.terms import Game
from rules.errors import MalformedError
from rules.messages import Message, SettingName

EXTRAS = ("pit_order", "driver_points", "team_points", "accidents")
_ACCIDENTS = AccidentRules()


@dataclass(frozen=True, slots=True)
class TotalRule:
    """How a table adds up its rounds."""

    best: int | None
    average: bool
    min_starts: int


@dataclass(frozen=True, slots=True)
class RuleSet:
    """Every setting of a season, checked against the others."""

    max_races: int = 16
    cars_per_team: int = 2

    points: tuple[Points, ...] = (10, 6, 4, 3, 2, 1)
    points_by_starters: Mapping[int, tuple[Points, ...]] = field(default_factory=dict)
    multipliers: Mapping[int, Points] = field(default_factory=dict)
    pole_points: Points = 0
    retirements: Retirements = Retirements.UNPLACED
    retirements_score: bool = False

    best_results: int | None = None
    average: bool = False
    min_starts: int = 0
    team_best_results: int | None = None
    team_average: bool = False
    team_min_starts: int = 0
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.COUNTBACK,)

    guest_points: GuestPoints = GuestPoints.LOST
    stand_in_points: StandInPoints = StandInPoints.STAND_IN
    stand_in_team: StandInTeam = StandInTeam.ABSENTEE

    grid: GridMethod = GridMethod.TIME_TRIAL
    back_of_grid: BackOfGrid = BackOfGrid.NOBODY
    table_size: int | None = None
    seating: Seating = Seating.STANDINGS

    pit_order: bool = True
    driver_points: bool = True
    driver_point_cost: int = 30
    driver_points_per_race: int = 2
    team_points: bool = True
    team_point_cost: int = 3
    team_points_per_car: int = 1
    window_seasons: int = 3
    accidents: bool = True
    serious_on: int = _ACCIDENTS.serious_on
    career_over_on: int = _ACCIDENTS.career_over_on
    tire_shortfall: int = _ACCIDENTS.tire_shortfall
    qualifying_overshoot: int = _ACCIDENTS.qualifying_overshoot
    qualifying_stops_short: int = _ACCIDENTS.qualifying_stops_short

    def __post_init__(self) -> None:
        for key, reason in self._contradictions():
            raise MalformedError(reason, key)

    @classmethod
    def for_game(cls, game: Game) -> "RuleSet":
        if game is Game.FORMULE_DE:
            return cls()
        grid = GridMethod.DICE if game is Game.COCKPIT_F3 else GridMethod.TIME_TRIAL
        return cls(grid=grid).with_settings(dict.fromkeys(EXTRAS, "no"))

    def with_settings(self, texts: Mapping[str, str]) -> "RuleSet":
        """A copy with settings changed, each given as typed."""
        values = {setting(key).key: setting(key).read(text) for key, text in texts.items()}
        return replace(self, **values)  # type: ignore[arg-type]

    def settings(self) -> dict[str, str]:
        """Every setting as text: the stored and exported form, which `with_settings` reads back."""
        return {key: each.write(getattr(self, key)) for key, each in SETTINGS.items()}

    def check_game(self, game: Game) -> None:
        for key in EXTRAS:
            if game is not Game.FORMULE_DE and getattr(self, key):
                raise MalformedError(
                    Message(
                        "rules.not_in_game",
                        "{setting} is no part of {game}: set it to no.",
                        game=game.message,
                        setting=SettingName(key),
                    ),
                    key,
                )

    def points_table(self, starters: int) -> tuple[Points, ...]:
        """What the places pay. A field between two listed sizes is paid as the smaller one."""
        sizes = self.points_by_starters
        if not sizes:
            return self.points
        return sizes[max((size for size in sizes if size <= starters), default=min(sizes))]

    def multiplier(self, round_number: int) -> Points:
        return self.multipliers.get(round_number, 1)

    @property
    def driver_total(self) -> TotalRule:
        return TotalRule(self.best_results, self.average, self.min_starts)

    @property
    def team_total(self) -> TotalRule:
        return TotalRule(self.team_best_results, self.team_average, self.team_min_starts)

    @property
    def accident_rules(self) -> AccidentRules | None:
        if not self.accidents:
            return None
        return AccidentRules(
            self.serious_on,
            self.career_over_on,
            self.tire_shortfall,
            self.qualifying_overshoot,
            self.qualifying_stops_short,
        )

    def _contradictions(self) -> Iterator[tuple[str, Message]]:
        """Each setting that is at odds with another, and why."""
        tables = [("points", self.points), *(("points_by_starters", t) for t in self.points_by_starters.values())]
        for key, table in tables:
            if any(behind > ahead for ahead, behind in pairwise(table)):
                yield (
                    key,
                    Message(
                        "rules.points_rise",
                        "In {setting}, a place pays more than the one ahead of it.",
                        setting=SettingName(key),
                    ),
                )
        if self.retirements_score and self.retirements is Retirements.UNPLACED:
            yield (
                "retirements_score",
                Message(
                    "rules.retirements_unplaced",
                    "Retirements can score only if they are placed: change {setting} too.",
                    setting=SettingName("retirements"),
                ),
            )
        if TieBreak.DROPPED in self.tie_breaks and not (self.best_results or self.team_best_results):
            yield (
                "tie_breaks",
                Message(
                    "rules.nothing_dropped",
                    "No score is ever dropped, so none can break a tie: set {setting} too.",
                    setting=SettingName("best_results"),
                ),
            )
        yield from self._total_contradictions("", self.driver_total)
        yield from self._total_contradictions("team_", self.team_total)

    def _total_contradictions(self, prefix: str, total: TotalRule) -> Iterator[tuple[str, Message]]:
        best, average, starts = (SettingName(prefix + key) for key in ("best_results", "average", "min_starts"))
        if total.best and total.average:
            yield (
                average.key,
                Message(
                    "rules.best_and_average",
                    "A total is the best results or an average, not both: clear {best} or {average}.",
                    best=best,
                    average=average,
                ),
            )
        if total.min_starts and not total.average:
            yield (
                starts.key,
                Message(
                    "rules.starts_without_average",
                    "A minimum of starts belongs to an average: set {average} to yes, or {starts} to 0.",
                    average=average,
                    starts=starts,
                ),
            )
        for name, rounds in ((best, total.best or 0), (starts, total.min_starts)):
            if rounds > self.max_races:
                yield (
                    name.key,
                    Message(
                        "rules.more_than_season",
                        "{setting} is {rounds}, but {limit} is only {most}.",
                        setting=name,
                        rounds=rounds,
                        limit=SettingName("max_races"),
                        most=self.max_races,
                    ),
                )
