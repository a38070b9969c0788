"""A league's facts and the state that follows from them, derived once for each write and shared by every reader.

Facts, standings and states are shared, so never change one: copy it. Model instances are each caller's own.
"""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar
from uuid import UUID

from league import memo
from league.models import Accident, Driver, League, Round, Season, Team
from league.selectors.loading import LoadedSeason, load_seasons
from league.selectors.seasons import seasons_in_order
from league.stamps import season_stamps
from rules.championship.accidents import Harm
from rules.championship.league_state import LeagueState, StartBan

T = TypeVar("T")


@dataclass(frozen=True)
class Roster:
    """A league's drivers and teams by id."""

    drivers: dict[int, Driver]
    teams: dict[int, Team]

    def driver_name(self, driver: int | None) -> str | None:
        return None if driver is None else self.drivers[driver].name

    def team_name(self, team: int | None) -> str | None:
        return None if team is None else self.teams[team].name


class SeasonRecord:
    """A season with its facts. `stamp` names their version, and is None while they are being changed."""

    def __init__(self, season: Season, loaded: LoadedSeason, stamp: UUID | None) -> None:
        self.season, self.stamp = season, stamp
        self.facts, self._calendar, self.size = loaded

    @cached_property
    def rounds(self) -> dict[int, Round]:
        """The rounds by number, in the order they are run."""
        rounds = {each.number: copy(each) for each in self._calendar}
        for round_ in rounds.values():
            round_.season = self.season
        return rounds


def roster(league: League) -> Roster:
    """The league's drivers and teams. Read it after the facts, so that it holds everyone they mention."""
    return Roster({each.pk: each for each in league.drivers.all()}, {each.pk: each for each in league.teams.all()})


def season_record(season: Season) -> SeasonRecord:
    return season_records([season])[0]


def scoring_record(season: Season) -> SeasonRecord:
    """Enough for the standings, in fewer queries when it must be read: no spends, accidents, votes or openings."""
    return season_records([season], scores_only=True)[0]


def season_records(seasons: Sequence[Season], *, scores_only: bool = False) -> list[SeasonRecord]:
    """The seasons as the database has them now. Only those written to since the last reading are read again."""
    stamps = season_stamps([each.pk for each in seasons]) if memo.is_on() else {}
    loaded = {each.pk: memo.recall(("season", each.pk, scores_only), stamps.get(each.pk)) for each in seasons}
    if missing := [pk for pk, each in loaded.items() if each is None]:
        loaded |= load_seasons(list(Season.objects.filter(pk__in=missing)), scores_only=scores_only)
        # A write that landed between two of those queries has left facts that belong to no version.
        still = season_stamps(missing) if stamps.keys() & missing else {}
        for pk in missing:
            if loaded[pk] is None:
                raise Season.DoesNotExist
            if still.get(pk) != stamps.get(pk):
                stamps.pop(pk, None)
            memo.keep(("season", pk, scores_only), stamps.get(pk), loaded[pk], loaded[pk].size)
    return [SeasonRecord(each, loaded[each.pk], stamps.get(each.pk)) for each in seasons]


def history_to(season: Season) -> list[SeasonRecord]:
    """Every season of the league up to this one, which comes last. A spend long ago can still shape a balance."""
    seasons = seasons_in_order(season.league)
    return season_records([*seasons[: seasons.index(season)], season])


def derived(records: Sequence[SeasonRecord], name: Hashable, derive: Callable[[], T]) -> T:
    """The result of `derive`, shared until one of these seasons is written to. It must use their facts alone."""
    stamps = tuple((each.season.pk, each.stamp) for each in records)
    stamp = stamps if all(each.stamp for each in records) else None
    size = sum(each.size for each in records)
    return memo.memoised((name, records[-1].season.pk), lambda: stamp, derive, lambda _: size)


def state_of(records: Sequence[SeasonRecord], before: int | None = None) -> LeagueState:
    """Balances, injuries and conflicts ahead of round `before` of the last of these seasons, or as it stands."""
    facts, earlier = [each.facts for each in records], records[:-1]

    def replay() -> LeagueState:
        # Kept apart, because a write seldom touches any season but the last.
        start = derived(earlier, ("state", None), lambda: LeagueState(facts[:-1])) if earlier else None
        return LeagueState(facts, before, start)

    return derived(records, ("state", before), replay)


def league_state(season: Season, before: int | None = None) -> LeagueState:
    return state_of(history_to(season), before)


def careers_over(season: Season, before: int | None = None) -> dict[int, StartBan]:
    """The ended careers, by driver. Most leagues have lost nobody, and are spared the replay."""
    lost = Accident.objects.filter(driver__league=season.league_id, harm=Harm.CAREER_OVER)
    return dict(league_state(season, before).careers_over) if lost.exists() else {}
