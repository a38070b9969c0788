"""An import from end to end. A dry run is the real import, rolled back."""

import re
from collections.abc import Callable
from dataclasses import replace

from django.apps import apps
from django.db import transaction

from league.exports.labels import GRID_SHEET
from league.models import League, Season
from league.names import MAX_NAME, slug_from
from league.selectors.seasons import last_played, seasons_in_order
from league.services.changes import Actor, ChangeLog, change
from league.services.leagues import create_league_by_command, nearest_language
from league.services.seasons import close_season, create_season, reorder_seasons
from races.imports import memory
from races.imports.merging.decisions import Decisions
from races.imports.reading.choices import Choices
from races.imports.reading.contents import FileSeason
from races.imports.reading.loading import read_sheets
from races.imports.reading.own_workbook import OwnWorkbook
from races.imports.reading.reader import Reading, read_results
from races.imports.reading.remarks import Findings
from races.imports.report import MOST_LISTED, ColumnRead, Effect, Report, ReportedQuestion, ReportedRemark, SeasonRead
from races.imports.request import ImportRequest
from races.imports.season_import import SeasonImport
from races.imports.settings import Settings
from races.imports.workbook.results import GRID_QUESTION, READ_GRID, name_cells_as_written, read_workbook
from rules.errors import MalformedError, RuleError
from rules.messages import Listed, Message, Plural

_READ, _RECORDED = 20, 90  # percent
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


