"""The state of a title in a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.championship.clinching import NEWCOMER, Prospect
from rules.championship.clinching_next import Margin, NextRace, Way
from rules.championship.extremes import Extremes, TeamExtremes
from rules.championship.limits import Namer
from rules.championship.standings import Standing
from rules.numbers import format_points, ordinal

T = TypeVar("T")
WAYS_IN_A_SENTENCE = 3
MOST_RIVALS_NAMED = 12
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


@dataclass(frozen=True, slots=True)
class Needs:
    sentence: str
    ways: Sequence[str] = ()  # every way, if the sentence has no room for them all


def needs(table: Sequence[Standing], prospects: Sequence[Prospect], extremes: Extremes, name: Namer) -> Needs:
    """The state of one title, in words."""
    if champions := [name(each.id) for each in prospects if each.clinched]:
        return Needs(_crowned(champions, over=not extremes.left))
    leader = next((line for line, each in zip(table, prospects, strict=True) if not each.eliminated), None)
    if leader is None:
        return Needs("Nobody in the table can win the title.")
    race = NextRace(leader, table, extremes)
    who, number = name(leader.id), extremes.left[0].number
    if not any(line.starts for line in table):
        return Needs("No race has been run, so the title is wide open.")
    if not race.can_settle_it():
        return Needs(f"{who} cannot clinch the title in round {number}.")
    if len(race.rivals) > MOST_RIVALS_NAMED:
        ways = []
    elif isinstance(extremes, TeamExtremes):
        ways = [_margins_in_words(margins, name)] if (margins := race.margins()) else []
    else:
        ways = list(_ways_in_words(race.ways(), name))
    if not ways:
        return Needs(f"{who} can clinch the title in round {number}, depending on the others' results.")
    sentence = f"In round {number}, {who} is champion {', or '.join(ways[:WAYS_IN_A_SENTENCE])}."
    return Needs(sentence, ways if len(ways) > WAYS_IN_A_SENTENCE else ())


def _crowned(champions: Sequence[str], over: bool) -> str:
    if len(champions) > 1:
        return f"{_listed(champions)} share the title."
    return f"{champions[0]} is champion." if over else f"{champions[0]} has clinched the title."


def _ways_in_words(ways: Sequence[Way], name: Namer) -> Iterator[str]:
    above = 0
    for way in ways:
        if way.place is None:
            result = "with any result"
        elif way.place == 1:
            result = "with a win"
        else:
            result = f"with {_place(way.place)}{' or better' * (way.place > above + 1)}"
        above = way.place or 0
        clauses = [_limit_in_words(limit, rivals, name) for limit, rivals in _by_value(way.limits).items()]
        yield f"{result} if {' and '.join(clauses)}" if clauses else result


def _limit_in_words(limit: int | None, rivals: Sequence[int], name: Namer) -> str:
    who = _listed(["any newcomer" if rival == NEWCOMER else name(rival) for rival in rivals])
    verb = "are" if len(rivals) > 1 else "is"
    return f"{who} {verb} unplaced" if limit is None else f"{who} {verb} {_place(limit)} or lower"


def _margins_in_words(margins: Mapping[int, Margin], name: Namer) -> str:
    clauses = []
    for margin, rivals in _by_value(margins).items():
        who = _listed(["any new team" if rival == NEWCOMER else name(rival) for rival in rivals])
        gap = max(margin.points, -margin.points)
        points = f"{format_points(gap)} point{'s' * (gap != 1)}"
        if margin.points > 0:
            clauses.append(f"outscores {who} by {'at least' if margin.or_level else 'more than'} {points}")
        elif margin.points < 0:
            clauses.append(f"loses {'no more' if margin.or_level else 'less'} than {points} to {who}")
        else:
            clauses.append(f"scores at least as much as {who}" if margin.or_level else f"outscores {who}")
    return f"if it {' and '.join(clauses)}"


def _by_value(by_rival: Mapping[int, T]) -> dict[T, list[int]]:
    groups = defaultdict(list)
    for rival, value in by_rival.items():
        groups[value].append(rival)
    return groups


def _place(place: int) -> str:
    return _PLACES[place - 1] if place <= len(_PLACES) else ordinal(place)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
