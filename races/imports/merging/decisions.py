"""The organiser's answers to the merge's questions, and what it has to tell them."""

from collections.abc import Iterable, Sequence

from races.imports.merging.three_way import Side
from races.imports.reading.choices import Choices
from races.imports.reading.remarks import Findings, Question, Source
from races.imports.report import Difference, Report, ReportedQuestion
from rules.messages import Message, Plural

Options = Sequence[tuple[str, Message | str]]
KEEP_OR_TAKE: Options = (
    (Side.PITWALL, Message("import.keep_pitwalls", "Keep what Pitwall has")),
    (Side.FILE, Message("import.take_the_files", "Take what the file says")),
)
_ROUNDS, _ONE_BY_ONE, _MOST_ROUNDS_ASKED = "rounds", "each", 3


class Decisions:
    """The questions and answers of one season's merge. Where an import has several, `prefix` keeps their keys apart."""

    def __init__(self, choices: Choices, findings: Findings, report: Report, prefix: str) -> None:
        self.choices, self.findings, self.report, self._prefix = choices, findings, report, prefix

    def key(self, name: str) -> str:
        """For `Choices.answered`."""
        return f"answers:{self._prefix}{name}"

    def answer(self, name: str) -> str:
        return self.choices.answers.get(f"{self._prefix}{name}", "")

    def winner(self, name: str) -> Side | None:
        for answer in (self.answer(name), self.answer(_ROUNDS) if name.startswith("round-") else ""):
            if answer in list(Side):
                return Side(answer)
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
            winner = Side.FILE if self.winner(name) is Side.REPLACE else self.winner(name)
            answer = winner if winner and winner in values else ""
        question = Question(self.key(name), message, tuple(options), tuple(cells)[:20])
        reported = ReportedQuestion.of(question, differences, answer)
        (self.report.answered if answer else self.report.questions).append(reported)
        return answer

    def ask_about_rounds_once(self) -> None:
        """Many rounds in conflict mostly have one cause, such as a deleted row, so they become one question."""
        report, start = self.report, self.key("round-")
        own = {self.key(name) for name in (key.removeprefix(self._prefix) for key in self.choices.answers)}
        asked = [
            each for each in report.questions + report.answered if each.key.startswith(start) and each.key not in own
        ]
        if len(asked) <= _MOST_ROUNDS_ASKED or self.answer(_ROUNDS) == _ONE_BY_ONE:
            return
        report.questions = [each for each in report.questions if each not in asked]
        report.answered = [each for each in report.answered if each not in asked]
        message = Plural(
            "import.conflicts",
            "The file would change or remove what Pitwall has in {count} round.",
            "The file would change or remove what Pitwall has in {count} rounds.",
            count=len(asked),
        )
        options = [*KEEP_OR_TAKE, (_ONE_BY_ONE, Message("import.one_by_one", "Decide round by round"))]
        self.ask(_ROUNDS, message, options, differences=(one for each in asked for one in each.differences))

    @property
    def blocked(self) -> bool:
        return self.findings.blocked or bool(self.report.questions)
