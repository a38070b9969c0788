"""The three-way merge of a workbook's other sheets, one statement at a time."""

from races.imports.merging.decisions import Decisions
from races.imports.merging.statements import Statements, Subject
from races.imports.merging.three_way import Changed, Side, compare
from races.imports.report import Difference
from rules.messages import Message

_NOTHING = Message("workbook.nothing", "Nothing")


class SheetMerge:
    """A subject's topic is its sheet. A season that the import has just made takes everything."""

    def __init__(self, statements: Statements, decisions: Decisions, *, is_new: bool) -> None:
        self.statements, self._decisions, self._is_new = statements, decisions, is_new
        self._conflicts: dict[str, list[Difference]] = {}

    def takes(self, subject: Subject, stored: str | None, in_file: str | None) -> bool:
        """Whether the file's value is to be written. None is for what one side lacks."""
        self.statements.latest[subject] = in_file
        if self._is_new:
            return stored != in_file
        name, report = _name(subject.topic), self._decisions.report
        changed, winner = compare(self.statements.earlier.get(subject), stored, in_file), self._decisions.winner(name)
        if changed is Changed.NOWHERE:
            return False
        who = ", ".join(filter(None, subject[1:]))
        difference = Difference(self._decisions.key(name), subject.topic, who, stored or _NOTHING, in_file or _NOTHING)
        if changed is Changed.IN_BOTH and winner is not Side.REPLACE:
            self._conflicts.setdefault(subject.topic, []).append(difference)
        if changed.goes_to_file(winner):
            report.changes.append(difference)
        elif changed is Changed.IN_PITWALL:
            report.behind.append(difference)
        return changed.goes_to_file(winner)

    def ask(self) -> None:
        for sheet, conflicts in self._conflicts.items():
            message = Message(
                "workbook.conflict", "The sheet “{sheet}” differs from what Pitwall has now.", sheet=sheet
            )
            self._decisions.ask(_name(sheet), message, differences=conflicts)


def _name(sheet: str) -> str:
    return f"sheet-{sheet.lower().replace(' ', '-')}"


def in_a_line(**values: object) -> str:
    """Values as they are compared and shown, under the workbook's own headers."""
    # A nought is as good as a blank, but for a leaver, where it means before the first round.
    given = {name: value for name, value in values.items() if value or (name, value) == ("leaves_after", 0)}
    shown = {name: "yes" if value is True else value for name, value in given.items()}
    return ", ".join(f"{name}: {value}" for name, value in shown.items()) or "–"
