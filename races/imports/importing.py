"""An import from end to end. A dry run is the real import, rolled back."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from django.db import transaction

from league.models import League, Season
from league.names import MAX_NAME, clean_slug, tidy
from league.selectors.tables import tables
from league.services.changes import Actor, ChangeLog, change
from league.services.leagues import create_league
from league.services.seasons import change_rules, create_season
from races.imports import comparing, memory
from races.imports.plan import Plan, make_plan, payout_of
from races.imports.reading.choices import Choices
from races.imports.reading.files import read_results
from races.imports.reading.findings import Findings, Remark
from races.imports.reading.record import Record
from races.imports.reading.rows import Reading
from races.imports.reading.sheets import read_sheets
from races.imports.recording import Recorder
from races.imports.report import ColumnRead, Report, counted
from races.imports.restoring import Restorer, name_everyone
from races.imports.settings import Settings
from rules.errors import RuleError

_MOST_WARNINGS = 500
_READ, _RECORDED = 20, 90  # percent


@dataclass(frozen=True)
class Order:
    """What to import, and where. The league and the season are slugs, and are made if they are missing."""

    league: str
    season: str
    file_name: str = ""
    choices: Choices = field(default_factory=Choices)
    dry_run: bool = False

    @classmethod
    def of(cls, league: str, season: str, file_name: str, choices: Choices | None, *, dry_run: bool) -> "Order":
        """From what a user typed."""
        slugs = clean_slug(league, "league"), clean_slug(season, "season")
        return cls(*slugs, tidy(file_name)[:MAX_NAME], choices or Choices(), dry_run)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Order":
        return cls(**{**data, "choices": Choices.from_data(data["choices"])})

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"choices": self.choices.to_data()}


class Import:
    def __init__(self, order: Order, actor: Actor, progress: Callable[[int, str], None]) -> None:
        self.order, self.actor, self.progress = order, actor, progress
        self.report = Report()
        self.reading = Reading(Findings())
        self.record: Record | None = None

    def run(self, data: bytes, on_saving: Callable[[Report], None]) -> Report:
        """All or nothing. `on_saving` is the last step of the transaction, if that is to be committed."""
        try:
            settings = self._read(data)
            with transaction.atomic():
                if self.reading.rounds or not self.reading.findings.blocked:
                    self._write(settings)
                if self.order.dry_run or self.reading.findings.blocked:
                    self.report.revision = None
                    transaction.set_rollback(True)
                else:
                    on_saving(self._finished())
        except RuleError as refusal:
            self.reading.findings.refuse(str(refusal))
        return self._finished()

    def _find(self) -> tuple[League | None, Season | None]:
        league = League.objects.filter(slug=self.order.league).first()
        return league, league.seasons.filter(slug=self.order.season).first() if league else None

    def _read(self, data: bytes) -> Settings:
        """Before the transaction, which would hold up every other writer."""
        self.progress(0, "Reading the file")
        league, season = self._find()
        remembered = memory.recall(league)
        choices = memory.with_words(self.order.choices, remembered)
        sheets = read_sheets(data, choices, remembered.encoding)
        self.report.statuses = choices.statuses
        self.record = None if choices.sheet else Record.among(sheets)
        settings = Settings.read((self.record.with_rules(choices) if self.record else choices).settings, season)
        self.report.settings = list(settings.differences(season))
        if self.record:
            self.reading = self.record.read_results()
            return settings
        self.reading = read_results(sheets, choices, payout_of(settings.rules), self.order.season)
        if answers := memory.answers(self.reading, remembered):
            choices = Choices.from_data(choices.to_data() | answers)
            sheets = read_sheets(data, choices, remembered.encoding) if "separator" in answers else sheets
            self.reading = read_results(sheets, choices, payout_of(settings.rules), self.order.season)
            for key, answer in answers.items():
                self.reading.findings.warn(f"The file leaves this open, so the earlier choice holds: --{key} {answer}.")
        return settings

    def _write(self, settings: Settings) -> None:
        about = self.record.about if self.record else {}
        league = self._find()[0] or create_league(
            self.order.league, about.get("league", ""), actor=self.actor, time_zone=about.get("time_zone", "UTC")
        )
        with change(league, self.actor, f"Imported {self.order.file_name or 'pasted results'}") as log:
            season = league.seasons.filter(slug=self.order.season).first() or create_season(
                league,
                self.order.season,
                self._season_name(league),
                actor=self.actor,
                game=settings.game,
                rules=settings.rules,
            )
            log.season = season
            drivers, teams = comparing.by_name(tables(season))
            plan = self._record(log, season, settings)
            if not self.reading.findings.blocked:
                settings.decide(season, self.actor)
                self._compare(season, plan, drivers, teams)
                memory.remember(log, self.order.choices, self.reading)
        self.report.changed = log.entry is not None
        self.report.revision = log.entry.revision if log.entry else None

    def _season_name(self, league: League) -> str:
        """A workbook's own, unless this is a second copy beside the first."""
        name = self.record.about.get("season", "") if self.record else ""
        return "" if league.seasons.filter(name=name).exists() else name

    def _record(self, log: ChangeLog, season: Season, settings: Settings) -> Plan:
        def progress(done: int, total: int) -> None:
            self.progress(_READ + (_RECORDED - _READ) * done // total, "Recording the results")

        if self.report.settings:
            change_rules(season, settings.rules.settings(), actor=self.actor)
        plan = make_plan(season, self.reading, self.order.choices)
        if self.record:
            name_everyone(self.record, plan)
        self.report.near_matches = plan.near_matches()
        self.report.new_drivers, self.report.new_teams = list(plan.drivers.new.values()), list(plan.teams.new.values())
        recorder = Recorder(log, season, plan)
        if self.record:
            restorer = Restorer(self.record, recorder)
            restorer.before_results()
            self.report.rounds = recorder.record_rounds(progress)
            restorer.after_results()
        else:
            self.report.rounds = recorder.record_rounds(progress)
            recorder.settle_field(self.report.rounds)
        return plan

    def _compare(self, season: Season, plan: Plan, drivers: comparing.Table, teams: comparing.Table) -> None:
        self.progress(_RECORDED, "Checking the totals")
        after = tables(season)
        comparing.check_points(plan, after)
        self.report.drivers, self.report.teams = map(comparing.moves, (drivers, teams), comparing.by_name(after))

    def _finished(self) -> Report:
        report, reading, findings = self.report, self.reading, self.reading.findings
        report.layout, report.sheet, report.sheets = reading.layout or "", reading.sheet, reading.sheets
        report.encoding, report.separator, report.header_line = reading.encoding, reading.separator, reading.header_line
        report.columns = [ColumnRead(each.letter, each.header, each.role, each.sample) for each in reading.columns]
        report.problems = sorted(dict.fromkeys(findings.problems), key=lambda problem: problem.line or 0)
        report.questions = list(findings.questions.values())
        warnings = list(dict.fromkeys(findings.warnings))
        report.warnings = warnings[:_MOST_WARNINGS]
        if more := len(warnings[_MOST_WARNINGS:]):
            report.warnings.append(Remark(f"And {counted(more, 'more warning')}."))
        return report
