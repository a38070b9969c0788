"""A driver who vanishes from the file as a new name takes over their results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from races.imports.merging.baseline import KnownRound
from races.imports.merging.cars import Cars
from races.imports.merging.decisions import Decisions
from races.imports.merging.three_way import Side
from races.imports.reading.remarks import Source
from rules.messages import Message

OTHER_PERSON = "other"


@dataclass(frozen=True)
class Takeover:
    old: str
    new: str


def find_takeovers(rounds: Sequence[tuple[KnownRound, Cars]], calendar: Sequence[KnownRound]) -> list[Takeover]:
    """The new names that have taken over a driver's results.

    `rounds` pairs each round with the file's cars for it. The two names must end alike in most of the rounds.
    """
    in_file = {driver for _, cars in rounds for driver in cars}
    raced = {driver for known in calendar for driver in (*known.stored, *known.brought)}
    lost: Counter[str] = Counter()
    alike: Counter[Takeover] = Counter()
    for known, cars in rounds:
        newcomers: dict[object, list[str]] = {}
        for driver in cars.keys() - raced:
            newcomers.setdefault(cars[driver]["ending"], []).append(driver)
        for driver, car in known.stored.items() if cars else ():
            if driver not in in_file and (driver in known.brought or not known.brought):
                lost[driver] += 1
                endings = {car["ending"], known.brought.get(driver, car)["ending"]}
                alike.update(Takeover(driver, new) for each in endings for new in sorted(newcomers.get(each, []))[:5])
    found: list[Takeover] = []
    paired: set[str] = set()
    for each, times in alike.most_common():
        if 2 * times >= lost[each.old] and not {each.old, each.new} & paired:
            found.append(each)
            paired |= {each.old, each.new}
    return found


def ask_about(takeover: Takeover, source: Source, decisions: Decisions, *, may_rename: bool) -> str:
    """A `Side`, `OTHER_PERSON`, or "" while it is open. A driver with results elsewhere is not renamed from a file."""
    old, new = takeover.old, takeover.new
    message = Message(
        "import.takeover",
        "{old} is no longer in the file, and {new} has their results. Who is {new}?",
        old=old,
        new=new,
    )
    same = Message("import.takeover_same", "The same driver, who keeps the name {old}", old=old)
    rename = Message("import.takeover_rename", "The same driver, to be renamed {new}", new=new)
    other = Message("import.takeover_other", "Someone else, who takes these results from {old}", old=old)
    options = [(Side.PITWALL, same), (Side.FILE, rename), (OTHER_PERSON, other)]
    if may_rename:
        return decisions.ask(f"driver-{new}", message, options, cells=[source])
    answer = decisions.ask(f"driver-{new}", message, [options[0], (Side.FILE, other)], cells=[source])
    return OTHER_PERSON if answer == Side.FILE else answer
