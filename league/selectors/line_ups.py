"""Who drives which car at each table of a round.

Seats keep what an organiser has settled. All else is derived each time, so that a line-up follows the accidents and
entries that come after it, and everyone who is expected is at one table.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db.models import F

from league.models import Result, Round, Seat
from rules.championship.facts import Entry, SeasonFacts
from rules.championship.league_state import BanReason, StartBan
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Role
from rules.games import engine_for


class Starter(NamedTuple):
    driver: int
    team: int | None
    stands_in_for: int | None = None
    grid: int | None = None


LineUps = dict[int, list[Starter]]  # by table


def line_ups(
    season: SeasonFacts, round_: Round | None, tables: Collection[int], bans: Mapping[int, StartBan]
) -> LineUps:
    """Each table's cars: its result if it has one, or else those seated there and those who are expected."""
    raced = _by_table(Result, round_)
    to_run = [table for table in tables if table not in raced]
    if not to_run:
        return {table: raced[table] for table in tables}
    seated, retired = _by_table(Seat, round_), _careers_over(bans)
    number = round_.number if round_ else None
    gone = retired | season.left_before(number).keys() | {car.driver for cars in raced.values() for car in cars}
    waiting = {table: [car for car in seated.get(table, []) if car.driver not in gone] for table in to_run}
    on_loan = {car.stands_in_for for cars in (*raced.values(), *waiting.values()) for car in cars}
    placed = gone | {car.driver for cars in seated.values() for car in cars}
    for table, car in _already_racing(season, round_):
        if table in waiting and car.driver not in placed:
            placed.add(car.driver)
            waiting[table].append(car)
    answers = list(round_.attendances.order_by(F("answered_at").asc(nulls_first=True), "pk")) if round_ else []
    coming = {each.driver_id: each.coming for each in answers if each.coming is not None}
    for car in _expected(season.entries_for(number), coming, retired):
        if car.driver not in placed | on_loan and (chosen := table_for(car.team, waiting, season.rules, bans)):
            waiting[chosen].append(car)
    if round_ and round_.waiting_list:
        claims = [each.driver_id for said in (True, None) for each in answers if each.coming is said]
        waiting = _within_limit(waiting, cars_at_a_table(season), placed, claims, bans)
    if seated:
        # One who must sit out has kept their car from an alternate, but has no seat.
        sitting_out = {driver for driver, ban in bans.items() if not ban.car_withdrawn} - placed
        waiting = {table: [car for car in cars if car.driver not in sitting_out] for table, cars in waiting.items()}
    return {table: raced.get(table) or waiting[table] for table in tables}


def table_for(team: int | None, tables: LineUps, rules: RuleSet, banned: Collection[int] = ()) -> int | None:
    """The table that has most room for another car of this team. None if the team has no car left at any."""

    def team_is_full(table: int) -> bool:
        return team is not None and sum(car.team == team for car in tables[table]) >= rules.cars_per_team

    def drawbacks(table: int) -> tuple[int, ...]:
        cars = tables[table]
        size = sum(car.driver not in banned for car in cars)
        is_full = rules.table_size is not None and size >= rules.table_size
        return not cars, team_is_full(table), is_full, any(car.grid for car in cars), size, table

    # With a table size the round can be seated anew, so a team's extra car is a warning and no refusal.
    return min((table for table in tables if rules.table_size or not team_is_full(table)), key=drawbacks, default=None)


def cars_at_a_table(season: SeasonFacts) -> int:
    """The most cars at one table: those in the game's box, unless the season seats fewer."""
    return season.rules.table_size or engine_for(season.game).max_cars


def _within_limit(
    tables: LineUps, most: int, placed: Collection[int], claims: Sequence[int], banned: Collection[int]
) -> LineUps:
    """The tables without those for whom there is no room. Whoever is placed stays, and `claims` are next, in order."""
    turn = {driver: index for index, driver in enumerate(claims)}
    kept = {}
    for table, cars in tables.items():
        starters = (car.driver for car in cars if car.driver not in banned)
        queue = sorted(starters, key=lambda driver: (driver not in placed, turn.get(driver, len(turn))))
        kept[table] = [car for car in cars if car.driver in placed or car.driver not in queue[most:]]
    return kept


def _careers_over(bans: Mapping[int, StartBan]) -> set[int]:
    return {driver for driver, ban in bans.items() if ban.reason is BanReason.CAREER_OVER}


def _expected(field: Sequence[Entry], coming: Mapping[int, bool], retired: Collection[int]) -> list[Starter]:
    """Regulars unless they have said no, then anyone else who has said yes, then successors whose time has not come."""
    entries = [entry for entry in field if coming.get(entry.driver, entry.role is Role.REGULAR)]
    entries.sort(key=lambda e: (e.replaces is not None and e.replaces not in retired, e.role is not Role.REGULAR))
    return [Starter(entry.driver, entry.team) for entry in entries]


def _already_racing(season: SeasonFacts, round_: Round | None) -> Iterator[tuple[int, Starter]]:
    """Those who have spent a point or crashed at a table, with that table."""
    facts = season.round(round_.number) if round_ else None
    teams = {entry.driver: entry.team for entry in season.entries}
    for race in facts.races if facts else ():
        for driver in (*(each.driver for each in race.accidents), *(each.driver for each in race.spends)):
            yield race.table, Starter(driver, teams.get(driver))


def _by_table(model: type[Seat] | type[Result], round_: Round | None) -> LineUps:
    tables = defaultdict(list)
    rows = model.objects.filter(round=round_).order_by("pk") if round_ else model.objects.none()
    for table, *car in rows.values_list("race__table", "driver", "team", "stands_in_for", "grid"):
        tables[table].append(Starter._make(car))
    return dict(tables)
