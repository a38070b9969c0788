"""What an import has to say: problems that refuse it, questions that hold it up, and warnings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.championship.terms import Term
from rules.errors import MalformedError
from rules.messages import Message


class UnreadableError(MalformedError):
    """The file as a whole cannot be read: too large, damaged, locked or of the wrong kind."""


class Source(NamedTuple):
    """A cell as the user sees it: `column` is its header, or else its letter. `sheet` is empty for a text file."""

    line: int | None = None
    column: str = ""
    value: str = ""
    sheet: str = ""


NOWHERE = Source()


@dataclass(frozen=True, slots=True)
class Remark:
    """A message, with the cell that it is about if there is one."""

    message: Message
    source: Source = NOWHERE


@dataclass(frozen=True, slots=True)
class Question:
    """Something that the file does not settle. One of `options` goes to `Choices.answered(key, ...)`.

    An option is a value with its label. With no options, the answer is typed.
    """

    key: str
    message: Message
    options: tuple[tuple[str, Message | str], ...] = ()
    cells: tuple[Source, ...] = ()


def options_of(terms: Iterable[Term]) -> tuple[tuple[str, Message], ...]:
    return tuple((term.value, term.message) for term in terms)


@dataclass(slots=True)
class Findings:
    problems: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    questions: dict[str, Question] = field(default_factory=dict)

    def refuse(self, message: Message, source: Source = NOWHERE) -> None:
        self.problems.append(Remark(message, source))

    def warn(self, message: Message, source: Source = NOWHERE) -> None:
        self.warnings.append(Remark(message, source))

    def ask(self, question: Question) -> None:
        """A question that comes up again is asked once, about the first cells that raise it."""
        first = self.questions.setdefault(question.key, question)
        cells = tuple(dict.fromkeys(first.cells + question.cells))[:20]
        self.questions[first.key] = Question(first.key, first.message, first.options, cells)

    def include(self, other: "Findings") -> None:
        self.problems += other.problems
        self.warnings += other.warnings
        for question in other.questions.values():
            self.ask(question)

    @property
    def blocked(self) -> bool:
        return bool(self.problems or self.questions)
