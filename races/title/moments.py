"""The chances at one moment of a season, and the fingerprint that says whether they still hold."""

import hashlib
from dataclasses import dataclass
from typing import Any

from league.selectors.title import SeasonOutlook
from rules.championship.facts import SeasonFacts

METHOD = 2  # raise it when the model changes, and every stored forecast is made again
DEFAULT_SEED = 0


@dataclass(frozen=True)
class ChancesAfterRound:
    after: int  # the latest round with a result, or 0
    inputs: str
    seasons: int  # how many were simulated
    drivers: dict[int, float]
    teams: dict[int, float]

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"drivers": list(self.drivers.items()), "teams": list(self.teams.items())}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "ChancesAfterRound":
        return cls(data["after"], data["inputs"], data["seasons"], dict(data["drivers"]), dict(data["teams"]))


def fingerprint(ahead: SeasonOutlook) -> str:
    """A digest of all that a forecast depends on and nothing else, so a vote or a new name leaves it fresh."""
    season = ahead.season
    inputs = (
        METHOD,
        season.rules.settings(),
        season.entries,
        [each._replace(reason="") for each in season.adjustments],
        _results(season),
        _results(ahead.last_season) if ahead.last_season else [],
        [(each.number, each.tables, sorted(each.out), sorted(each.withdrawn)) for each in ahead.left],
    )
    return hashlib.blake2s(repr(inputs).encode()).hexdigest()


def _results(season: SeasonFacts) -> list[object]:
    return [
        (round_.number, sorted(car._replace(reason="") for car in race.cars), race.accidents)
        for round_ in season.rounds
        for race in round_.races
        if race.cars
    ]
