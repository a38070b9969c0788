"""Chances as they are shown. No rounding ever makes a certainty."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.display.charts import Chart, Series, line_chart
from league.display.progress import MOST_LINES
from league.display.tables import round_label
from league.local_formats import local_percent
from league.selectors.title import Contender, Title
from races.title.selectors import ContenderChances, TitleChances
from rules.championship.clinching_words import TitleSummary
from rules.championship.points import Points

FAVOURITES = 3


class ChanceRow(NamedTuple):
    contender: Contender
    chance: float | None
    percent: str
    moved: int  # percentage points, since the round before


@dataclass(frozen=True)
class ChanceTable:
    kind: str  # "driver" or "team"
    summary: TitleSummary
    alive: list[ChanceRow]
    eliminated: list[Contender]

    @property
    def favourites(self) -> list[ChanceRow]:
        return sorted(self.alive, key=lambda row: -(row.chance or 0))[:FAVOURITES]


class WhatIfRow(NamedTuple):
    """A line of the table after an imagined race."""

    contender: Contender
    gained: Points
    climbed: int


def percent(chance: float | None) -> str:
    if chance is None:
        return ""
    if 0 < chance < 0.01:
        return local_percent("<1")
    return local_percent(">99" if 0.99 < chance < 1 else round(100 * chance))


def chance_tables(chances: TitleChances) -> list[ChanceTable]:
    both = ("driver", chances.titles.drivers, chances.drivers), ("team", chances.titles.teams, chances.teams)
    return [
        ChanceTable(
            kind,
            title.summary,
            [_row(each) for each in odds if not each.contender.eliminated],
            [each for each in title.contenders if each.eliminated],
        )
        for kind, title, odds in both
        if odds
    ]


def charts(chances: TitleChances) -> list[Chart]:
    start = pgettext("a chart's column before the first round", "Start")
    columns = [round_label(moment.after) if moment.after else start for moment in chances.moments]
    drawn = (
        line_chart(title, columns, _series(odds), unit="%")
        for title, odds in (
            (_("Drivers’ chances by round"), chances.drivers),
            (_("Teams’ chances by round"), chances.teams),
        )
    )
    return [chart for chart in drawn if chart]


def what_if_rows(before: Title, after: Title) -> list[WhatIfRow]:
    was = {each.id: each for each in before.contenders}
    return [_shift(was.get(each.id), each) for each in after.contenders]


def _shift(was: Contender | None, now: Contender) -> WhatIfRow:
    climbed = was.position - now.position if was and was.position and now.position else 0
    return WhatIfRow(now, now.points - (was.points if was else 0), climbed)


def _row(odds: ContenderChances) -> ChanceRow:
    before = odds.history[-2] if len(odds.history) > 1 else None
    moved = 0 if odds.chance is None or before is None else round(100 * (odds.chance - before))
    return ChanceRow(odds.contender, odds.chance, percent(odds.chance), moved)


def _series(odds: Sequence[ContenderChances]) -> list[Series]:
    """The lines of those whose chance has been highest, in the order of the standings."""
    peaks = sorted(odds, key=lambda each: -max((chance or 0 for chance in each.history), default=0))
    shown = {each.contender.id for each in peaks[:MOST_LINES]}
    return [
        Series(each.contender.name, each.contender.team_id, [_plotted(chance) for chance in each.history])
        for each in odds
        if each.contender.id in shown
    ]


def _plotted(chance: float | None) -> float | None:
    if chance is None:
        return None
    return 100 * chance if chance in (0, 1) else min(max(round(100 * chance, 1), 0.1), 99.9)
