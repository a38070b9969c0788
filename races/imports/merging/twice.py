"""A round outside the file that looks like one of the file's own races, so that the season would count it twice."""

from collections.abc import Iterator, Sequence

from races.imports.merging.baseline import KnownRound
from races.imports.merging.decisions import Decisions
from races.imports.merging.likeness import Likeness, Pairing
from races.imports.merging.statements import Statements, Subject
from races.imports.merging.three_way import Side
from races.imports.reading.contents import FileRound
from rules.messages import Message

_TOPIC = "two races"


def rounds_counted_twice(
    held: Sequence[tuple[FileRound, int, bool]],
    others: Sequence[KnownRound],
    statements: Statements,
    decisions: Decisions,
    *,
    totals_differ: bool,
) -> Iterator[KnownRound]:
    """Asks about each, and yields those to clear. `held` has each race, its round and whether it is new."""
    for other in (each for each in others if each.stored and not each.cancelled):
        for race, number, is_new in held:
            subject = Subject(_TOPIC, detail=f"{min(number, other.number)} {max(number, other.number)}")
            if subject not in statements.earlier and _looks_the_same(Pairing(race, other), is_new, totals_differ):
                answer = _ask(race, number, other.number, decisions)
                if answer == Side.FILE:
                    yield other
                elif answer:
                    statements.latest[subject] = True
                break


def _looks_the_same(each: Pairing, is_new: bool, totals_differ: bool) -> bool:
    if each.contradicts:
        return totals_differ and each.same_beyond_chance
    if each.date is Likeness.SAME and each.name is Likeness.SAME:
        return each.resembles
    return each.same_beyond_chance or (totals_differ and (is_new or each.named_or_dated) and each.resembles)


def _ask(race: FileRound, number: int, other: int, decisions: Decisions) -> str:
    message = Message(
        "import.counted_twice",
        "Round {other} is not in the file, but looks like its round {number}. Would one race be counted twice?",
        other=other,
        number=number,
    )
    options = [
        (Side.PITWALL, Message("import.two_races", "They are two races: keep both")),
        (Side.FILE, Message("import.one_race", "They are one race: clear round {other}", other=other)),
    ]
    return decisions.ask(f"twice-{other}", message, options, cells=[race.source])
