"""The three-way merge of a workbook's other sheets, one statement at a time."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction

from league.exports.labels import COLUMNS, NAMED_BY, SHEETS, label_for, round_label, topic_of
from league.models import Race
from league.services.rows import plain
from races.imports.merging.decisions import Decisions
from races.imports.merging.statements import Statements, Subject
from races.imports.merging.three_way import Changed, Side, compare
from races.imports.report import Difference
from rules.figure_words import figure_in_words, figure_label
from rules.messages import Day, Labelled, Listed, Message, Parameter

Said = Mapping[str, object] | str | None  # values by their columns, or a single one; None for what a side lacks
_NOTHING, _SPENT = Message("workbook.nothing", "Nothing"), Message("workbook.spent", "spent")


class SheetMerge:
    """A subject's topic is its sheet. A season that the import has just made takes everything."""

    def __init__(self, statements: Statements, decisions: Decisions, *, is_new: bool) -> None:
        self.statements, self._decisions, self._is_new = statements, decisions, is_new
        self._conflicts: dict[str, list[Difference]] = {}

    def takes(self, subject: Subject, ours: Said, theirs: Said, detail: Iterable[Parameter] = ()) -> bool:
        """Whether the file's value is to be written. `detail` is the subject's, for a reader."""
        stored, in_file = _in_a_line(ours), _in_a_line(theirs)
        self.statements.latest[subject] = in_file
        if self._is_new:
            return stored != in_file
        name, report = _name(subject.topic), self._decisions.report
        changed, winner = compare(self.statements.earlier.get(subject), stored, in_file), self._decisions.winner(name)
        if changed is Changed.NOWHERE:
            return False
        who = _in_a_row(filter(None, (subject.driver, subject.team, *detail)))
        sides = (_for_the_reader(subject, side) for side in (ours, theirs))
        difference = Difference(self._decisions.key(name), SHEETS[subject.topic], who, *sides)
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
                "workbook.conflict", "The sheet “{sheet}” differs from what Pitwall has now.", sheet=SHEETS[sheet]
            )
            self._decisions.ask(_name(sheet), message, differences=conflicts)


def race_label(race: Race) -> Message:
    round_ = round_label(race.round.number)
    return Message("workbook.race", "{round}/{table}", round=round_, table=race.table) if race.table > 1 else round_


def _name(sheet: str) -> str:
    return f"sheet-{sheet.lower().replace(' ', '-')}"


def _in_a_line(said: Said) -> str | None:
    """Values as they are compared, and kept for the next import: in English, under the workbook's keys."""
    if not isinstance(said, Mapping):
        return said
    texts = {name: plain(value) if isinstance(value, Decimal) else value for name, value in _given(said).items()}
    return ", ".join(f"{name}: {text}" for name, text in texts.items()) or "–"


def _given(values: Mapping[str, object]) -> dict[str, object]:
    # A nought is as good as a blank, but for a leaver, where it means before the first round.
    given = {name: value for name, value in values.items() if value or (name, value) == ("leaves_after", 0)}
    return {name: "yes" if value is True else value for name, value in given.items()}


def _for_the_reader(subject: Subject, said: Said) -> Message | str:
    if not said:
        return _NOTHING
    if isinstance(said, str):
        topic = topic_of(subject.topic, "value", subject.detail) if subject.topic in NAMED_BY else "state"
        return label_for(topic, said)
    pairs = [_named_value(subject.topic, name, value) for name, value in _given(said).items()]
    return _in_a_row(pairs) if pairs else "–"


def _named_value(sheet: str, name: str, value: object) -> Message:
    pair = Message("workbook.column_and_value", "{column}: {value}")
    if sheet == "Game figures":
        text = str(value)
        return pair.given(column=Labelled(name, figure_label(name)), value=Labelled(text, figure_in_words(text)))
    column = _SPENT if name == "spent" else COLUMNS.get(name, name)
    return pair.given(column=column, value=_value(topic_of(sheet, name), value))


def _value(topic: str, value: object) -> Parameter:
    match value:
        case date():
            return Day(value.isoformat())
        case int() | Fraction() | Decimal():
            return Fraction(value)
    return label_for(topic, str(value))


def _in_a_row(items: Iterable[Parameter]) -> Message:
    return Message("workbook.items", "{items}", items=Listed(items, ","))
