"""What an import did, or would do. The preview, `--dry-run` and the API all show this."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from races.imports.names import NearMatch
from races.imports.reading.findings import Question, Remark
from races.imports.reading.rows import Layout
from races.imports.reading.words import Role
from rules.championship.terms import Term


class Effect(Term):
    ADDED = "added", "Added"
    REPLACED = "replaced", "Replaced"
    UNCHANGED = "unchanged", "Unchanged"


@dataclass(frozen=True, slots=True)
class ColumnRead:
    letter: str
    header: str
    role: str
    sample: str

    @property
    def meaning(self) -> str:
        return Role(self.role).label


@dataclass(frozen=True, slots=True)
class RoundRead:
    number: int
    title: str
    date: str
    cars: int
    effect: str


@dataclass(frozen=True, slots=True)
class Move:
    """A line of a table before and after. The texts are empty for someone who is not in it."""

    name: str
    rank_before: str
    points_before: str
    rank: str
    points: str

    @property
    def changed(self) -> bool:
        return (self.rank_before, self.points_before) != (self.rank, self.points)


@dataclass(slots=True)
class Report:
    layout: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    encoding: str = ""
    separator: str = ""
    header_line: int | None = None
    columns: list[ColumnRead] = field(default_factory=list)
    statuses: dict[str, str] = field(default_factory=dict)  # the league's own words
    problems: list[Remark] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    near_matches: list[NearMatch] = field(default_factory=list)
    new_drivers: list[str] = field(default_factory=list)
    new_teams: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)
    rounds: list[RoundRead] = field(default_factory=list)
    drivers: list[Move] = field(default_factory=list)
    teams: list[Move] = field(default_factory=list)
    changed: bool = False
    revision: int | None = None  # of its history entry, once the import is saved

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Report":
        return cls(**{**data, **{name: [kind(**each) for each in data[name]] for name, kind in _PARTS.items()}})

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def blocked(self) -> bool:
        return bool(self.problems or self.questions)

    @property
    def how_read(self) -> str:
        parts = [Layout(self.layout).label] if self.layout else []
        parts += [f"sheet {self.sheet}"] if self.sheet else []
        parts += [f"header on line {self.header_line}"] if self.header_line else []
        parts += [f"encoding {self.encoding}", f"separator {self.separator}"] if self.encoding else []
        return "; ".join(parts)

    def summary(self, *, dry_run: bool) -> str:
        if self.blocked:
            counts = ((len(self.problems), "problem"), (len(self.questions), "question"))
            what = " and ".join(counted(*each) for each in counts if each[0])
            return f"{'Not ready to import' if dry_run else 'Nothing was imported'}: {what}."
        if not self.changed:
            return "Nothing to change: the season already holds all of this."
        effects = [each.effect for each in self.rounds]
        parts = [f"{counted(effects.count(effect), 'round')} {effect}" for effect in Effect if effect in effects]
        results = counted(sum(each.cars for each in self.rounds), "result")
        text = f"{'Would import' if dry_run else 'Imported'} {results}"
        return f"{text}: {', '.join(parts)}." if parts else f"{text}."

    def objections(self) -> Iterator[str]:
        yield from map(str, self.problems)
        yield from map(str, self.questions)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


_PARTS: dict[str, type] = {
    "columns": ColumnRead,
    "problems": Remark,
    "questions": Question,
    "warnings": Remark,
    "near_matches": NearMatch,
    "rounds": RoundRead,
    "drivers": Move,
    "teams": Move,
}
