"""The length of a season. It is counted in rounds, not read off their numbers: a removed one leaves a gap."""

from collections.abc import Sequence

from rules.championship.facts import RoundFacts
from rules.championship.ruleset import RuleSet
from rules.errors import IllegalError
from rules.messages import Message, Plural, SettingName


def room_left(rounds: Sequence[RoundFacts], rules: RuleSet) -> int:
    """How many more rounds the season may have. A cancelled round makes room for another."""
    return rules.max_races - sum(not each.cancelled for each in rounds)


def last_number(rounds: Sequence[RoundFacts], rules: RuleSet) -> int:
    """The number at which the calendar ends, or would end if it were filled."""
    return max(rules.max_races + sum(each.cancelled for each in rounds), _highest(rounds))


def numbers_to_come(rounds: Sequence[RoundFacts], rules: RuleSet) -> list[int]:
    """The numbers that would fill the calendar: those past its end, then its gaps."""
    taken, end = {each.number for each in rounds}, _highest(rounds)
    free = [*range(end + 1, last_number(rounds, rules) + 1), *(each for each in range(1, end) if each not in taken)]
    return free[: max(0, room_left(rounds, rules))]


def check_new_round(rounds: Sequence[RoundFacts], number: int, rules: RuleSet) -> None:
    """While there is room, a round may fill a gap or go on the end."""
    if number < 1:
        raise IllegalError(Message("round.numbered_from_one", "Rounds are numbered from 1."), "number")
    if room_left(rounds, rules) < 1 or number > max(last_number(rounds, rules), _highest(rounds) + 1):
        raise IllegalError(_no_room_for(number, rules), "number")


def check_length(rounds: Sequence[RoundFacts], rules: RuleSet) -> None:
    """After new rules, or a round put back: does the calendar still fit?"""
    counted = sorted(each.number for each in rounds if not each.cancelled)
    if len(counted) > rules.max_races:
        raise IllegalError(_no_room_for(counted[rules.max_races], rules), "max_races")
    last = last_number(rounds, rules)
    if beyond := [number for number in rules.multipliers if number > last]:
        raise IllegalError(
            Message(
                "season.multiplier_beyond_end",
                "Round {round} has a multiplier, but the season ends by round {last}. Change {setting}.",
                round=beyond[0],
                last=last,
                setting=SettingName("multipliers"),
            ),
            "multipliers",
        )


def _highest(rounds: Sequence[RoundFacts]) -> int:
    return max((each.number for each in rounds), default=0)


def _no_room_for(number: int, rules: RuleSet) -> Message:
    return Plural(
        "round.beyond_season",
        "There can be no round {round}: this season has at most {count} race. Raise {setting} to add more.",
        "There can be no round {round}: this season has at most {count} races. Raise {setting} to add more.",
        count=rules.max_races,
        round=number,
        setting=SettingName("max_races"),
    )
