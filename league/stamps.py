"""Stamps: the random ids that name one version of a league, and of each of its seasons.

A change renews them in its own transaction, so whatever was derived under a stamp is right for as long as the database
holds that stamp: in any process, after a rollback and after a restore.
"""

import uuid
from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from league.models import Fact, League, Race, Round, Season


@dataclass
class Writes:
    """Where in a league an open change has written. The stamps there are out of date until it closes."""

    league: int
    whole_league: bool = False
    seasons: set[int] = field(default_factory=set)
    rounds: set[int] = field(default_factory=set)
    races: set[int] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.whole_league or self.seasons or self.rounds or self.races)

    def add(self, fact: Fact, before: dict[str, object] | None) -> None:
        """Notes the season that a row is in, and the one it left. A row of no season, like a driver, touches all."""
        if isinstance(fact, Season):
            self.seasons.add(fact.pk)
            return
        for column, ids in (("season_id", self.seasons), ("round_id", self.rounds), ("race_id", self.races)):
            if parent := getattr(fact, column, None):
                ids.update(each for each in (parent, (before or {}).get(column)) if isinstance(each, int))
                return
        self.whole_league = True

    def touched_seasons(self) -> QuerySet[Season]:
        """A round or race since deleted is not missed, because its own deletion named its parent."""
        seasons = Season.objects.filter(league=self.league)
        if self.whole_league:
            return seasons
        return seasons.filter(
            Q(pk__in=self.seasons)
            | Q(pk__in=Round.objects.filter(pk__in=self.rounds).values("season"))
            | Q(pk__in=Race.objects.filter(pk__in=self.races).values("round__season"))
        )


open_writes: ContextVar[Writes | None] = ContextVar("open_writes", default=None)


def league_stamp(league: League) -> uuid.UUID | None:
    """The league's stamp as the database has it now, or None inside a change that has written."""
    if open_writes.get():
        return None
    return League.objects.filter(pk=league.pk).values_list("stamp", flat=True).get()


def season_stamps(seasons: Iterable[int]) -> dict[int, uuid.UUID]:
    """The seasons' stamps as the database has them now, without those that an open change has written to."""
    rows = Season.objects.filter(pk__in=seasons)
    if writes := open_writes.get():
        rows = rows.exclude(pk__in=writes.touched_seasons())
    return dict(rows.values_list("pk", "stamp"))
