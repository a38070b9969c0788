"""A workbook's sheets that hold a fact in each row: adjustments, votes, spends, accidents and dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from league.exports.labels import label_for, round_label, topic_of
from league.models import Accident, Adjustment, Fact, Race, Roll, Round, Spend, Vote
from league.models.races import MACHINES
from league.services import rows
from league.services.aftermath import take_back_accidents
from league.services.changes import change
from races.imports.merging.statements import Subject
from races.imports.reading.own_workbook import WorkbookRow
from races.imports.reading.remarks import Source
from races.imports.workbook.comparing import Said, SheetMerge, race_label
from races.imports.workbook.rows import RowReader, reason_for
from rules.championship.accidents import Harm
from rules.championship.terms import OptionalRule, PointKind, Session, VoteKind
from rules.errors import RuleError
from rules.messages import Parameter
from rules.numbers import as_decimal

# For each sheet, the columns that say which fact a row is, beside its driver and team; then those that say the rest.
_COLUMNS = {
    "Adjustments": (("round", "reason"), ("points",)),
    "Votes": (("rule", "after_round"), ("ayes", "electorate")),
    "Spends": (("race", "kind"), ()),
    "Accidents": (("race", "session"), ("first_roll", "second_roll", "harm", "fate", "first_lap", "typed")),
    "Dice": (("race",), ("value", "typed")),
}
# The columns that a row may leave blank, each with its field.
_MAY_BE_BLANK = {
    "Adjustments": {"after_round": "round", "driver": "driver", "team": "team"},
    "Votes": {"after_round": "after_round", "driver": "driver"},
    "Accidents": {"second_roll": "second_roll", "fate": "fate"},
    "Dice": {"driver": "driver", "team": "team"},
}


@dataclass
class _Writes:
    added: list[Any] = field(default_factory=list)
    changed: list[tuple[Any, Any]] = field(default_factory=list)  # as stored, and as in the file


class FactMerge:
    """Facts go before the results are written, which they might contradict, and come after them."""

    def __init__(self, reader: RowReader, merge: SheetMerge) -> None:
        self._reader, self._merge, self._log, self._season = reader, merge, reader.log, reader.season
        self._numbers: Counter[object] = Counter()
        self._writes: dict[str, _Writes] = {}
        by_machine = (row for row in reader.workbook.rows("Races") if row.text("source") in MACHINES)
        self._sources = {(row.text("round"), row.text("table")): Race.Source(row.text("source")) for row in by_machine}

    def remove(self) -> None:
        season, of_races = self._season, {"race__round__season": self._season}
        self._compare("Adjustments", self._adjustment, season.adjustments.select_related("round", "driver", "team"))
        self._compare("Votes", self._vote, season.votes.select_related("after_round", "driver"))
        for sheet, read, stored in (
            ("Spends", self._spend, Spend.objects.select_related("team")),
            ("Accidents", self._accident, Accident.objects.all()),
            ("Dice", self._roll, Roll.objects.select_related("team")),
        ):
            self._compare(sheet, read, stored.filter(**of_races).select_related("race__round", "driver"))

    def add(self) -> None:
        for sheet, writes in self._writes.items():
            try:
                with change(self._season, self._log.actor):
                    for stored, wanted in writes.changed:
                        self._log.update(stored, **{name: getattr(wanted, name) for name in _COLUMNS[sheet][1]})
                    self._log.create_all(writes.added)
            except RuleError as refusal:
                self._reader.naming.findings.refuse(reason_for(refusal), Source(sheet=sheet))

    def _compare(self, sheet: str, read: Callable[[WorkbookRow], Fact], queryset: QuerySet[Any]) -> None:
        def checked(row: WorkbookRow) -> Fact:
            fact = read(row)
            rows.validate(fact, rows.columns(type(fact)))
            return fact

        stored, wanted = (
            _by_subject(sheet, queryset.order_by("pk")),
            _by_subject(sheet, self._reader.each(sheet, checked)),
        )
        for column, name in _MAY_BE_BLANK.get(sheet, {}).items():
            if any(getattr(fact, name) for fact in stored.values()):
                self._reader.workbook.require(sheet, column)
        writes, gone = self._writes.setdefault(sheet, _Writes()), []
        for subject in {**wanted, **stored}:
            ours, theirs = stored.get(subject), wanted.get(subject)
            detail = _detail(sheet, wanted.get(subject) or stored[subject])
            if self._merge.takes(subject, _said(sheet, ours), _said(sheet, theirs), detail):
                if ours is None:
                    writes.added.append(theirs)
                elif theirs is None:
                    gone.append(ours.pk)
                else:
                    writes.changed.append((ours, theirs))
        if gone and queryset.model is Accident:
            take_back_accidents(self._log, Accident.objects.filter(pk__in=gone))
        elif gone:
            self._log.delete_all(queryset.model.objects.filter(pk__in=gone))

    def _count(self, *key: object) -> int:
        self._numbers[key] += 1
        return self._numbers[key]

    def _in_race(self, row: WorkbookRow) -> dict[str, Any]:
        source = self._sources.get((row.text("round"), row.text("table")), Race.Source.IMPORTED)
        return {"race": self._reader.race(row), "source": source}

    def _adjustment(self, row: WorkbookRow) -> Adjustment:
        return Adjustment(
            season=self._season,
            round=self._reader.after_round(row),
            points=as_decimal(row.points("points")),
            reason=row.text("reason"),
            **self._reader.subjects(row),
        )

    def _vote(self, row: WorkbookRow) -> Vote:
        return Vote(
            season=self._season,
            rule=row.one_of("rule", OptionalRule),
            driver=self._reader.driver(row) if row.text("driver") else None,
            ayes=row.whole("ayes"),
            electorate=row.whole("electorate"),
            after_round=self._reader.after_round(row),
            kind=row.one_of("kind", VoteKind) if row.text("kind") else VoteKind.CAST,
        )

    def _spend(self, row: WorkbookRow) -> Spend:
        where, kind, driver = self._in_race(row), row.one_of("kind", PointKind), self._reader.driver(row)
        team = self._reader.team(row) if kind is PointKind.TEAM else None
        return Spend(**where, kind=kind, driver=driver, team=team, number=self._count(where["race"], kind, driver))

    def _accident(self, row: WorkbookRow) -> Accident:
        return Accident(
            driver=self._reader.driver(row),
            session=row.one_of("session", Session),
            first_roll=row.whole("first_roll"),
            second_roll=row.whole_or_none("second_roll"),
            harm=row.one_of("harm", Harm),
            fate=row.text("fate"),
            first_lap=row.yes("first_lap"),
            **self._in_race(row),
            **_dice(row),
        )

    def _roll(self, row: WorkbookRow) -> Roll:
        where, subjects = self._in_race(row), self._reader.subjects(row)
        number = self._count(where["race"], *subjects.values())
        return Roll(number=number, value=row.whole("value"), **where, **subjects, **_dice(row))


def _dice(row: WorkbookRow) -> Mapping[str, object]:
    return {"typed": row.yes("typed"), "rolled_at": timezone.now()}


def _by_subject(sheet: str, facts: Iterable[Fact]) -> dict[Subject, Fact]:
    """Facts that are otherwise alike, such as two spends, are counted."""
    found: dict[Subject, Fact] = {}
    seen: Counter[Subject] = Counter()
    for fact in facts:
        driver, team = (str(getattr(fact, name, None) or "") for name in ("driver", "team"))
        parts = [_part(getattr(fact, name)) for name in _COLUMNS[sheet][0]]
        subject = Subject(sheet, driver, team, " ".join(filter(None, parts)))
        seen[subject] += 1
        found[subject._replace(detail=f"{subject.detail} #{seen[subject]}") if seen[subject] > 1 else subject] = fact
    return found


def _part(value: Any) -> str:
    if isinstance(value, Race):
        return f"R{value.round.number}" + (f"/{value.table}" if value.table > 1 else "")
    return f"R{value.number}" if isinstance(value, Fact) and hasattr(value, "number") else str(value or "")


def _detail(sheet: str, fact: Fact) -> Iterator[Parameter]:
    for name in _COLUMNS[sheet][0]:
        match value := getattr(fact, name):
            case Race():
                yield race_label(value)
            case Round():
                yield round_label(value.number)
            case str():
                yield label_for(topic_of(sheet, name), str(value))


def _said(sheet: str, fact: Fact | None) -> Said:
    if fact is None:
        return None
    values = {name: getattr(fact, name) for name in _COLUMNS[sheet][1]}
    return values or {"spent": True}
