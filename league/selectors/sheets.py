"""The race sheet: how things stand before a round. Reading it never rolls a die."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from league.models import Driver, Race, Roll, Round, Season, Team
from league.names import alphabetical
from league.selectors.conflicts import Contradiction, ban_reason, contradiction
from league.selectors.facts import Roster, SeasonRecord, history_to, roster, state_of
from league.selectors.line_ups import Starter, line_ups
from league.selectors.seasons import next_round_number
from rules.championship.accounts import Account
from rules.championship.calendar import check_new_round
from rules.championship.league_state import LeagueState, StartBan
from rules.championship.pits import pit_order
from rules.championship.terms import OptionalRule, PointKind
from rules.championship.votes import rules_in_force
from rules.messages import Message, SettingName


@dataclass(frozen=True)
class SheetPit:
    pit: int
    team: Team
    reason: Message
    settled: bool  # False: the teams concerned are only listed by name
    must_roll: bool


@dataclass(frozen=True)
class SheetDriver:
    driver: Driver
    team: Team | None
    stands_in_for: Driver | None
    grid: int | None
    driver_points: int  # in hand before the round
    driver_points_spent: int  # in this round
    team_points_given: int
    ban: StartBan | None
    reason: Message | None  # why not, if the driver may not start

    @property
    def may_start(self) -> bool:
        return self.ban is None


@dataclass(frozen=True)
class SheetTeam:
    team: Team
    team_points: int  # in hand before the round
    team_points_spent: int


@dataclass(frozen=True)
class TableSheet:
    table: int
    race: Race | None
    pits: list[SheetPit]
    drivers: list[SheetDriver]
    teams: list[SheetTeam]

    @property
    def has_result(self) -> bool:
        return self.race is not None and self.race.has_result

    @property
    def starters(self) -> list[SheetDriver]:
        return [car for car in self.drivers if car.may_start]


@dataclass(frozen=True)
class Sheet:
    record: SeasonRecord
    number: int
    round: Round | None  # None past the end of the calendar
    tables: list[TableSheet]
    sitting_out: list[SheetDriver]  # banned from this round, and at no table
    reserves: list[SheetDriver]  # free to start, but at no table
    rules_in_force: list[OptionalRule]
    conflicts: list[Contradiction]  # of this season's earlier rounds
    state: LeagueState
    roster: Roster
    bans: Mapping[int, StartBan]  # by driver, entered in this season or not
    seasons: Mapping[int, Season]  # this one and those before it

    def table(self, number: int) -> TableSheet:
        return next(each for each in self.tables if each.table == number)

    def table_of(self, driver: Driver) -> TableSheet | None:
        return next((each for each in self.tables if any(car.driver == driver for car in each.drivers)), None)

    def ban_reason(self, driver: int) -> Message:
        return ban_reason(self.bans[driver], self.record.season, self.seasons)

    @property
    def needs_seating(self) -> bool:
        """Whether everyone is still at the first table, and there are too many of them."""
        most, first = self.record.facts.rules.table_size, self.tables[0]
        return most is not None and len(self.tables) == 1 and not first.has_result and len(first.starters) > most

    @property
    def warnings(self) -> list[Message]:
        """What is amiss with the seating, at tables that have yet to finish."""
        if self.needs_seating:
            return []
        return [each for table in self.tables if not table.has_result for each in self._crowding(table)]

    def _crowding(self, table: TableSheet) -> Iterator[Message]:
        rules, cars = self.record.facts.rules, table.starters
        if rules.table_size and len(cars) > rules.table_size:
            yield Message(
                "seating.overfull",
                "Table {table} has {cars} cars, but {setting} is {most}.",
                table=table.table,
                cars=len(cars),
                setting=SettingName("table_size"),
                most=rules.table_size,
            )
        for team, count in Counter(car.team for car in cars).items():
            if team and count > rules.cars_per_team:
                yield Message(
                    "seating.team_overfull",
                    "{team} has {cars} cars at table {table}, but {setting} is {most}.",
                    team=team.name,
                    cars=count,
                    table=table.table,
                    setting=SettingName("cars_per_team"),
                    most=rules.cars_per_team,
                )

    @property
    def everyone(self) -> list[SheetDriver]:
        return [*(car for table in self.tables for car in table.drivers), *self.sitting_out, *self.reserves]


def race_sheet(season: Season, number: int | None = None) -> Sheet:
    """Before round `number`, or the next to run. With none left, the state at the season's end."""
    return sheet_from(history_to(season), number)


