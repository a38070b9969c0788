"""What an import did, or would do. The preview, the command and the API all show this.

A job keeps it as JSON, and the API gives that out with each message in words. So a field that has been released
keeps its name and shape, and one that is added has a default.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any

from races.imports.flags import flag_for
from races.imports.reading.remarks import Question, Remark, Source
from races.jobs.results import storable
from rules.championship.terms import Term
from rules.messages import Day, Listed, Message, Plural, from_json

MOST_LISTED = 500


class Effect(Term):
    ADDED = "added", Message("effect.added", "Added")
    REPLACED = "replaced", Message("effect.replaced", "Replaced")
    UNCHANGED = "unchanged", Message("effect.unchanged", "Unchanged")
    PLANNED = "planned", Message("effect.planned", "Put on the calendar")


@dataclass(frozen=True, slots=True)
class ReportedRemark:
    message: Message
    line: int | None = None
    column: str = ""
    value: str = ""
    sheet: str = ""

    @classmethod
    def of(cls, remark: Remark) -> "ReportedRemark":
        return cls(remark.message, *remark.source)

    @property
    def source(self) -> Source:
        return Source(self.line, self.column, self.value, self.sheet)


@dataclass(frozen=True, slots=True)
class Difference:
    """Something as Pitwall had it, and as the file has it. `key` is that of the answer that decides between them."""

    key: str
    where: Message | str
    who: Message | str
    before: Message | str
    after: Message | str


@dataclass(frozen=True, slots=True)
class ReportedQuestion:
    """A question in an import's report. `flag` is how the command answers it."""

    key: str
    text: Message
    flag: str
    options: list[tuple[str, Message | str]]
    cells: list[dict[str, Any]] = field(default_factory=list)  # of `Source`'s fields
    differences: list[Difference] = field(default_factory=list)
    answer: str = ""

    @classmethod
    def of(cls, question: Question, differences: Iterable[Difference] = (), answer: str = "") -> "ReportedQuestion":
        return cls(
            question.key,
            question.message,
            flag_for(question),
            list(question.options),
            [cell._asdict() for cell in question.cells if cell != Source()],
            list(islice(differences, MOST_LISTED)),
            answer,
        )


@dataclass(frozen=True, slots=True)
class NearMatch:
    kind: str  # "driver" or "team"
    name: str
    candidates: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ColumnRead:
    letter: str
    header: str
    role: str
    sample: str


@dataclass(frozen=True, slots=True)
class RoundRead:
    """One race of the file, as the report lists it.

    `title` and `date` are as a program reads them. `key` is that of the answer that sends the race to another round.
    """

    number: int
    title: str
    date: str
    cars: int
    effect: str
    season: str = ""  # its name, where the import has several
    key: str = ""

    @property
    def effect_label(self) -> Message:
        return Effect(self.effect).message

    @property
    def shown_title(self) -> Message | str:
        heading = Message("round.heading", "Round {round}", round=self.number)
        return heading if self.title == str(heading) else self.title

    @property
    def day(self) -> Day:
        return Day(self.date)


@dataclass(frozen=True, slots=True)
class SeasonRead:
    slug: str
    name: str
    is_new: bool
    closed: bool
    leader: str


@dataclass(frozen=True, slots=True)
class StandingMove:
    """A line of a table before and after. The texts are empty for someone who is not in it."""

    name: str
    rank_before: str
    points_before: str
    rank: str
    points: str

    @property
    def changed(self) -> bool:
        return (self.rank_before, self.points_before) != (self.rank, self.points)

    @property
    def exact_points(self) -> Fraction | str:
        return self.points and Fraction(self.points)

    @property
    def exact_points_before(self) -> Fraction | str:
        return self.points_before and Fraction(self.points_before)


