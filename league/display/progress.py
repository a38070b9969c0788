"""A season round by round, as charts."""

import math
from collections.abc import Collection, Sequence

from django.utils.translation import gettext

from league.display.charts import Chart, Series, line_chart
from league.display.tables import round_label
from league.models import Round
from league.selectors.tables import Tables, standings_in
from rules.championship.standings import Standing

MOST_LINES = 10
MOST_ROUNDS = 30

_Name = tuple[int, str, int | None]  # an id, its name and its team


def driver_charts(tables: Tables, only: Collection[int] | None = None) -> list[Chart]:
    names = [(line.driver.pk, line.driver.name, line.team.pk if line.team else None) for line in tables.drivers]
    history = [standings_in(tables.record, round_.number).drivers for round_ in _plotted(tables)]
    titles = gettext("Drivers’ points by round"), gettext("Drivers’ positions by round")
    return _charts(titles, tables, names, history, only)


def team_charts(tables: Tables, only: Collection[int] | None = None) -> list[Chart]:
    names = [(line.team.pk, line.team.name, line.team.pk) for line in tables.teams]
    history = [standings_in(tables.record, round_.number).teams for round_ in _plotted(tables)]
    titles = gettext("Teams’ points by round"), gettext("Teams’ positions by round")
    return _charts(titles, tables, names, history, only)


def _plotted(tables: Tables) -> list[Round]:
    """Each round costs a whole table, so a very long season is sampled, back from its last round."""
    every = math.ceil(len(tables.rounds) / MOST_ROUNDS) or 1
    return tables.rounds[::-every][::-1]


def _charts(
    titles: tuple[str, str],
    tables: Tables,
    names: Sequence[_Name],
    history: list[list[Standing]],
    only: Collection[int] | None,
) -> list[Chart]:
    columns = [round_label(round_.number) for round_ in _plotted(tables)]
    by_id = [{line.id: line for line in table} for table in history]
    points, places = [], []
    for id_, name, team in [each for each in names if only is None or each[0] in only][:MOST_LINES]:
        lines = [table.get(id_) for table in by_id]
        points.append(Series(name, team, [float(line.points) if line else None for line in lines]))
        places.append(Series(name, team, [line.order if line else None for line in lines]))
    charts = (
        line_chart(titles[0], columns, points),
        line_chart(titles[1], columns, places, places=True),
    )
    return [chart for chart in charts if chart]