def sheet_from(records: list[SeasonRecord], number: int | None = None) -> Sheet:
    """The sheet of the last of a league's seasons, from records that are already read."""
    season, rounds = records[-1].season, records[-1].rounds
    if number is None:
        number = next_round_number(season) or max(rounds, default=0) + 1
    elif number not in rounds:
        check_new_round(records[-1].facts.rounds, number, season.rules)
    return _SheetBuilder(records, number).sheet()


def sheet_of(race: Race) -> tuple[Sheet, TableSheet]:
    sheet = race_sheet(race.round.season, race.round.number)
    return sheet, sheet.table(race.table)


def rolls_by(subject: str, race: Race | None) -> dict[int, list[int]]:
    """A race's pit rolls by "team", or its grid rolls by "driver"."""
    rolls = defaultdict(list)
    if race is not None:
        made = Roll.objects.filter(race=race).exclude(**{subject: None}).order_by("number")
        for id_, value in made.values_list(subject, "value"):
            rolls[id_].append(value)
    return dict(rolls)


class _SheetBuilder:
    def __init__(self, records: list[SeasonRecord], number: int) -> None:
        self.record, self.number = records[-1], number
        self.seasons = {record.season.pk: record.season for record in records}
        self.facts, self.round = self.record.facts, self.record.rounds.get(number)
        self.state = state_of(records, number)
        this_round = self.facts.round(number)
        self.bans = self.state.bans(this_round)
        self.spends = Counter(spend for race in this_round.races for spend in race.spends) if this_round else Counter()
        self.races = {race.table: race for race in self.round.races.order_by("table")} if self.round else {}
        self.line_ups = line_ups(self.facts, self.round, list(self.races) or [1], self.bans)
        self.names = roster(self.record.season.league)
        self.last_year = self.state.last_year()

    def sheet(self) -> Sheet:
        seated = {starter.driver for starters in self.line_ups.values() for starter in starters}
        field = self.facts.entries_for(self.number)
        others = [self._driver(Starter(e.driver, e.team)) for e in field if e.driver not in seated]
        in_force = rules_in_force(self.facts, self.number)
        return Sheet(
            self.record,
            self.number,
            self.round,
            [self._table(table, self.races.get(table), starters) for table, starters in self.line_ups.items()],
            [each for each in others if not each.may_start],
            [each for each in others if each.may_start],
            [rule for rule in OptionalRule if rule in in_force],
            [contradiction(c, self.names, self.seasons) for c in self.state.conflicts if c.season == self.facts.id],
            self.state,
            self.names,
            self.bans,
            self.seasons,
        )

    def _table(self, table: int, race: Race | None, starters: list[Starter]) -> TableSheet:
        teams = sorted(
            {each.team for each in starters if each.team}, key=lambda id_: alphabetical(self.names.teams[id_].name)
        )
        pits = []
        if self.facts.rules.pit_order:
            order = pit_order(self.facts, self.number, teams, self.last_year, rolls_by("team", race))
            pits = [SheetPit(p.number, self.names.teams[p.team], p.reason, p.settled, p.must_roll) for p in order]
            teams = [pit.team for pit in order]
        garage = {team: index for index, team in enumerate(teams)}
        drivers = sorted(
            starters,
            key=lambda e: (garage.get(e.team or 0, len(teams)), alphabetical(self.names.drivers[e.driver].name)),
        )
        return TableSheet(table, race, pits, list(map(self._driver, drivers)), list(map(self._team, teams)))

    def _driver(self, starter: Starter) -> SheetDriver:
        ban = self.bans.get(starter.driver)
        spent = Counter({s.kind: count for s, count in self.spends.items() if s.driver == starter.driver})
        return SheetDriver(
            self.names.drivers[starter.driver],
            self.names.teams.get(starter.team or 0),
            self.names.drivers.get(starter.stands_in_for or 0),
            starter.grid,
            _in_hand(self.state.driver_account(starter.driver), self.facts.rules.driver_points),
            spent[PointKind.DRIVER],
            spent[PointKind.TEAM],
            ban,
            ban_reason(ban, self.record.season, self.seasons) if ban else None,
        )

    def _team(self, team: int) -> SheetTeam:
        spent = sum(count for spend, count in self.spends.items() if spend.team == team)
        return SheetTeam(
            self.names.teams[team], _in_hand(self.state.team_account(team), self.facts.rules.team_points), spent
        )


def _in_hand(account: Account, in_use: bool) -> int:
    return account.balance if in_use else 0
