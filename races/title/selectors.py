"""The title race with its chances. Nothing here waits for a forecast, or returns a stale one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from league.caching import cached
from league.models import Season
from league.selectors.facts import roster
from league.selectors.title import Contender, SeasonOutlook, Titles, season_outlook, titles
from races.models import Forecast
from races.title.moments import ChancesAfterRound, fingerprint
from rules.forecast.field import fits


class ForecastState(StrEnum):
    CURRENT = "current"
    PENDING = "pending"
    TOO_LARGE = "too_large"


class ContenderChances(NamedTuple):
    contender: Contender
    chance: float | None  # None until there is a forecast, unless the arithmetic settles it
    history: list[float | None]  # at each moment; None before the contender had entered


@dataclass(frozen=True)
class TitleChances:
    titles: Titles
    state: ForecastState
    moments: Sequence[ChancesAfterRound] = ()  # the last is now

    @property
    def drivers(self) -> list[ContenderChances]:
        return _odds(self.titles.drivers.contenders, [each.drivers for each in self.moments])

    @property
    def teams(self) -> list[ContenderChances]:
        return _odds(self.titles.teams.contenders, [each.teams for each in self.moments])

    @property
    def seasons_simulated(self) -> int:
        return self.moments[-1].seasons if self.moments else 0


def can_forecast(ahead: SeasonOutlook) -> bool:
    return fits(ahead.season) and (ahead.last_season is None or fits(ahead.last_season))


def current_titles(season: Season) -> Titles:
    return _arithmetic(season)[0]


def current_chances(season: Season) -> TitleChances:
    found, inputs = _arithmetic(season)
    if inputs is None:
        return TitleChances(found, ForecastState.TOO_LARGE)
    moments = stored_moments(season)
    if moments and moments[-1].inputs == inputs:
        return TitleChances(found, ForecastState.CURRENT, moments)
    return TitleChances(found, ForecastState.PENDING)


def stored_moments(season: Season) -> list[ChancesAfterRound]:
    stored = Forecast.objects.filter(season=season).values_list("moments", flat=True).first()
    return [ChancesAfterRound.from_data(each) for each in stored or ()]


def _arithmetic(season: Season) -> tuple[Titles, str | None]:
    """Who can still win, and the fingerprint that a current forecast must have. The forecast is not cached here."""

    def compute() -> tuple[Titles, str | None]:
        ahead = season_outlook(season)
        return titles(ahead, roster(season.league)), fingerprint(ahead) if can_forecast(ahead) else None

    return cached(season.league, f"title race {season.pk}", compute)


def _odds(contenders: Sequence[Contender], moments: Sequence[Mapping[int, float]]) -> list[ContenderChances]:
    odds = []
    for each in contenders:
        history = [moment.get(each.id) for moment in moments]
        chance = 1.0 if each.clinched else 0.0 if each.eliminated else history[-1] if history else None
        odds.append(ContenderChances(each, chance, history))
    return odds
