"""The season that an exported workbook holds around its results: its rules, field, calendar and opening figures."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from league.exports.labels import ABOUT, COLUMNS, round_label
from league.models import Entry, Race, Round, Season
from league.models.races import MACHINES
from league.selectors.facts import league_state
from league.services.checks import check_season
from league.services.entries import set_opening
from league.services.results import report_ending
from races.imports.merging.statements import Subject
from races.imports.reading.own_workbook import OwnWorkbook, WorkbookRow
from races.imports.recording import Recorder
from races.imports.workbook.comparing import SheetMerge, race_label
from races.imports.workbook.facts import FactMerge
from races.imports.workbook.rows import RowReader
from rules.championship.facts import Opening
from rules.championship.ruleset import RuleSet
from rules.championship.terms import Game, Role, Skill
from rules.games import engine_for
from rules.messages import Message, SettingName


def rules_to_take(workbook: OwnWorkbook, season: Season, merge: SheetMerge, given: Collection[str]) -> dict[str, str]:
    """The workbook's settings that the merge takes. Those `given` with the import are not its to decide."""
    texts = workbook.pairs("Rules", "setting")
    theirs, ours = RuleSet.for_game(Game(season.game)).with_settings(texts).settings(), season.rules.settings()
    return {
        key: theirs[key]
        for key in theirs
        if key in texts and key not in given
        if merge.takes(Subject("Rules", detail=key), ours[key], theirs[key], [SettingName(key)])
    }


def _values(row: WorkbookRow, stored: object, **readers: Callable[[str], object]) -> dict[str, Any]:
    """Each named column, read. The file is silent on one that was deleted, so the stored value stays."""
    return {name: read(name) if name in row.cells else getattr(stored, name) for name, read in readers.items()}