@dataclass(slots=True)
class Report:
    layout: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""
    header_line: int | None = None
    columns: list[ColumnRead] = field(default_factory=list)
    lines: dict[str, str] = field(default_factory=dict)  # the role of each that holds no results, by its number
    statuses: dict[str, str] = field(default_factory=dict)  # the league's own words
    problems: list[ReportedRemark] = field(default_factory=list)
    questions: list[ReportedQuestion] = field(default_factory=list)
    answered: list[ReportedQuestion] = field(default_factory=list)  # of the merge
    warnings: list[ReportedRemark] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    near_matches: list[NearMatch] = field(default_factory=list)
    new_drivers: list[str] = field(default_factory=list)
    new_teams: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    seasons: list[SeasonRead] = field(default_factory=list)
    rounds: list[RoundRead] = field(default_factory=list)
    changes: list[Difference] = field(default_factory=list)  # taken from the file
    unlisted: int = 0  # how many more changes there are
    behind: list[Difference] = field(default_factory=list)  # changed in Pitwall only, and so kept
    drivers: list[StandingMove] = field(default_factory=list)  # of the last season
    teams: list[StandingMove] = field(default_factory=list)
    changed: bool = False
    stale: bool = False  # not saved, because it is not what its preview showed
    revision: int | None = None  # of its history entry, once the import is saved

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Report":
        data = _with_messages(data)
        for name in ("questions", "answered"):
            for each in data.get(name, []):
                each["differences"] = [Difference(**one) for one in each.get("differences", [])]
        for name, text in (("problems", "message"), ("warnings", "message"), ("questions", "text")):
            for each in data[name]:
                each[text] = from_json(each[text]) if isinstance(each[text], str) else each[text]
        return cls(**data | {name: [kind(**each) for each in data.get(name, [])] for name, kind in _PARTS.items()})

    def to_data(self) -> dict[str, Any]:
        return dict(storable(asdict(self)))

    @property
    def blocked(self) -> bool:
        return bool(self.problems or self.questions)

    @property
    def digest(self) -> str:
        """Equal for two reports of the same effect on the same tables."""
        data = self.to_data()
        effect = [data[name] for name in ("seasons", "rounds", "changes", "behind", "settings", "drivers", "teams")]
        return hashlib.sha256(json.dumps([effect, self.new_drivers], sort_keys=True).encode()).hexdigest()

    def summary(self, *, dry_run: bool) -> Message:
        if self.blocked:
            problems, questions = len({each.message for each in self.problems}), len(self.questions)
            counts = [
                Plural("import.problems", "{count} problem", "{count} problems", count=problems),
                Plural("import.questions", "{count} question", "{count} questions", count=questions),
            ]
            what = Listed(each for each in counts if each.count)
            if dry_run or self.stale:
                return Message("import.not_ready", "Not ready to import: {what}.", what=what)
            return Message("import.refused", "Nothing was imported: {what}.", what=what)
        if not self.changed and self.behind:
            return Message("import.only_behind", "Nothing to change: the sheet is behind Pitwall.")
        if not self.changed:
            return Message("import.no_change", "Nothing to change: the season already holds all of this.")
        cars = sum(each.cars for each in self.rounds)
        results = Plural("import.results", "{count} result", "{count} results", count=cars)
        counted = Counter(each.effect for each in self.rounds)
        what = Listed((_rounds(effect, counted[effect]) for effect in Effect if counted[effect]), ",")
        if dry_run or self.stale:
            if what.items:
                return Message("import.would_import", "Would import {results}: {what}.", results=results, what=what)
            return Message("import.would_import_no_rounds", "Would import {results}.", results=results)
        if what.items:
            return Message("import.imported", "Imported {results}: {what}.", results=results, what=what)
        return Message("import.imported_no_rounds", "Imported {results}.", results=results)

    def undo_question(self) -> Message:
        """What undoing this import takes away."""
        if len(self.seasons) > 1:
            seasons = Listed(each.name for each in self.seasons)
            return Message(
                "import.undo_seasons", "Undo this import? All that it brought to {seasons} goes.", seasons=seasons
            )
        parts = [Message("import.undo", "Undo this import?")]
        if added := self.numbers(Effect.ADDED):
            parts += [
                Plural(
                    "import.undo_added",
                    "The result of round {numbers} goes.",
                    "The results of rounds {numbers} go.",
                    count=len(added),
                    numbers=Listed(added),
                )
            ]
        if corrected := self.numbers(Effect.REPLACED):
            parts += [
                Plural(
                    "import.undo_corrected",
                    "Round {numbers} goes back to what it was.",
                    "Rounds {numbers} go back to what they were.",
                    count=len(corrected),
                    numbers=Listed(corrected),
                )
            ]
        parts += [Message("import.undo_rest", "Any name, setting or adjustment that it brought goes too.")]
        return Message("sentences", "{sentences}", sentences=Listed(parts, " "))

    def numbers(self, effect: Effect) -> list[int]:
        return [each.number for each in self.rounds if each.effect == effect]


def said_once(remarks: Iterable[ReportedRemark]) -> list[tuple[Message, list[Source]]]:
    """Each message with all the cells that it is about."""
    grouped: dict[Message, list[Source]] = {}
    for each in remarks:
        grouped.setdefault(each.message, []).extend([each.source] if each.source != Source() else [])
    return list(grouped.items())


def dated(iso: str) -> Message | str:
    """A date as one side of a `Difference`, which may have none."""
    return iso and Message("import.day", "{day}", day=Day(iso))


def _rounds(effect: Effect, count: int) -> Message:
    match effect:
        case Effect.ADDED:
            return Plural("import.rounds_added", "{count} round added", "{count} rounds added", count=count)
        case Effect.REPLACED:
            return Plural("import.rounds_replaced", "{count} round replaced", "{count} rounds replaced", count=count)
        case Effect.PLANNED:
            return Plural("import.rounds_planned", "{count} round planned", "{count} rounds planned", count=count)
    return Plural("import.rounds_unchanged", "{count} round unchanged", "{count} rounds unchanged", count=count)


def _with_messages(stored: Any) -> Any:
    match stored:
        case {"id": str(), "text": str(), "params": dict()}:
            return from_json(stored)
        case Mapping():
            return {name: _with_messages(value) for name, value in stored.items()}
        case list():
            return [_with_messages(value) for value in stored]
    return stored


_PARTS: dict[str, type] = {
    "columns": ColumnRead,
    "problems": ReportedRemark,
    "questions": ReportedQuestion,
    "answered": ReportedQuestion,
    "warnings": ReportedRemark,
    "near_matches": NearMatch,
    "seasons": SeasonRead,
    "rounds": RoundRead,
    "changes": Difference,
    "behind": Difference,
    "drivers": StandingMove,
    "teams": StandingMove,
}
