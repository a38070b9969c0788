"""Who drives which car at each table of a round."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from league.models import Result, Round, Seat
from rules.championship.facts import SeasonFacts
from rules.championship.terms import Role


class Starter(NamedTuple):
    driver: int
    team: int | None
    stands_in_for: int | None = None
    grid: int | None = None


def line_ups(season: SeasonFacts, round_: Round | None, careers_over: Collection[int]) -> dict[int, list[Starter]]:
    """By table: the result if there is one, else the cars seated, else those who are expected."""
    if round_ is None:
        return {1: expected(season, {}, careers_over)}
    seated, raced = _by_table(Seat, round_), _by_table(Result, round_)
    if not (seated or raced):
        seated = {1: expected(season, dict(round_.attendances.values_list("driver", "coming")), careers_over)}
    numbers = round_.races.order_by("table").values_list("table", flat=True)
    return {table: raced.get(table) or seated.get(table, []) for table in numbers}


def expected(season: SeasonFacts, coming: dict[int, bool], careers_over: Collection[int]) -> list[Starter]:
    """Regulars unless they have said no, and anyone else who has said yes, while their team has a car for them."""
    entries = [
        entry
        for entry in sorted(season.entries, key=lambda entry: entry.role is not Role.REGULAR)
        if entry.driver not in careers_over and coming.get(entry.driver, entry.role is Role.REGULAR)
    ]
    starters = [Starter(entry.driver, entry.team) for entry in entries]
    return starters if season.rules.table_size else list(_with_a_car(starters, season, careers_over))


def _with_a_car(starters: Iterable[Starter], season: SeasonFacts, careers_over: Collection[int]) -> Iterable[Starter]:
    # A successor has no car while the old driver still has it.
    waiting = {entry.driver for entry in season.entries if entry.replaces and entry.replaces not in careers_over}
    cars: Counter[int | None] = Counter()
    for starter in sorted(starters, key=lambda starter: starter.driver in waiting):
        cars[starter.team] += 1
        if starter.team is None or cars[starter.team] <= season.rules.cars_per_team:
            yield starter


def _by_table(model: type[Seat] | type[Result], round_: Round) -> dict[int, list[Starter]]:
    tables = defaultdict(list)
    rows = model.objects.filter(race__round=round_).order_by("pk")
    for table, *car in rows.values_list("race__table", "driver", "team", "stands_in_for", "grid"):
        tables[table].append(Starter._make(car))
    return tables