class Restorer:
    """Importing the same workbook again changes nothing."""

    def __init__(self, workbook: OwnWorkbook, recorder: Recorder, merge: SheetMerge) -> None:
        self.workbook, self._merge = workbook, merge
        self.log, self.season, self._naming = recorder.log, recorder.season, recorder.naming
        self._rows = RowReader(workbook, recorder)
        self._facts = FactMerge(self._rows, merge)
        self._to_cancel: list[Round] = []  # once their results are in
        self.cancelled: set[int] = set()  # according to the workbook

    def before_results(self) -> None:
        self._rows.each("Colours", self._colour)
        self._rows.each("Field", self._entry)
        self._rows.each("Calendar", self._round)
        figures = self.workbook.pairs("Game figures", "figure")
        if figures:
            engine_for(Game(self.season.game)).figures(figures)
        ours, theirs = (dict(sorted(each.items())) or None for each in (self.season.overrides, figures))
        if self._merge.takes(Subject("Game figures"), ours, theirs):
            self.log.update(self.season, overrides=figures)
        self._facts.remove()

    def after_results(self, written: Collection[int]) -> None:
        """`written` holds the numbers of the rounds whose results were added."""
        self._facts.add()
        self._rows.each("Races", lambda row: self._ending(row, written))
        for round_ in self._to_cancel:
            self.log.update(round_, state=Round.State.CANCELLED)
        self._rows.each("Opening", self._opening_reader())
        last = self.season.rounds.order_by("number").last()
        unsaid = {"calendar_complete": bool(last and last.planned), "closed": False}
        for name, otherwise in unsaid.items():
            wanted = self.workbook.about[name] == "yes" if name in self.workbook.about else otherwise
            ours, theirs = ("yes" if each else None for each in (getattr(self.season, name), wanted))
            if self._merge.takes(Subject("Season", detail=name), ours, theirs, [ABOUT[name]]):
                self.log.update(self.season, **{name: wanted})
        self._merge.ask()
        if not self._naming.findings.blocked:
            check_season(self.season)

    def _takes(self, subject: Subject, stored: object, values: Mapping[str, Any], *detail: Message) -> bool:
        ours = {name: getattr(stored, name) for name in values} if stored else None
        return self._merge.takes(subject, ours, values, detail)

    def _colour(self, row: WorkbookRow) -> None:
        """A team that the league already has keeps its own."""
        team = self._rows.team(row)
        if self._naming.teams.is_new(team.name):
            self.log.update(team, colour=row.text("colour").lower())

    def _entry(self, row: WorkbookRow) -> None:
        driver = self._rows.driver(row)
        if self._naming.drivers.is_new(driver.name):
            replaces = self._rows.driver(row, "replaces") if row.text("replaces") else None
            skill = row.one_of("skill", Skill) if "skill" in row.cells else driver.skill
            self.log.update(driver, skill=skill, replaces=replaces)
        entry = self.season.entries.filter(driver=driver).first()
        values = _values(
            row,
            entry or Entry(),
            team=lambda _: self._rows.subjects(row)["team"],
            role=lambda column: row.one_of(column, Role),
            ranked=row.yes,
            leaves_after=row.whole_or_none,
            joins_after=row.whole_or_none,
        )
        if not self._takes(Subject("Field", driver.name), entry, values):
            return
        if entry:
            self.log.update(entry, **values)
        else:
            self.log.create(Entry(season=self.season, driver=driver, **values))

    def _round(self, row: WorkbookRow) -> None:
        number = row.whole("round")
        round_, label = self.season.rounds.filter(number=number).first(), round_label(number)
        before = round_ or Round()
        values = {"name": row.text("race") if "race" in row.cells else before.name} | _values(
            row,
            before,
            circuit=row.text,
            date=row.date,
            time=row.time,
            run_after=row.whole_or_none,
            run_turn=lambda column: row.whole_or_none(column) or 0,
        )
        state, planned = _values(
            row, before, state=lambda column: row.one_of(column, Round.State), planned=row.yes
        ).values()
        takes_details = self._takes(Subject("Calendar", detail=f"R{number}"), round_, values, label)
        if round_ is None:
            round_ = self.log.create(Round(season=self.season, number=number, planned=planned, **values))
            self.log.create(Race(round=round_))
        elif takes_details:
            self.log.update(round_, **values)
        self.cancelled |= {number} if state == Round.State.CANCELLED else set()
        ours, theirs = (None if each == Round.State.SCHEDULED else str(each) for each in (round_.state, state))
        if self._merge.takes(Subject("Calendar", detail=f"R{number} state"), ours, theirs, [label, COLUMNS["state"]]):
            if state == Round.State.CANCELLED:
                self._to_cancel.append(round_)
            elif state == Round.State.SCHEDULED or not round_.results.exists():
                self.log.update(round_, state=state)

    def _ending(self, row: WorkbookRow, written: Collection[int]) -> None:
        race = self._rows.race(row)
        values = _values(row, race, stopped=row.yes, restarts=row.whole)
        both = ({name: getattr(race, name) for name in values}, values)
        subject = Subject("Races", detail=f"R{race.round.number}/{race.table}")
        ours, theirs = (each if any(each.values()) else None for each in both)
        if self._merge.takes(subject, ours, theirs, [race_label(race)]):
            report_ending(race, actor=self.log.actor, **values)
        if race.has_result and race.round.number in written and row.text("source") in MACHINES:
            self.log.update(race, source=row.text("source"))

    def _opening_reader(self) -> Callable[[WorkbookRow], None]:
        """Figures that the league's own earlier seasons already give stay derived from them."""
        state = league_state(self.season, 0)

        def read(row: WorkbookRow) -> None:
            is_driver = row.one_of("kind", ("driver", "team")) == "driver"
            who = self._rows.driver(row, "name") if is_driver else self._rows.team(row, "name")
            derived = state.driver_opening(who.pk) if is_driver else state.team_opening(who.pk)
            amounts = dict.fromkeys(("two_years_ago", "last_year", "owed"), row.points)
            opening = Opening(**_values(row, derived, **amounts, last_rank=row.whole_or_none, injured=row.yes))
            subject = Subject("Opening", who.name) if is_driver else Subject("Opening", team=who.name)
            ours, theirs = (None if each == Opening() else each._asdict() for each in (derived, opening))
            if self._merge.takes(subject, ours, theirs):
                set_opening(self.season, who, opening, actor=self.log.actor)

        return read
