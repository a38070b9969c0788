"""One season of a file, from its names to its totals, inside the import's change."""

from collections.abc import Callable
from dataclasses import replace

from league.models import Driver, Result, Round, Season
from league.selectors.tables import tables
from league.services.calendar import set_calendar_complete
from league.services.changes import ChangeLog
from league.services.roster import rename
from league.services.seasons import change_rules
from races.imports.merging import takeovers
from races.imports.merging.adjustments import AdjustmentMerge
from races.imports.merging.baseline import BaselineKeeper, KnownRound, load_rounds
from races.imports.merging.cars import Cars, detail, renamed
from races.imports.merging.decisions import Decisions
from races.imports.merging.numbering import number_races
from races.imports.merging.rounds import RoundMerge
from races.imports.merging.silences import cars_in_file, respect_transfers
from races.imports.merging.statements import Statements
from races.imports.merging.three_way import Side
from races.imports.merging.totals import Claims, check_claims, has_claims
from races.imports.merging.twice import rounds_counted_twice
from races.imports.names import key_of
from races.imports.naming import Naming
from races.imports.places import refuse_shared_places
from races.imports.reading.contents import FileRound, FileSeason
from races.imports.reading.evidence import Evidence
from races.imports.reading.mapping import Layout
from races.imports.reading.own_workbook import OwnWorkbook
from races.imports.reading.places import place_by_points
from races.imports.reading.reader import Reading
from races.imports.recording import Recorder
from races.imports.report import Effect, RoundRead
from races.imports.settings import Settings, normal_key
from races.imports.standing_moves import driver_moves, team_moves
from races.imports.workbook.comparing import SheetMerge
from races.imports.workbook.restoring import Restorer, rules_to_take
from races.imports.workbook.rows import name_everyone
from races.models import RoundBaseline

_ONE_TEAM_EACH = (Layout.WIDE_PLACES, Layout.WIDE_POINTS, Layout.TURNED_PLACES, Layout.TURNED_POINTS)


