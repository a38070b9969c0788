"""The organiser's answers to the merge's questions, and what it has to tell them."""

from collections.abc import Iterable, Sequence

from races.imports.merging.three_way import Side
from races.imports.reading.choices import Choices
from races.imports.reading.remarks import Findings, Question, Source
from races.imports.report import Difference, Report, ReportedQuestion
from rules.messages import Message

Options = Sequence[tuple[str, Message | str]]
KEEP_OR_TAKE: Options = (
    (Side.PITWALL, Message("import.keep_pitwalls", "Keep what Pitwall has")),
    (Side.FILE, Message("import.take_the_files", "Take what the file says")),
)


class Decisions:
    """For one season. Where an import has several, `prefix` keeps their keys apart."""

    def __init__(self, choices: Choices, findings: Findings, report: Report, prefix: str) -> None:
        self.choices, self.findings, self.report, self._prefix = choices, findings, report, prefix

    def key(self, name: str) -> str:
        """For `Choices.answered`."""
        return f"answers:{self._prefix}{name}"

    def answer(self, name: str) -> str:
        return self.choices.answers.get(f"{self._prefix}{name}", "")

    def winner(self, name: str) -> Side | None:
        if self.answer(name) in list(Side):
            return Side(self.answer(name))
        return Side.FILE if self.choices.overwrite else None

    def ask(
        self,
        name: str,
        message: Message,
        options: Options = KEEP_OR_TAKE,
        *,
        differences: Iterable[Difference] = (),
        cells: Iterable[Source] = (),
    ) -> str:
        """The answer, or "" while it is open. `Choices.overwrite` answers wherever the file is one of the options."""
        values = [value for value, _ in options]
        answer = self.answer(name)
        if answer not in values:
            answer = Side.FILE if Side.FILE in values and self.winner(name) in (Side.FILE, Side.REPLACE) else ""
        question = Question(self.key(name), message, tuple(options), tuple(cells)[:20])
        reported = ReportedQuestion.of(question, differences, answer)
        (self.report.answered if answer else self.report.questions).append(reported)
        return answer

    @property
    def blocked(self) -> bool:
        return self.findings.blocked or bool(self.report.questions)
