"""A season's rounds as they are stored, each with what the last import brought for it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from league.models import Race, Result, Round, Season
from league.services.changes import ChangeLog
from races.imports.merging.cars import BLANK, PENALTIES, Cars, Ending, renamed, with_ending, without_blanks
from races.imports.merging.three_way import UNKNOWN
from races.imports.reading.contents import FileRound
from races.models import RoundBaseline
from rules.championship.terms import Status

_COLUMNS = {
    "table": "race__table",
    "team": "team__name",
    "stands_in_for": "stands_in_for__name",
    "own_team": "own_team__name",
}


@dataclass
class KnownRound:
    """A round on the calendar. `brought` is empty, and `baseline` None, if no import is known to have held it."""

    round: Round
    stored: Cars = field(default_factory=dict)
    brought: Cars = field(default_factory=dict)
    baseline: RoundBaseline | None = None
    typed: bool = False  # or in any other way not left as an import made it

    @property
    def number(self) -> int:
        return self.round.number

    @property
    def cancelled(self) -> bool:
        return self.round.state == Round.State.CANCELLED

    @property
    def heading(self) -> dict[str, Any]:
        return self.baseline.heading if self.baseline else {}

    def baseline_for(self, in_file: Cars) -> Cars:
        """Where none was kept, one that lets no difference through unless it can only be the file's."""
        if self.brought or not self.stored:
            return self.brought
        if self.typed:
            return {driver: _unknown(self.stored.get(driver, {})) for driver in {**in_file, **self.stored}}
        # Typing over an imported result marks it as typed. A penalty, or a team put right, leaves no such mark.
        return {driver: car | _unknown(car) | {"ending": car["ending"]} for driver, car in self.stored.items()}


def _unknown(car: dict[str, Any]) -> dict[str, Any]:
    names = ["ending", *PENALTIES, *(name for name in ("team", "own_team", "penalty_reason") if name in car)]
    return dict.fromkeys(names, UNKNOWN)


def load_rounds(
    season: Season, driver: Callable[[str], str], team: Callable[[str], str]
) -> tuple[list[KnownRound], list[RoundBaseline]]:
    """The calendar in order, and the baselines of rounds since removed. The two functions give today's names."""
    known = {each.pk: KnownRound(each) for each in season.rounds.order_by("number")}
    columns = [_COLUMNS.get(name, name) for name in BLANK]
    results = Result.objects.filter(round__season=season).order_by("pk")
    for round_, source, name, status, place, *values in results.values_list(
        "round", "race__source", "driver__name", "status", "place", *columns
    ):
        details = {key: value or blank for (key, blank), value in zip(BLANK.items(), values, strict=True)}
        known[round_].stored[name] = without_blanks(with_ending(details, Status(status), place))
        known[round_].typed |= source != Race.Source.IMPORTED
    removed = []
    for baseline in RoundBaseline.objects.filter(season=season):
        if baseline.round_id is None:
            removed.append(baseline)
        else:
            known[baseline.round_id].baseline = baseline
            known[baseline.round_id].brought = renamed(cars_of(baseline), driver, team)
    return list(known.values()), removed


def cars_of(baseline: RoundBaseline) -> Cars:
    return {
        driver: car | {"ending": Ending(Status(car["ending"][0]), car["ending"][1])}
        for driver, car in baseline.cars.items()
    }


def heading_of(race: FileRound) -> dict[str, Any]:
    """A date with no year is written as ISO 8601 once had it: --03-14."""
    day = "--{:02}-{:02}".format(*race.month_and_day) if race.month_and_day else ""
    heading = {"number": race.number, "name": race.name, "circuit": race.circuit, "date": str(race.date or day)}
    return {name: value for name, value in heading.items() if value}


class BaselineKeeper:
    """Collects what this import brings for each round, and writes it at the end."""

    def __init__(self, log: ChangeLog, season: Season) -> None:
        self._log, self._season = log, season
        self._held: list[tuple[KnownRound, dict[str, Any], Cars]] = []  # the cars as they are stored
        self._says_more = False

    def hold(self, known: KnownRound, heading: dict[str, Any], in_file: Cars) -> None:
        """What this file is silent on stays as an earlier one brought it."""
        cars = {driver: without_blanks(known.brought.get(driver, {}) | car) for driver, car in in_file.items()}
        heading = known.heading | heading
        self._says_more |= known.baseline is None or (heading, cars) != (known.heading, known.brought)
        plain = {driver: car | {"ending": list(car["ending"])} for driver, car in cars.items()}
        self._held.append((known, heading, plain))

    def save(self) -> None:
        """An import that changes nothing, and says nothing new, writes nothing."""
        if not (self._log.rows or self._says_more):
            return
        new = []
        for known, heading, cars in self._held:
            if known.baseline:
                self._log.update(known.baseline, heading=heading, cars=cars, imports=known.baseline.imports + 1)
            else:
                new.append(RoundBaseline(season=self._season, round=known.round, heading=heading, cars=cars))
        self._log.create_all(new)
