"""Writing merged results into the record, through the league's services. What they refuse is traced to its cell."""

from collections.abc import Callable, Collection
from contextlib import suppress

from league.models import Driver, Player, Race, Round, Season, Team
from league.services.calendar import remove_table, table_of
from league.services.changes import ChangeLog
from league.services.entries import enter_newcomers, follow_results, withdraw
from league.services.results import Finish, clear_result, record_result
from league.services.roster import add_alias, add_named
from league.sheets.roles import ColumnRole
from races.imports.merging.cars import BLANK, CarDetails, Cars, by_table
from races.imports.names import key_of
from races.imports.naming import Naming
from races.imports.reading.contents import FileResult, FileRound
from races.imports.reading.remarks import Source
from rules.championship.limits import ResultError
from rules.championship.terms import Cause
from rules.errors import RuleError

_COLUMN_OF_FAULT = {
    "driver": ColumnRole.DRIVER,
    "team": ColumnRole.TEAM,
    "grid": ColumnRole.GRID,
    "stands_in_for": ColumnRole.STANDS_IN_FOR,
    "places_dropped": ColumnRole.PLACE_PENALTY,
}


class Recorder:
    """Adds the file's new names, and then writes inside the import's one change."""

    def __init__(self, log: ChangeLog, season: Season, naming: Naming, header_of: Callable[[ColumnRole], str]) -> None:
        self.log, self.season, self.naming, self.actor = log, season, naming, log.actor
        self.findings, self._header_of = naming.findings, header_of
        self.added_rounds: set[int] = set()
        self._add_names()
        self.drivers = {driver.name: driver for driver in season.league.drivers.all()}
        self.teams = {team.name: team for team in season.league.teams.all()}
        for names, named in ((naming.drivers, self.drivers), (naming.teams, self.teams)):
            for alias, name in names.learned.items():
                add_alias(named[name], alias, actor=self.actor)

    def _add_names(self) -> None:
        league, naming = self.season.league, self.naming
        player_of = {driver: player for driver, player in naming.players.items() if naming.drivers.is_new(driver)}
        players = {player.key: player for player in league.players.all()}
        missing = {key_of(name): Player(league=league, name=name) for name in player_of.values()}
        missing = {key: player for key, player in missing.items() if key not in players}
        add_named(list(missing.values()), actor=self.actor)
        players |= missing
        add_named([Team(league=league, name=name) for name in naming.teams.new.values()], actor=self.actor)
        drivers = [
            Driver(league=league, name=name, player=players.get(key_of(player_of.get(name, ""))))
            for name in naming.drivers.new.values()
        ]
        add_named(drivers, actor=self.actor)

    def record(self, round_: Round, stored: Cars, merged: Cars, race: FileRound) -> None:
        """Only the tables that differ are written, so the others keep where they came from."""
        before, after = by_table(stored), by_table(merged)
        try:
            for number, cars in before.items():
                if number not in after or any(each in merged and each not in after[number] for each in cars):
                    self._clear(table_of(round_, number, actor=self.actor), for_good=number not in after)
            for number, cars in sorted(after.items()):
                if cars != before.get(number):
                    self._record_table(table_of(round_, number, actor=self.actor), cars, race)
        except RuleError as refusal:
            self.findings.refuse(refusal.message, race.source)

    def _clear(self, table: Race, *, for_good: bool) -> None:
        if for_good and table.table != 1 and not (table.spends.exists() or table.accidents.exists()):
            remove_table(table, actor=self.actor)
        else:
            clear_result(table, actor=self.actor)

    def _record_table(self, table: Race, cars: Cars, race: FileRound) -> None:
        finishes = [self._finish(driver, car) for driver, car in cars.items()]
        try:
            is_bare = table.round_id in self.added_rounds and not table.has_result
            record_result(table, finishes, actor=self.actor, source=Race.Source.IMPORTED, is_bare=is_bare)
        except ResultError as refusal:
            in_file = {self.drivers[car.driver].pk: car for car in race.results}
            for fault in refusal.faults:
                car = in_file.get(fault.driver)
                self.findings.refuse(fault.message, self._cell(car, fault.field) if car else race.source)

    def _cell(self, car: FileResult, field: str) -> Source:
        if field in _COLUMN_OF_FAULT and getattr(car, field):
            return car.source._replace(column=self._header_of(_COLUMN_OF_FAULT[field]), value=str(getattr(car, field)))
        return car.source

    def _finish(self, driver: str, car: CarDetails) -> Finish:
        details = {**BLANK, **car}
        del details["table"]
        details |= details.pop("ending")._asdict() | {
            "team": self.teams.get(details["team"]),
            "own_team": self.teams.get(details["own_team"]),
            "stands_in_for": self.drivers.get(details["stands_in_for"]),
            "cause": Cause(details["cause"]) if details["cause"] else None,
        }
        return Finish(self.drivers[driver], **details)

    def settle_field(self, moved: Collection[str], replaced: Collection[str]) -> None:
        """The import has brought the latest race of those `moved`, and taken the results of those `replaced`."""
        entrants = self.naming.contents.entrants
        cars = [(self.drivers[each.driver], self.teams.get(each.team), False) for each in entrants]
        enter_newcomers(self.log, self.season, cars)
        for driver in map(self.drivers.__getitem__, replaced):
            if not driver.adjustments.filter(season=self.season).exists():
                with suppress(RuleError):  # anyone with another fact to their name stays
                    withdraw(self.season, driver, actor=self.actor)
        if moved:
            follow_results(self.season, {self.drivers[name].pk for name in moved}, actor=self.actor)
