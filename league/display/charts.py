"""Line charts, laid out for league/parts/chart.html.

Across is in percent and down is in pixels, so a chart fills any width while its text keeps one size.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.utils.formats import number_format

from league.local_formats import local_percent

HEIGHT = 280
LABEL_GAP = 15
DASHES = 4  # the .dash-N classes of charts.css
MOST_TICKS = 8


class Series(NamedTuple):
    """One line of a chart. `values` has one figure for each column, or None where the line has not begun."""

    name: str
    team: int | None
    values: Sequence[float | None]


class Tick(NamedTuple):
    at: float
    label: str


@dataclass(frozen=True, slots=True)
class ChartLine:
    name: str
    code: str
    team: int | None
    dash: int  # tells team-mates apart
    points: str
    end: float
    label_at: float
    figures: list[str]


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    columns: Sequence[str]
    lines: list[ChartLine]
    across: list[Tick]
    down: list[Tick]
    height: int = HEIGHT


def line_chart(
    title: str, columns: Sequence[str], series: Sequence[Series], *, places: bool = False, unit: Literal["", "%"] = ""
) -> Chart | None:
    """A chart of the series. `places` puts 1 at the top. There is no chart until there are two columns to join."""
    series = [each for each in series if any(value is not None for value in each.values)]
    if len(columns) < 2 or not series:
        return None
    ticks = _ticks([value for each in series for value in each.values if value is not None], places)

    def down(value: float) -> float:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        return round(HEIGHT * (share if places else 1 - share), 1)

    across = [round(100 * index / (len(columns) - 1), 2) for index in range(len(columns))]
    paths = [[(x, down(v)) for x, v in zip(across, each.values, strict=True) if v is not None] for each in series]
    labels = _spread([path[-1][1] for path in paths])
    lines = [
        ChartLine(
            name=each.name,
            code=code,
            team=each.team,
            dash=dash,
            points=" ".join(f"{x},{y}" for x, y in path),
            end=path[-1][1],
            label_at=label_at,
            figures=["" if value is None else _figure(value, unit) for value in each.values],
        )
        for each, code, dash, path, label_at in zip(
            series, codes(each.name for each in series), _dashes(series), paths, labels, strict=True
        )
    ]
    every = math.ceil(len(columns) / MOST_TICKS)
    across_ticks = [Tick(*pair) for pair in zip(across, columns, strict=True)][::-every]
    return Chart(title, columns, lines, across_ticks, [Tick(down(tick), _figure(tick, unit)) for tick in ticks])


def codes(names: Iterable[str]) -> list[str]:
    """Three letters of the last word, as on a timing screen. Names that would share them get their initial."""
    words = [[word for word in name.upper().split() if len(word) > 2] or [name.upper()] for name in names]
    shared = Counter(each[-1][:3] for each in words)
    seen: Counter[str] = Counter()
    result = []
    for each in words:
        code = each[-1][:3]
        if shared[code] > 1 and len(each) > 1:
            code = each[0][0] + code[:2]
        seen[code] += 1
        result.append(code if seen[code] == 1 else f"{code}{seen[code]}")
    return result


def _figure(value: float, unit: str) -> str:
    number = number_format(f"{round(value, 2):.15g}")
    return local_percent(number) if unit else number


def _ticks(values: Sequence[float], places: bool) -> list[int]:
    if places:
        last = max(2, math.ceil(max(values)))
        step = math.ceil(last / 12)
        return list(range(1, last + step, step))
    low, high = min(0, *values), max(1, *values)
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < MOST_TICKS)
    return [step * each for each in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _dashes(series: Sequence[Series]) -> list[int]:
    teams = [each.team for each in series]
    return [teams[:index].count(team) % DASHES for index, team in enumerate(teams)]


def _spread(ends: Sequence[float]) -> list[float]:
    """Moves the labels of lines that end close together apart, keeping them in order."""
    order = sorted(range(len(ends)), key=lambda index: ends[index])
    labels = list(ends)
    floor = -math.inf
    for index in order:
        labels[index] = max(labels[index], floor)
        floor = labels[index] + LABEL_GAP
    ceiling: float = HEIGHT
    for index in reversed(order):
        labels[index] = round(min(labels[index], ceiling), 1)
        ceiling = labels[index] - LABEL_GAP
    return labels
