"""A file's bonus and penalty columns, merged with the season's adjustments.

A sheet has one cell for what Pitwall may hold as several adjustments, some of them made by hand. So a driver's
bonuses are compared as one sum and their penalties as another, and nothing that both sides hold is counted twice.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from league.models import Adjustment, Driver, Round, Season
from league.models.base import MAX_REASON
from league.services.adjustments import adjust, remove_adjustment
from league.services.changes import Actor
from races.imports.merging.decisions import KEEP_OR_TAKE, Decisions
from races.imports.merging.statements import Statements, Subject
from races.imports.merging.three_way import Changed, Side, compare
from races.imports.reading.contents import FileAdjustment
from races.imports.report import Difference
from rules.championship.points import exact
from rules.errors import RuleError
from rules.messages import Message

_NAME, _BOTH = "adjustments", "both"
_TOPICS = {True: "bonus", False: "penalty"}  # by whether the points are positive
_WHERE = Message("import.adjustments", "Bonus and penalty points")


@dataclass
class _Account:
    """One driver's bonuses, or their penalties. `brought` holds the last import's points by column."""

    subject: Subject
    brought: dict[str, Fraction] = field(default_factory=dict)
    stored: list[Adjustment] = field(default_factory=list)
    cells: list[FileAdjustment] = field(default_factory=list)
    silent: dict[str, Fraction] = field(default_factory=dict)  # what was brought in columns that this file lacks

    @property
    def by_column(self) -> dict[str, Fraction]:
        points = dict(self.silent)
        for cell in self.cells:
            points[_reason(cell.reason)] = points.get(_reason(cell.reason), Fraction()) + cell.points
        return points

    @property
    def in_file(self) -> Fraction:
        return sum(self.by_column.values(), Fraction())

    @property
    def in_record(self) -> Fraction:
        return _sum(self.stored)

    @property
    def changed(self) -> Changed:
        return compare(sum(self.brought.values()), self.in_record, self.in_file)

    def difference(self, key: str, after: Fraction) -> Difference:
        return Difference(key, _WHERE, self.subject.driver, _points(self.in_record), _points(after))


class AdjustmentMerge:
    def __init__(self, season: Season, actor: Actor, statements: Statements, decisions: Decisions) -> None:
        self._season, self._actor, self._statements, self._decisions = season, actor, statements, decisions

    def merge(
        self, cells: list[FileAdjustment], columns: set[str], drivers: Mapping[str, Driver], rounds: Mapping[int, Round]
    ) -> None:
        """Merges the file's bonuses and penalties into the adjustments.

        `drivers` holds those whom the file lists, and `rounds` the round of each race by its `id`.
        """
        accounts, key = self._accounts(cells, set(map(_reason, columns)), drivers), self._decisions.key(_NAME)
        answer = self._decisions.answer(_NAME)
        if conflicts := [each for each in accounts if each.changed is Changed.IN_BOTH]:
            answer = self._ask(conflicts, key)
        winner = Side.REPLACE if self._decisions.answer(_NAME) == Side.REPLACE else Side.FILE if answer else None
        for account in accounts:
            changed = account.changed
            if changed.goes_to_file(None if answer == Side.PITWALL else winner):
                besides = changed is Changed.IN_BOTH and answer == _BOTH
                self._take(account, drivers[account.subject.driver], rounds, key, besides=besides)
            elif changed is Changed.IN_PITWALL:
                self._decisions.report.behind.append(account.difference(key, account.in_file))
            said = {column: str(points) for column, points in account.by_column.items()}
            self._statements.latest[account.subject] = said or None

    def _accounts(
        self, cells: list[FileAdjustment], columns: set[str], drivers: Mapping[str, Driver]
    ) -> list[_Account]:
        accounts: dict[Subject, _Account] = {}
        for cell in cells:
            subject = Subject(_TOPICS[cell.points > 0], cell.driver)
            if cell.points:
                accounts.setdefault(subject, _Account(subject)).cells.append(cell)
        for subject, said in self._statements.earlier.items():
            if subject.topic in _TOPICS.values() and subject.driver in drivers and isinstance(said, dict):
                account = accounts.setdefault(subject, _Account(subject))
                account.brought = {column: Fraction(points) for column, points in said.items()}
                account.silent = {name: points for name, points in account.brought.items() if name not in columns}
                if account.silent == account.brought and account.cells and self._is_renamed(account, columns):
                    account.silent = {}
        for each in self._season.adjustments.exclude(driver=None).select_related("driver", "round").order_by("pk"):
            if found := accounts.get(Subject(_TOPICS[each.points > 0], str(each.driver))):
                found.stored.append(each)
        return list(accounts.values())

    def _is_renamed(self, account: _Account, columns: set[str]) -> bool:
        """Whether the file's columns are all new ones, which then stand in place of those that have gone."""
        earlier = (said for subject, said in self._statements.earlier.items() if subject.topic == account.subject.topic)
        return not any(isinstance(said, dict) and columns & said.keys() for said in earlier)

    def _ask(self, conflicts: list[_Account], key: str) -> str:
        message = Message(
            "import.adjustments_conflict", "These bonus or penalty points were changed both in Pitwall and in the file."
        )
        both = (_BOTH, Message("import.count_both", "Count both: they are for different things"))
        return self._decisions.ask(
            _NAME,
            message,
            [*KEEP_OR_TAKE, both],
            differences=[each.difference(key, each.in_file) for each in conflicts],
            cells=[cell.source for each in conflicts for cell in each.cells],
        )

    def _take(self, account: _Account, driver: Driver, rounds: Mapping[int, Round], key: str, *, besides: bool) -> None:
        """Those made by hand stay as long as the file's sum has room for them."""
        columns = account.brought.keys() | account.by_column.keys()
        by_hand = [each for each in account.stored if each.reason not in columns]
        rest = account.in_file - (0 if besides else _sum(by_hand))
        if rest * account.in_file < 0 or not (account.in_file or besides):
            by_hand, rest = [], account.in_file
        wanted = [(cell.points, _reason(cell.reason), rounds.get(id(cell.round))) for cell in account.cells]
        wanted += [(points, column, None) for column, points in account.silent.items()]
        if rest != account.in_file:
            wanted = [(rest, wanted[-1][1], None)] if rest else []
        self._decisions.report.changes.append(account.difference(key, rest + _sum(by_hand)))
        for each in account.stored:
            held = (exact(each.points), each.reason)
            same = next((one for one in wanted if one[:2] == held and one[2] in (None, each.round)), None)
            if same and each not in by_hand:
                wanted.remove(same)
            elif each not in by_hand:
                remove_adjustment(each, actor=self._actor)
        for points, reason, after in wanted:
            try:
                adjust(self._season, exact(points), reason, actor=self._actor, driver=driver, after=after)
            except RuleError as refusal:
                self._decisions.findings.refuse(refusal.message, *(cell.source for cell in account.cells[:1]))


def _reason(column: str) -> str:
    return column[:MAX_REASON]


def _sum(adjustments: list[Adjustment]) -> Fraction:
    return sum((Fraction(each.points) for each in adjustments), Fraction())


def _points(points: Fraction) -> Message:
    return Message("import.points", "{points}", points=points)
