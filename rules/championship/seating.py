"""Several tables in one round."""

import math
from collections import Counter
from collections.abc import Mapping
from random import Random

from rules.championship.facts import SeasonFacts
from rules.championship.house_rules import Seating
from rules.championship.standings import standings_of
from rules.errors import IllegalError
from rules.messages import Plural


def table_sizes(drivers: int, most: int | None) -> list[int]:
    """As few tables as will do, as even as they can be, the larger on top."""
    tables = max(1, math.ceil(drivers / most)) if most else 1
    size, larger = divmod(drivers, tables)
    return [size + (table < larger) for table in range(tables)]


def seat(season: SeasonFacts, round_number: int, teams: Mapping[int, int | None], draw: Random) -> list[list[int]]:
    """Seats the drivers of `teams` (driver to team), top table first. The draw splits those who are level."""
    lots = {driver: draw.random() for driver in sorted(teams)}
    earlier = season.before(round_number)
    order: dict[int, float] = {}
    if season.rules.seating is Seating.STANDINGS:
        order = {line.id: line.order for line in standings_of(season, earlier).drivers if line.starts}
    waiting = sorted(teams, key=lambda driver: (order.get(driver, math.inf), lots[driver]))
    sizes = table_sizes(len(waiting), season.rules.table_size)
    tables: list[list[int]] = []
    for index, size in enumerate(sizes):
        table = _fill(waiting, size, teams, season.rules.cars_per_team, len(sizes) - index - 1)
        waiting = [driver for driver in waiting if driver not in table]
        tables.append(table)
    return tables


def _fill(waiting: list[int], size: int, teams: Mapping[int, int | None], limit: int, tables_left: int) -> list[int]:
    """The best-placed drivers, except as needed to keep every team within its limit, here and further down."""
    left = Counter(teams[driver] for driver in waiting)
    seated: Counter[int | None] = Counter()
    table: set[int] = set()
    for only_overflow in (True, False):
        for driver in waiting:
            team = teams[driver]
            fits = driver not in table and len(table) < size and (team is None or seated[team] < limit)
            overflows = team is not None and left[team] - seated[team] > limit * tables_left
            if fits and (overflows or not only_overflow):
                table.add(driver)
                seated[team] += 1
    if len(table) < size:
        raise IllegalError(
            Plural(
                "seating.impossible",
                "These drivers cannot be seated with at most {count} car of a team at a table.",
                "These drivers cannot be seated with at most {count} cars of a team at a table.",
                count=limit,
            )
        )
    return [driver for driver in waiting if driver in table]
