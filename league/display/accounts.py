"""A Driver Point or Team Point account, as a statement."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.display.tables import signed
from league.models import Driver, Season, Team
from league.selectors.careers import Careers
from league.selectors.facts import state_of
from league.selectors.fixtures import running_season
from rules.championship.accounts import Account, AccountEntry
from rules.championship.terms import Game, PointKind
from rules.messages import Message, Plural


class StatementLine(NamedTuple):
    season: Season
    line: AccountEntry
    amount: str


@dataclass(frozen=True, slots=True)
class Statement:
    """An account as it stands in the running season."""

    who: Driver | Team
    kind: PointKind
    season: Season
    account: Account
    lines: list[StatementLine]  # newest first
    closed: bool  # by the end of a career

    @property
    def to_next(self) -> Message:
        count = self.account.to_next
        if self.kind is PointKind.TEAM:
            return Plural(
                "account.wins_to_next", "{count} more win for the next.", "{count} more wins for the next.", count=count
            )
        return Plural(
            "account.points_to_next",
            "{count} more point for the next.",
            "{count} more points for the next.",
            count=count,
        )

    @property
    def saved(self) -> float:
        """What has been saved toward the next point."""
        return max(0, float(self.account.cost - self.account.to_next))


def statements(careers: Careers, holders: Sequence[Driver | Team]) -> list[Statement]:
    """The holders' accounts, without those of a kind of point that the running season does not use."""
    records = [table.record for table in careers.seasons.values()]
    running = running_season([each for each in records if each.facts.game is Game.FORMULE_DE])
    if running is None:
        return []
    season, state = running.season, state_of(records[: records.index(running) + 1])
    rules, found = state.season.rules, []
    for who in holders:
        if isinstance(who, Driver) and rules.driver_points:
            kind, account = PointKind.DRIVER, state.driver_account(who.pk)
        elif isinstance(who, Team) and rules.team_points:
            kind, account = PointKind.TEAM, state.team_account(who.pk)
        else:
            continue
        lines = [StatementLine(careers.seasons[e.season].record.season, e, signed(e.amount)) for e in account.lines]
        closed = kind is PointKind.DRIVER and who.pk in state.careers_over
        found.append(Statement(who, kind, season, account, lines[::-1], closed))
    return found
