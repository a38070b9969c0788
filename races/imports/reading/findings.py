"""What an import has to say: problems that refuse it, questions that hold it up, and warnings."""

from dataclasses import dataclass, field

from rules.errors import MalformedError

_LONGEST_VALUE = 80


class UnreadableError(MalformedError):
    """The file as a whole cannot be read: too large, damaged, locked or of the wrong kind."""


@dataclass(frozen=True, slots=True)
class Remark:
    """A message, with the cell that it is about if there is one."""

    message: str
    line: int | None = None
    column: str = ""
    value: str = ""
    sheet: str = ""

    def __str__(self) -> str:
        where = [f"sheet {self.sheet}"] if self.sheet else []
        if self.line is not None:
            where.append(f"line {self.line}")
        if self.column:
            where.append(f'column {self.column}, value "{self.value[:_LONGEST_VALUE]}"')
        return f"{', '.join(where)}: {self.message}" if where else self.message


@dataclass(frozen=True, slots=True)
class Question:
    """Something that the file does not settle. The answer goes to `Choices.answered(key, ...)`."""

    key: str
    text: str
    flag: str
    options: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        return f"{self.text} Settle it with {self.flag}."


@dataclass(slots=True)
class Findings:
    problems: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)

    def refuse(self, message: str, line: int | None = None, column: str = "", value: str = "") -> None:
        self.problems.append(Remark(message, line, column, value))

    def warn(self, message: str, line: int | None = None, column: str = "", value: str = "") -> None:
        self.warnings.append(Remark(message, line, column, value))

    def ask(self, question: Question) -> None:
        self.questions.setdefault(question.key, question)

    @property
    def blocked(self) -> bool:
        return bool(self.problems or self.questions)
