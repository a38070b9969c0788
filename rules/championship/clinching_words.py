"""The state of a title in a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeVar

from rules.championship.clinching import NEWCOMER, Prospect
from rules.championship.clinching_next import Margin, NextRace, WayToClinch
from rules.championship.extremes import Extremes, TeamExtremes
from rules.championship.limits import Namer
from rules.championship.standings import Standing
from rules.messages import Listed, Message, Ordinal, Plural

T = TypeVar("T")
WAYS_IN_A_SENTENCE = 3
MOST_RIVALS_NAMED = 12
_NEW_DRIVER = Message("title.any_newcomer", "any newcomer")
_NEW_TEAM = Message("title.any_new_team", "any new team")
_PLACES = (
    Message("place.first", "first"),
    Message("place.second", "second"),
    Message("place.third", "third"),
    Message("place.fourth", "fourth"),
    Message("place.fifth", "fifth"),
    Message("place.sixth", "sixth"),
    Message("place.seventh", "seventh"),
    Message("place.eighth", "eighth"),
    Message("place.ninth", "ninth"),
    Message("place.tenth", "tenth"),
)


@dataclass(frozen=True, slots=True)
class TitleSummary:
    """Who has the title, or what the leader needs from the next round."""

    sentence: Message
    ways: Sequence[Message] = ()  # every way, if the sentence has no room for them all


def title_summary(
    table: Sequence[Standing], prospects: Sequence[Prospect], extremes: Extremes, name: Namer
) -> TitleSummary:
    if champions := [each for each in prospects if each.clinched]:
        return TitleSummary(_crowned(champions, name, over=not extremes.left))
    leader = next((line for line, each in zip(table, prospects, strict=True) if not each.eliminated), None)
    if leader is None:
        return TitleSummary(Message("title.nobody", "Nobody in the table can win the title."))
    if not any(line.starts for line in table):
        return TitleSummary(Message("title.wide_open", "No race has been run, so the title is wide open."))
    race = NextRace(leader, table, extremes)
    who, number = name(leader.id), extremes.left[0].number
    if not race.can_settle_it():
        return TitleSummary(
            Message(
                "title.cannot_clinch", "{leader} cannot clinch the title in round {round}.", leader=who, round=number
            )
        )
    if len(race.rivals) > MOST_RIVALS_NAMED:
        ways = []
    elif isinstance(extremes, TeamExtremes):
        ways = [_margins_in_words(margins, name)] if (margins := race.margins()) else []
    else:
        ways = list(_ways_in_words(race.ways(), name))
    if not ways:
        return TitleSummary(
            Message(
                "title.can_clinch",
                "{leader} can clinch the title in round {round}, depending on the others' results.",
                leader=who,
                round=number,
            )
        )
    said = reduce(_either, ways[:WAYS_IN_A_SENTENCE])
    sentence = Message(
        "title.ways", "In round {round}, {leader} is champion {ways}.", round=number, leader=who, ways=said
    )
    return TitleSummary(sentence, ways if len(ways) > WAYS_IN_A_SENTENCE else ())


def _crowned(champions: Sequence[Prospect], name: Namer, over: bool) -> Message:
    if len(champions) > 1:
        return Message(
            "title.shared", "{champions} share the title.", champions=Listed(name(each.id) for each in champions)
        )
    champion = name(champions[0].id)
    if over:
        return Message("title.won", "{champion} is champion.", champion=champion)
    if champions[0].may_share:
        return Message(
            "title.share_clinched", "{champion} has clinched at least a share of the title.", champion=champion
        )
    return Message("title.clinched", "{champion} has clinched the title.", champion=champion)


def _ways_in_words(ways: Sequence[WayToClinch], name: Namer) -> Iterator[Message]:
    above = 0
    for way in ways:
        result = _result(way.place, above)
        above = way.place or 0
        limits = [_limit_in_words(limit, rivals, name) for limit, rivals in _by_value(way.limits).items()]
        yield (
            Message("title.result_if", "{result} if {conditions}", result=result, conditions=reduce(_both, limits))
            if limits
            else result
        )


def _result(place: int | None, above: int) -> Message:
    """The leader's result. `above` is the place that the way before this one asked for."""
    if place is None:
        return Message("title.with_any_result", "with any result")
    if place == 1:
        return Message("title.with_win", "with a win")
    if place > above + 1:
        return Message("title.with_place_or_better", "with {place} or better", place=_place(place))
    return Message("title.with_place", "with {place}", place=_place(place))


def _limit_in_words(limit: int | None, rivals: Sequence[int], name: Namer) -> Message:
    who = Listed(_NEW_DRIVER if rival == NEWCOMER else name(rival) for rival in rivals)
    if limit is None:
        return Plural("title.unplaced", "{rivals} is unplaced", "{rivals} are unplaced", count=len(rivals), rivals=who)
    return Plural(
        "title.or_lower",
        "{rivals} is {place} or lower",
        "{rivals} are {place} or lower",
        count=len(rivals),
        rivals=who,
        place=_place(limit),
    )


def _margins_in_words(margins: Mapping[int, Margin], name: Namer) -> Message:
    conditions = [
        _margin_in_words(margin, Listed(_NEW_TEAM if rival == NEWCOMER else name(rival) for rival in rivals))
        for margin, rivals in _by_value(margins).items()
    ]
    return Message("title.if_team", "if it {conditions}", conditions=reduce(_both, conditions))


def _margin_in_words(margin: Margin, rivals: Listed) -> Message:
    gap = max(margin.points, -margin.points)
    if margin.points > 0 and margin.or_level:
        return Plural(
            "title.gains_at_least",
            "outscores {rivals} by at least {count} point",
            "outscores {rivals} by at least {count} points",
            count=gap,
            rivals=rivals,
        )
    if margin.points > 0:
        return Plural(
            "title.gains_more_than",
            "outscores {rivals} by more than {count} point",
            "outscores {rivals} by more than {count} points",
            count=gap,
            rivals=rivals,
        )
    if margin.points < 0 and margin.or_level:
        return Plural(
            "title.loses_at_most",
            "loses no more than {count} point to {rivals}",
            "loses no more than {count} points to {rivals}",
            count=gap,
            rivals=rivals,
        )
    if margin.points < 0:
        return Plural(
            "title.loses_less_than",
            "loses less than {count} point to {rivals}",
            "loses less than {count} points to {rivals}",
            count=gap,
            rivals=rivals,
        )
    if margin.or_level:
        return Message("title.matches", "scores at least as much as {rivals}", rivals=rivals)
    return Message("title.outscores", "outscores {rivals}", rivals=rivals)


# A way or a condition may hold a list of names, so these two are joined in a way that cannot be mistaken for one.
def _either(first: Message, second: Message) -> Message:
    return Message("title.either", "{first}, or {second}", first=first, second=second)


def _both(first: Message, second: Message) -> Message:
    return Message("title.both", "{first} and {second}", first=first, second=second)


def _by_value(by_rival: Mapping[int, T]) -> dict[T, list[int]]:
    groups = defaultdict(list)
    for rival, value in by_rival.items():
        groups[value].append(rival)
    return groups


def _place(place: int) -> Message | Ordinal:
    return _PLACES[place - 1] if place <= len(_PLACES) else Ordinal(place)
