"""Writing a plan into the record, through the league's services. What they refuse is traced back to its row."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from league.models import Driver, Player, Race, Result, Round, Season, Team
from league.selectors.seasons import last_played
from league.services.calendar import RoundDetails, add_round, remove_table, table_of, update_round
from league.services.changes import ChangeLog
from league.services.entries import enter_newcomers, follow_results, withdraw
from league.services.results import Finish, clear_result, record_result
from league.services.roster import add_alias, add_named
from races.imports.names import key_of
from races.imports.plan import Plan
from races.imports.reading.rows import FileRound, Row
from races.imports.reading.words import Role, fold
from races.imports.report import Effect, RoundRead
from rules.championship.limits import Fault, ResultError
from rules.championship.terms import Status
from rules.errors import RuleError

_ROLE_OF_FAULT = {
    "driver": (Role.DRIVER, "driver"),
    "team": (Role.TEAM, "team"),
    "grid": (Role.GRID, "grid"),
    "stands_in_for": (Role.STANDS_IN_FOR, "stands_in_for"),
    "places_dropped": (Role.PLACE_PENALTY, "places_dropped"),
}
_SHARED_FIELDS = ("place", "grid", "laps", "out_order", "cause", "reason", "places_dropped", "penalty_reason")


class Recorder:
    """Works inside the import's one change."""

    def __init__(self, log: ChangeLog, season: Season, plan: Plan) -> None:
        self.log, self.season, self.plan, self.actor = log, season, plan, log.actor
        self.reading, self.findings = plan.reading, plan.reading.findings
        self._raced = self._pairings()
        self._add_names()
        self.drivers = {driver.name: driver for driver in season.league.drivers.all()}
        self.teams = {team.name: team for team in season.league.teams.all()}
        for names, named in ((plan.drivers, self.drivers), (plan.teams, self.teams)):
            for alias, name in names.learned.items():
                add_alias(named[name], alias, actor=self.actor)

    def _add_names(self) -> None:
        league, plan = self.season.league, self.plan
        player_of = {driver: player for driver, player in plan.players.items() if plan.drivers.is_new(driver)}
        players = {player.key: player for player in league.players.all()}
        missing = {key_of(name): Player(league=league, name=name) for name in player_of.values()}
        missing = {key: player for key, player in missing.items() if key not in players}
        add_named(list(missing.values()), actor=self.actor)
        players |= missing
        add_named([Team(league=league, name=name) for name in plan.teams.new.values()], actor=self.actor)
        drivers = [
            Driver(league=league, name=name, player=players.get(key_of(player_of.get(name, ""))))
            for name in plan.drivers.new.values()
        ]
        add_named(drivers, actor=self.actor)

    def record_rounds(self, progress: Callable[[int, int], None]) -> list[RoundRead]:
        races, done = self.reading.rounds, []
        for index, race in enumerate(races):
            progress(index, len(races))
            try:
                round_ = self._round(race)
            except RuleError as refusal:
                self._refuse_round(race, refusal)
                continue
            if race.rows:
                effect = self._record(round_, race)
                done.append(RoundRead(round_.number, round_.title, str(round_.date or ""), len(race.rows), effect))
        return done

    def settle_field(self, rounds: list[RoundRead]) -> None:
        racing = self._pairings()
        moved = (Effect.ADDED, Effect.REPLACED) if racing != self._raced else (Effect.ADDED,)
        changed = {each.number for each in rounds if each.effect in moved}
        entrants = [(self.drivers[row.driver], self.teams.get(row.team), False) for row in self.reading.entrants]
        enter_newcomers(self.log, self.season, entrants)
        self._withdraw_misspelt(racing)
        # Correcting an early round, or only the places, must not take back a transfer made since.
        if (last := last_played(self.season)) and last.number in changed:
            follow_results(self.season, actor=self.actor)

    def _pairings(self) -> set[tuple[int, int | None]]:
        """Each driver with each team that imported results have them racing for."""
        imported = Result.objects.filter(round__season=self.season, race__source=Race.Source.IMPORTED)
        return set(imported.values_list("driver", "team").distinct())

    def _withdraw_misspelt(self, racing: set[tuple[int, int | None]]) -> None:
        """A name that has lost its last result to a new name in the same team was an earlier file's slip."""
        new = {self.drivers[name].pk for name in self.plan.drivers.new.values()}
        renamed_in = {team for driver, team in racing if driver in new}
        gone = {driver for driver, team in self._raced if team in renamed_in} - {driver for driver, _ in racing}
        for driver in self.drivers.values():
            if driver.pk in gone and not driver.adjustments.filter(season=self.season).exists():
                with suppress(RuleError):  # anyone with another fact to their name stays
                    withdraw(self.season, driver, actor=self.actor)
                    self.findings.warn(f"{driver} has no result left, and is taken out of the season.")

    def _round(self, race: FileRound) -> Round:
        """The calendar keeps whatever the file does not give, and its own spelling of a name."""
        round_ = self.season.rounds.filter(number=race.number or 0).first()
        details = RoundDetails()
        if race.name and not (round_ and fold(race.name) == fold(round_.title)):
            details["name"] = race.name
        if race.circuit and not (round_ and fold(race.circuit) in (fold(round_.circuit), fold(round_.title))):
            details["circuit"] = race.circuit
        if race.date:
            details["date"] = race.date
        if round_ is None:
            return add_round(self.season, race.number, actor=self.actor, planned=False, **details)
        if race.rows:
            update_round(round_, actor=self.actor, **details)
        return round_

    def _refuse_round(self, race: FileRound, refusal: RuleError) -> None:
        role, value = Role.ROUND, str(race.number)
        if refusal.field in ("name", "circuit"):
            role, value = (Role.RACE, race.name) if refusal.field == "name" else (Role.CIRCUIT, race.circuit)
        fix = f" (--set max_races={race.number})" if refusal.field == "number" else ""
        self.findings.refuse(f"{refusal}{fix}", race.line, self.reading.label(role), value)

    def _record(self, round_: Round, race: FileRound) -> Effect:
        tables: dict[int, list[Row]] = {}
        for row in race.rows:
            tables.setdefault(row.table, []).append(row)
        had_result, written = round_.results.exists(), len(self.log.rows)
        if had_result:
            self._make_way(round_, race)
        for number, rows in sorted(tables.items()):
            try:
                table = table_of(round_, number, actor=self.actor)
                record_result(table, list(map(self._finish, rows)), actor=self.actor, source=Race.Source.IMPORTED)
            except ResultError as refusal:
                for fault, row in self._rows_at_fault(refusal, rows):
                    role, name = _ROLE_OF_FAULT.get(fault.field, (None, "text"))
                    column = self.reading.label(role) if role else row.column
                    self.findings.refuse(str(fault.message), row.line, column, str(getattr(row, name)))
            except RuleError as refusal:
                self._refuse_round(race, refusal)
        if len(self.log.rows) == written:
            return Effect.UNCHANGED
        return Effect.REPLACED if had_result else Effect.ADDED

    def _make_way(self, round_: Round, race: FileRound) -> None:
        """The file replaces the whole round: out go the tables that it lacks, and those it takes a driver from."""
        seats = {row.driver: row.table for row in race.rows}
        recorded = round_.results.values_list("driver__name", "race__table")
        moved_from = {table for driver, table in recorded if seats.get(driver, table) != table}
        kept = set(seats.values())
        for table in round_.races.exclude(source=""):
            if table.table not in kept:
                self.findings.warn(f"The file has no table {table.table} in round {round_.number}: its result goes.")
            if table.table not in kept and table.table != 1:
                remove_table(table, actor=self.actor)
            elif table.table not in kept or table.table in moved_from:
                clear_result(table, actor=self.actor)

    def _finish(self, row: Row) -> Finish:
        # With its place on the track kept, a disqualification can be lifted later.
        after_the_flag = row.status is Status.DISQUALIFIED and row.place is not None
        return Finish(
            self.drivers[row.driver],
            self.teams.get(row.team),
            Status.FINISHED if after_the_flag or row.status is None else row.status,
            disqualified=after_the_flag,
            stands_in_for=self.drivers.get(row.stands_in_for),
            own_team=self.teams.get(row.own_team),
            **{name: getattr(row, name) for name in _SHARED_FIELDS},
        )

    def _rows_at_fault(self, refusal: ResultError, rows: list[Row]) -> Iterator[tuple[Fault, Row]]:
        by_driver = {self.drivers[row.driver].pk: row for row in rows}
        return ((fault, by_driver[fault.driver]) for fault in refusal.faults)