class Import:
    def __init__(self, request: ImportRequest, actor: Actor, progress: Callable[[int, Message], None]) -> None:
        self.request, self.actor, self.progress = request, actor, progress
        self.report = Report()
        self.reading = Reading(Findings())
        self.workbook: OwnWorkbook | None = None

    def run(self, data: bytes, on_saving: Callable[[Report], None]) -> Report:
        """All or nothing. `on_saving` is the last step of the transaction, if that is to be committed."""
        request, report = self.request, self.report
        try:
            self._read(data)
            with transaction.atomic():
                if any(each.rounds for each in self.reading.seasons) or not self.reading.findings.blocked:
                    self._write()
                self._finish()
                # A confirmation that has nothing left to do, such as a second tap, can do no harm.
                overtaken = report.blocked or (report.changed and report.digest != request.previewed)
                report.stale = bool(request.previewed) and overtaken
                if not (request.dry_run or report.blocked or report.stale):
                    on_saving(report)
                    return report
                transaction.set_rollback(True)
        except RuleError as refusal:
            self.reading.findings.refuse(refusal.message)
            self._finish()
            report.stale = bool(request.previewed)
        report.revision = None
        return report

    def _league(self) -> League | None:
        return League.objects.filter(slug=self.request.league).first()

    def _read(self, data: bytes) -> None:
        """Before the transaction, which would hold up every other writer."""
        self.progress(0, Message("import.reading", "Reading the file"))
        league = self._league()
        season = league.seasons.filter(slug=self.request.season).first() if league else None
        remembered = memory.recall(league)
        choices = memory.with_words(self.request.choices, remembered)
        sheets = read_sheets(data, choices, remembered.encoding)
        self.report.statuses = choices.statuses
        self.workbook = None if choices.sheet else OwnWorkbook.among(sheets)
        if choices.answers.get(GRID_QUESTION) == READ_GRID:
            grid = self.workbook.title(GRID_SHEET) if self.workbook else choices.sheet or GRID_SHEET
            choices, self.workbook = replace(choices, sheet=grid), None
        if self.workbook:
            self.reading = read_workbook(self.workbook, choices)
            return
        evidence = memory.evidence_of(league, season, Settings.read(choices.settings, season).rules)
        self.reading = read_results(sheets, choices, evidence, self.request.season)
        if answers := memory.answers(self.reading, remembered):
            asked = self.reading.findings.questions
            choices = Choices.from_data(choices.to_data() | answers)
            sheets = read_sheets(data, choices, remembered.encoding) if "separator" in answers else sheets
            self.reading = read_results(sheets, choices, evidence, self.request.season)
            for key, answer in answers.items():
                message = Message(
                    "import.answered_before",
                    "{question} As in an earlier import: {answer}.",
                    question=asked[key].message,
                    answer=dict(asked[key].options)[answer],
                )
                self.reading.findings.warn(message)
        memory.doubt_taught_places(self.reading, self.request.choices)

    def _write(self) -> None:
        league = self._league() or self._found_league()
        seasons, findings = self.reading.seasons, self.reading.findings
        with change(league, self.actor) as log:
            log.summary = Message("import.history", "Imported {file}", file=self.request.source)
            self._guard_privacy(league)
            for index, contents in enumerate(seasons):
                self._import_season(log, contents, index)
                contents.rounds.clear()  # to make room for the history entry, which is built in one piece
            if len(seasons) > 1:
                self._put_the_past_behind(league)
            self.report.changed = any(apps.get_model(label).shown_in_history for label in {row[0] for row in log.rows})
            if not findings.blocked and not self.workbook:
                memory.remember(log, self.request.choices, self.reading)
            log.summary = self._summary()
            log.season = log.season if len(seasons) == 1 else None
        self.report.revision = log.entry.revision if log.entry else None

    def _found_league(self) -> League:
        about = self.workbook.about if self.workbook else {}
        reason = None
        if about.get("public") == "no":
            reason = Message("import.private_workbook", "The workbook is a private league's.")
        elif self.workbook and about.get("public") != "yes":
            reason = Message("import.older_workbook", "The workbook does not say whether its league was public.")
        league, privacy = create_league_by_command(
            self.request.league,
            about.get("league", ""),
            time_zone=about.get("time_zone", "UTC"),
            language=nearest_language(about.get("language", "")),
            private_because=reason,
        )
        self.report.notices.append(privacy)
        return league

    def _guard_privacy(self, league: League) -> None:
        if self.workbook and self.workbook.about.get("public") == "no" and league.is_public:
            message = Message(
                "import.would_publish",
                "The workbook is a private league's, and {league} is public. May everyone see this season?",
                league=league.name,
            )
            decisions = Decisions(self.request.choices, self.reading.findings, self.report, "")
            decisions.ask("publish", message, [("yes", Message("import.publish", "Yes, publish it"))])

    def _import_season(self, log: ChangeLog, contents: FileSeason, index: int) -> None:
        count = len(self.reading.seasons)

        def progress(done: int, total: int) -> None:
            share = (_RECORDED - _READ) * (index * total + done) // (count * total)
            self.progress(_READ + share, Message("import.recording", "Recording the results"))

        slug, name = self._slug_and_name(log.league, contents)
        found = log.league.seasons.filter(slug=slug).first()
        log.season = season = found or self._open_season(log.league, slug, name)
        if season.closed:
            message = Message(
                "import.season_closed",
                "{season} is closed. An import still corrects it, and may change its champion.",
                season=season.name,
            )
            self.report.notices.append(message)
        decisions = Decisions(self.request.choices, self.reading.findings, self.report, f"{slug}/" if count > 1 else "")
        part = SeasonImport(log, season, contents, self.reading, decisions, self.workbook)
        part.run(progress, is_new=found is None)
        self.report.rounds += [replace(each, season=season.name) if count > 1 else each for each in part.rounds]
        leader = self.report.drivers[0].name if self.report.drivers and not decisions.blocked else ""
        self.report.seasons.append(SeasonRead(slug, season.name, found is None, season.closed, leader))

    def _put_the_past_behind(self, league: League) -> None:
        """Closes the new seasons that another follows. Where every season is named by a year, that orders them."""
        seasons, new = seasons_in_order(league), {each.slug for each in self.report.seasons if each.is_new}
        years = {each.pk: match[0] for each in seasons if (match := _YEAR.search(each.name))}
        if new and len(years) == len(seasons) and list(years.values()) != sorted(years.values()):
            seasons = sorted(seasons, key=lambda each: years[each.pk])
            reorder_seasons(league, seasons, actor=self.actor)
        for season in seasons[:-1]:
            if season.slug in new and last_played(season):
                close_season(season, actor=self.actor)
                new.remove(season.slug)
        self.report.seasons = [
            replace(each, closed=True) if each.is_new and each.slug not in new else each for each in self.report.seasons
        ]

    def _slug_and_name(self, league: League, contents: FileSeason) -> tuple[str, str]:
        request = self.request
        own = self.workbook.about.get("season", "") if self.workbook else contents.name
        if request.season and len(self.reading.seasons) == 1:
            # A workbook keeps its own name, unless this is a second copy beside the first.
            is_free = self.workbook and not league.seasons.filter(name=own).exists()
            return request.season, request.season_name or (own if is_free else "")
        if not own:
            raise MalformedError(
                Message("import.no_season", "The file does not say which season it holds. Name the season."), "season"
            )
        named = league.seasons.filter(name__iexact=own).first()
        return named.slug if named else slug_from(own, "season"), own[:MAX_NAME]

    def _open_season(self, league: League, slug: str, name: str) -> Season:
        texts = self.request.choices.settings
        if self.workbook:
            game = {"game": self.workbook.about["game"]} if "game" in self.workbook.about else {}
            texts = game | self.workbook.pairs("Rules", "setting") | texts
        settings = Settings.read(texts, None)
        self.report.settings += [each for each in settings.differences(None) if each not in self.report.settings]
        return create_season(league, slug, name, actor=self.actor, game=settings.game, rules=settings.rules)

    def _summary(self) -> Message:
        """For the history, where it is all that the confirmation of an undo shows."""
        file, report = self.request.source, self.report
        if not report.changed:
            return Message("import.history_unchanged", "Compared {file} with the record", file=file)
        if len(report.seasons) > 1:
            seasons = Listed(each.name for each in report.seasons)
            return Message("import.history_seasons", "Imported {file} into {seasons}", file=file, seasons=seasons)
        if numbers := sorted(report.numbers(Effect.ADDED) + report.numbers(Effect.REPLACED)):
            return Plural(
                "import.history_rounds",
                "Imported round {numbers} from {file}",
                "Imported rounds {numbers} from {file}",
                count=len(numbers),
                numbers=Listed(numbers),
                file=file,
            )
        return Message("import.history", "Imported {file}", file=file)

    def _finish(self) -> None:
        report, reading, findings = self.report, self.reading, self.reading.findings
        report.layout, report.sheet, report.sheets = reading.layout or "", reading.sheet, list(reading.sheets)
        report.encoding, report.separator, report.header_line = reading.encoding, reading.separator, reading.header_line
        report.columns = [ColumnRead(each.letter, each.header, each.role, each.sample) for each in reading.columns]
        if len(reading.mappings) == 1:
            report.lines = {str(line): role for line, role in list(reading.mappings[0].lines.items())[:MOST_LISTED]}
        problems = sorted(dict.fromkeys(findings.problems), key=lambda each: each.source.line or 0)
        report.problems = list(map(ReportedRemark.of, problems))
        of_the_merge = [each for each in report.questions if each.key not in findings.questions]
        report.questions = [*map(ReportedQuestion.of, findings.questions.values()), *of_the_merge]
        warnings = list(dict.fromkeys(findings.warnings))
        report.warnings = list(map(ReportedRemark.of, warnings[:MOST_LISTED]))
        if more := len(warnings[MOST_LISTED:]):
            message = Plural(
                "import.more_warnings", "And {count} more warning.", "And {count} more warnings.", count=more
            )
            report.warnings.append(ReportedRemark(message))
        report.unlisted = len(report.changes[MOST_LISTED:])
        report.changes, report.behind = report.changes[:MOST_LISTED], report.behind[:MOST_LISTED]
        if self.workbook:
            name_cells_as_written(report, self.workbook)