class SeasonImport:
    def __init__(
        self,
        log: ChangeLog,
        season: Season,
        contents: FileSeason,
        reading: Reading,
        decisions: Decisions,
        workbook: OwnWorkbook | None,
    ) -> None:
        self.log, self.season, self.contents, self.reading, self.workbook = log, season, contents, reading, workbook
        self.decisions, self.report, self.findings = decisions, decisions.report, decisions.findings
        self.naming = Naming(season, contents, decisions.choices, self.findings)
        self.statements = Statements(season, self.naming.drivers.today, self.naming.teams.today)
        self.rounds: list[RoundRead] = []
        self._calendar: dict[int, KnownRound] = {}
        self._races: dict[int, tuple[int, FileRound]] = {}  # by round, each with its index in the file

    def run(self, progress: Callable[[int, int], None], *, is_new: bool) -> None:
        before, keeper = tables(self.season), BaselineKeeper(self.log, self.season)
        sheets = SheetMerge(self.statements, self.decisions, is_new=is_new)
        settings = self._change_rules(sheets)
        self._match_rounds()
        handed_over = self._settle_names()
        # A workbook says who has no player.
        if not (self.workbook or self.decisions.choices.no_players):
            self.naming.players = {name: name for name in self.naming.drivers.new.values()} | self.naming.players
        recorder = Recorder(self.log, self.season, self.naming, self.reading.label)
        restorer = Restorer(self.workbook, recorder, sheets) if self.workbook else None
        if restorer:
            restorer.before_results()
            self._calendar = {each.number: each for each in self._load()[0]}
        latest = self._latest_cars()
        merge = RoundMerge(recorder, self.decisions, keeper, handed_over, is_workbook=bool(restorer))
        self._merge_rounds(merge, progress, restorer.cancelled if restorer else set())
        self.decisions.ask_about_rounds_once()
        if restorer:
            restorer.after_results([each.number for each in self.rounds if each.effect == Effect.ADDED])
        else:
            moved = [driver for driver, car in self._latest_cars().items() if latest.get(driver) != car]
            recorder.settle_field(moved, list(handed_over))
        if merge.tentative or self.findings.blocked:
            return
        self._merge_adjustments(recorder)
        settings.decide(self.season, self.log.actor)
        if not self.decisions.blocked:
            self._check_totals(recorder)
        self.statements.save(self.log)
        keeper.save()
        after = tables(self.season)
        self.report.drivers, self.report.teams = driver_moves(before, after), team_moves(before, after)

    def _change_rules(self, sheets: SheetMerge) -> Settings:
        given = self.decisions.choices.settings
        taken = rules_to_take(self.workbook, self.season, sheets, set(map(normal_key, given))) if self.workbook else {}
        settings = Settings.read(taken | given, self.season)
        self.report.settings += [each for each in settings.differences(self.season) if each not in self.report.settings]
        if settings.rules != self.season.rules:
            change_rules(self.season, settings.rules.settings(), actor=self.log.actor)
        return settings

    def _load(self) -> tuple[list[KnownRound], list[RoundBaseline]]:
        return load_rounds(self.season, self.naming.drivers.today, self.naming.teams.today)

    def _match_rounds(self) -> None:
        calendar, removed = self._load()
        self._calendar = {each.number: each for each in calendar}
        races, evidence = self.contents.rounds, Evidence(self.season.rules)
        numbers = number_races(races, calendar, removed, self.decisions, as_numbered=bool(self.workbook))
        self._races = {number: (index, races[index]) for index, number in sorted(numbers.items(), key=lambda p: p[1])}
        for number, (_, race) in self._races.items():
            place_by_points(race, number, evidence, self.findings)
            refuse_shared_places(race, number, self.findings)

    def _held(self) -> list[tuple[KnownRound, Cars]]:
        """The file's cars for each round that is on the calendar already."""
        known = ((self._calendar.get(number), race) for number, (_, race) in self._races.items())
        return [(each, cars_in_file(race, each)) for each, race in known if each and not each.cancelled]

    def _settle_names(self) -> dict[str, str]:
        """Returns the drivers who lose their results, each with the name that takes them."""
        naming, handed_over = self.naming, {}
        if self.workbook:
            name_everyone(self.workbook, naming)
        found = [] if self.decisions.blocked else takeovers.find_takeovers(self._held(), list(self._calendar.values()))
        for each in found:
            old, new = self.season.league.drivers.get(name=each.old), each.new
            answer: str = takeovers.OTHER_PERSON
            if not naming.drivers.told(new):
                elsewhere = Result.objects.filter(driver=old).exclude(round__season=self.season).exists()
                may_rename = naming.drivers.is_new(new) and not elsewhere
                cell = naming.first_cell("driver", new)._replace(column="driver", value=new)
                answer = takeovers.ask_about(each, cell, self.decisions, may_rename=may_rename)
            if answer == takeovers.OTHER_PERSON:
                handed_over[each.old] = new
            elif answer == Side.FILE:
                self._rename(old, new)
            else:
                naming.join(new, each.old)
        self.report.near_matches += naming.ask_about_spellings({each.new for each in found})
        self.report.new_drivers += naming.drivers.new.values()
        self.report.new_teams += naming.teams.new.values()
        return handed_over

    def _rename(self, driver: Driver, name: str) -> None:
        old, names = driver.name, self.naming.drivers
        rename(driver, name, actor=self.log.actor)
        del names.new[key_of(name)], names.known[key_of(old)]
        names.known[key_of(name)] = names.renamed[key_of(old)] = name
        self.naming.entered_for[name] = self.naming.entered_for.pop(old, "")
        self.statements = Statements(self.season, names.today, self.naming.teams.today)
        for known in self._calendar.values():
            known.stored, known.brought = (renamed(cars, names.today) for cars in (known.stored, known.brought))

    def _latest_cars(self) -> dict[str, tuple[int, str]]:
        """Each driver's last round, and their team in it."""
        return {
            driver: (number, detail(car, "team"))
            for number, known in sorted(self._calendar.items())
            for driver, car in known.stored.items()
            if not known.cancelled and not detail(car, "stands_in_for")
        }

    def _merge_rounds(self, merge: RoundMerge, progress: Callable[[int, int], None], cancelled: set[int]) -> None:
        highest = max((number for number, (_, race) in self._races.items() if race.results), default=0)
        had_plans = any(each.round.planned for each in self._calendar.values())
        added = set()
        for number, (_, race) in self._races.items():
            is_wanted = number <= highest or race.date or race.month_and_day
            if number not in self._calendar and is_wanted and (known := merge.add_round(race, number, highest)):
                self._calendar[number] = known
                added.add(number)
        held = self._held()
        if not self.workbook:
            one_team_each = self.reading.layout in _ONE_TEAM_EACH
            calendar = [known for _, known in sorted(self._calendar.items())]
            merge.transfers = respect_transfers(held, calendar, self.naming.entered_for, one_team_each=one_team_each)
        count = len(held)
        for done in range(count):
            progress(done, count)
            known, cars = held.pop(0)  # so that each round's memory serves the next
            index, race = self._races[known.number]
            effect, round_ = merge.merge(race, known, cars), known.round
            if race.results or effect is not Effect.UNCHANGED or (known.number in added and round_.planned):
                read = RoundRead(round_.number, _title(round_), str(round_.date or ""), len(race.results), effect)
                effect = Effect.PLANNED if effect is Effect.UNCHANGED and not race.results else effect
                key = "" if self.workbook else self.decisions.key(f"race-{index + 1}")
                self.rounds.append(replace(read, effect=effect, key=key))
        for number, (_, race) in self._races.items():
            known = self._calendar.get(number)
            if known and known.cancelled and race.results and number not in cancelled:
                merge.leave_cancelled(known.round)
        last = self._calendar.get(max(self._calendar, default=0))
        if last and last.number in added and last.round.planned and not had_plans:
            set_calendar_complete(self.season, True, actor=self.log.actor)

    def _merge_adjustments(self, recorder: Recorder) -> None:
        contents = self.contents
        if contents.adjustments or contents.adjustment_reasons:
            listed = {each.driver for each in (*contents.results(), *contents.entrants)}
            listed |= {each.driver for each in contents.adjustments}
            drivers = {name: recorder.drivers[name] for name in listed}
            rounds = {id(race): self._calendar[n].round for n, (_, race) in self._races.items() if n in self._calendar}
            merge = AdjustmentMerge(self.season, self.log.actor, self.statements, self.decisions)
            merge.merge(contents.adjustments, contents.adjustment_reasons, drivers, rounds)

    def _check_totals(self, recorder: Recorder) -> None:
        races = [(race, number) for number, (_, race) in self._races.items() if race.results]
        claims = Claims(self.season, self.contents, races) if has_claims(self.contents) else None
        added = {each.number for each in self.rounds if each.effect == Effect.ADDED}
        held = [(race, number, number in added) for race, number in races]
        others = [each for number, each in self._calendar.items() if number not in self._races]
        totals_differ = bool(claims and claims.season_totals_differ)
        for known in rounds_counted_twice(held, others, self.statements, self.decisions, totals_differ=totals_differ):
            recorder.record(known.round, known.stored, {}, races[0][0])
            self.rounds.append(RoundRead(known.number, _title(known.round), "", 0, Effect.REPLACED))
        if claims and check_claims(claims, self.season, self.log.actor, self.statements, self.decisions):
            Claims(self.season, self.contents, races).warn(self.findings)


def _title(round_: Round) -> str:
    """The round's title for a report, which is the same whoever imports."""
    return round_.given_title or str(round_.heading)
