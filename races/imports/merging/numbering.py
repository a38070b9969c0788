"""The round number for each of a file's races: the one asked for, or else the one that it is matched to."""

from collections.abc import Sequence

from races.imports.merging.baseline import KnownRound, cars_of, heading_of
from races.imports.merging.decisions import Decisions
from races.imports.merging.likeness import share_alike
from races.imports.merging.matching import RoundMatcher, race_name
from races.imports.merging.three_way import Side
from races.imports.reading.contents import FileRound
from races.imports.report import Difference
from races.models import RoundBaseline
from rules.championship.settings import MAX_ROUNDS
from rules.messages import Message

_MOST_RACES = 2 * MAX_ROUNDS  # that are worth listing one by one


def number_races(
    races: Sequence[FileRound],
    calendar: Sequence[KnownRound],
    removed: Sequence[RoundBaseline],
    decisions: Decisions,
    *,
    as_numbered: bool,
) -> dict[int, int]:
    """By each race's index. With `as_numbered`, the file's numbers are the calendar's own."""
    if len(races) > _MOST_RACES:
        message = Message(
            "import.too_many_races",
            "The file holds {races} races, and a season has at most {most}.",
            races=len(races),
            most=MAX_ROUNDS,
        )
        decisions.findings.refuse(message)
        return {}
    if as_numbered and decisions.choices.round is None:
        return {index: race.number for index, race in enumerate(races) if race.number}
    wanted = dict(enumerate(races))
    if len(races) > 1:
        wanted = {index: race for index, race in wanted.items() if not _stays_removed(index, race, removed, decisions)}
    asked = decisions.choices.round
    numbers = (
        _the_round_asked_for(races, asked, decisions) if asked else RoundMatcher(wanted, calendar, decisions).match()
    )
    if len(races) == 1:
        # A race that is sent again by itself, after its result was cleared, is wanted back.
        for known in calendar:
            known.brought = known.brought if known.stored or known.number not in numbers.values() else {}
    return numbers


def _the_round_asked_for(races: Sequence[FileRound], asked: int, decisions: Decisions) -> dict[int, int]:
    played = [index for index, race in enumerate(races) if race.results]
    if len(played) == 1 and races[played[0]].number in (None, asked):
        return {played[0]: asked}
    if len(played) == 1:
        race = races[played[0]]
        message = Message(
            "import.other_round",
            "The file says round {number}, but round {asked} was asked for.",
            number=race.number or 0,
            asked=asked,
        )
        decisions.findings.refuse(message, race.source)
    elif played:
        message = Message(
            "import.not_one_race",
            "A round can be given only for a single race, and the file holds {races}.",
            races=len(played),
        )
        decisions.findings.refuse(message)
    return {}


def _stays_removed(index: int, race: FileRound, removed: Sequence[RoundBaseline], decisions: Decisions) -> bool:
    """Whether it is a round that was removed in Pitwall, which the file still has as it was."""
    heading, name = heading_of(race), f"race-{index + 1}"
    for baseline in removed if heading and decisions.answer(name) in ("", Side.PITWALL) else ():
        same_result = share_alike(race, cars_of(baseline)) == 1 if race.results else not baseline.cars
        if baseline.heading == heading and same_result:
            gone, there = Message("import.round_removed", "Removed"), Message("import.round_listed", "Listed")
            what = Message("import.calendar", "Calendar")
            decisions.report.behind.append(
                Difference(decisions.key(name), what, race_name(race, index + 1), gone, there)
            )
            return True
    return False
