"""The state of a title in words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.championship.clinching import NEWCOMER, Prospect
from rules.championship.clinching_next import Margin, NextRace, WayToClinch
from rules.championship.extremes import Extremes, TeamExtremes
from rules.championship.limits import Namer
from rules.championship.standings import Standing
from rules.messages import Listed, Message, Ordinal, Plural, sentences

T = TypeVar("T")
WAYS_IN_A_SUMMARY = 3
MOST_RIVALS_NAMED = 12
_NEW_DRIVER = Message("title.any_newcomer", "any newcomer")
_NEW_TEAM = Message("title.any_new_team", "any new team")


@dataclass(frozen=True, slots=True)
class TitleSummary:
    """Who has the title, or what the leader needs from the next round."""

    sentence: Message
    ways: Sequence[Message] = ()  # every way, if the summary has no room for them all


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
    nameable = len(race.rivals) <= MOST_RIVALS_NAMED
    if isinstance(extremes, TeamExtremes):
        if nameable and (margins := race.margins()):
            return TitleSummary(_margins_in_words(who, number, margins, name))
    elif nameable and (ways := list(_ways_in_words(race.ways(), name))):
        opening = Message(
            "title.within_reach", "{leader} can clinch the title in round {round}.", leader=who, round=number
        )
        said = sentences([opening, *ways[:WAYS_IN_A_SUMMARY]])
        return TitleSummary(said, ways if len(ways) > WAYS_IN_A_SUMMARY else ())
    return TitleSummary(
        Message(
            "title.can_clinch",
            "{leader} can clinch the title in round {round}, depending on the others' results.",
            leader=who,
            round=number,
        )
    )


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
        limits = [_limit_in_words(limit, rivals, name) for limit, rivals in _by_value(way.limits).items()]
        yield _enough_if(way.place, above, Listed(limits)) if limits else _enough(way.place, above)
        above = way.place or 0


def _enough(place: int | None, above: int) -> Message:
    """A result that settles it by itself. `above` is the place that the way before this one asked for."""
    if place is None:
        return Message("title.any_result", "Any result is enough.")
    if place == 1:
        return Message("title.win", "A win is enough.")
    if place > above + 1:
        return Message("title.place_or_better", "{place} or better is enough.", place=Ordinal(place))
    return Message("title.place", "{place} is enough.", place=Ordinal(place))


def _enough_if(place: int | None, above: int, conditions: Listed) -> Message:
    if place is None:
        # Translators: here and below, {conditions} is one or more clauses, each of which begins with its own "if".
        return Message("title.any_result_if", "Any result is enough {conditions}.", conditions=conditions)
    if place == 1:
        return Message("title.win_if", "A win is enough {conditions}.", conditions=conditions)
    if place > above + 1:
        return Message(
            "title.place_or_better_if",
            "{place} or better is enough {conditions}.",
            place=Ordinal(place),
            conditions=conditions,
        )
    return Message("title.place_if", "{place} is enough {conditions}.", place=Ordinal(place), conditions=conditions)


def _limit_in_words(limit: int | None, rivals: Sequence[int], name: Namer) -> Message:
    """A condition as a whole clause. Its own "if" sets it apart from the list of names in the next."""
    who = Listed(_NEW_DRIVER if rival == NEWCOMER else name(rival) for rival in rivals)
    if limit is None:
        return Plural(
            "title.unplaced", "if {rivals} is unplaced", "if {rivals} are unplaced", count=len(rivals), rivals=who
        )
    return Plural(
        "title.or_lower",
        "if {rivals} is {place} or lower",
        "if {rivals} are {place} or lower",
        count=len(rivals),
        rivals=who,
        place=Ordinal(limit),
    )


def _margins_in_words(leader: str, number: int, margins: Mapping[int, Margin], name: Namer) -> Message:
    conditions = Listed(
        _margin_in_words(margin, Listed(_NEW_TEAM if rival == NEWCOMER else name(rival) for rival in rivals))
        for margin, rivals in _by_value(margins).items()
    )
    # Translators: {leader} is a team. {conditions} is one or more clauses, each of which begins with "if it".
    return Message(
        "title.margins",
        "In round {round}, {leader} is champion {conditions}.",
        round=number,
        leader=leader,
        conditions=conditions,
    )


def _margin_in_words(margin: Margin, rivals: Listed) -> Message:
    gap = max(margin.points, -margin.points)
    if margin.points > 0 and margin.or_level:
        return Plural(
            "title.gains_at_least",
            "if it outscores {rivals} by at least {count} point",
            "if it outscores {rivals} by at least {count} points",
            count=gap,
            rivals=rivals,
        )
    if margin.points > 0:
        return Plural(
            "title.gains_more_than",
            "if it outscores {rivals} by more than {count} point",
            "if it outscores {rivals} by more than {count} points",
            count=gap,
            rivals=rivals,
        )
    if margin.points < 0 and margin.or_level:
        return Plural(
            "title.loses_at_most",
            "if it loses no more than {count} point to {rivals}",
            "if it loses no more than {count} points to {rivals}",
            count=gap,
            rivals=rivals,
        )
    if margin.points < 0:
        return Plural(
            "title.loses_less_than",
            "if it loses less than {count} point to {rivals}",
            "if it loses less than {count} points to {rivals}",
            count=gap,
            rivals=rivals,
        )
    if margin.or_level:
        return Message("title.matches", "if it scores at least as much as {rivals}", rivals=rivals)
    return Message("title.outscores", "if it outscores {rivals}", rivals=rivals)


def _by_value(by_rival: Mapping[int, T]) -> dict[T, list[int]]:
    groups = defaultdict(list)
    for rival, value in by_rival.items():
        groups[value].append(rival)
    return groups
