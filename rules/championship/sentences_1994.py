"""The sentences for what the 1994 championship adds to Formule Dé: pits, extra points, accidents and votes."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.championship.ruleset import RuleSet
from rules.messages import Listed, Message, Plural


class Ruling(NamedTuple):
    """A sentence that is our reading of something that the rulebook leaves open."""

    message: Message


Said = Message | Ruling

_WINDOWS = (
    Message("rule.window_of_one", "What counts is this season to date, alone."),
    Message("rule.window_of_two", "What counts is this season to date, and the one before."),
    Message("rule.window_of_three", "What counts is this season to date, and the two before."),
)


def pits(rules: RuleSet) -> Iterator[Said]:
    if not rules.pit_order:
        yield Message("rule.no_pits", "Pits are not assigned.")
        return
    yield Message(
        "rule.pits", "The leading team has pit 1, the farthest from the exit, and the others follow in order."
    )
    yield Ruling(Message("ruling.level_pits", "Teams that are level are split by last season's order, then by a die."))
    yield Ruling(
        Message(
            "ruling.first_pits",
            "The first race follows last season's table, with new teams nearest the exit, in die-roll order.",
        )
    )
    yield Ruling(
        Message(
            "ruling.pit_rolls",
            "The highest roll takes the better pit, and ties roll again. A roll is made once and kept.",
        )
    )


def extra_points(rules: RuleSet) -> Iterator[Said]:
    if rules.driver_points:
        yield Plural(
            "rule.driver_point_cost",
            "A driver earns a Driver Point for every {count} point.",
            "A driver earns a Driver Point for every {count} points.",
            count=rules.driver_point_cost,
        )
        yield Message(
            "rule.driver_point_use",
            "It buys one extra space: one a move, and at most {most} a race.",
            most=rules.driver_points_per_race,
        )
        yield Ruling(
            Message(
                "ruling.driver_points",
                "Adjustments and dropped scores count toward it. It follows the driver, until the career ends.",
            )
        )
    else:
        yield Message("rule.no_driver_points", "Driver Points are not used.")
    if rules.team_points:
        yield Plural(
            "rule.team_point_cost",
            "A team earns a Team Point for every {count} win.",
            "A team earns a Team Point for every {count} wins.",
            count=rules.team_point_cost,
        )
        yield Message(
            "rule.team_point_use",
            "It adds a construction point to a car for one race, at most {most} a car.",
            most=rules.team_points_per_car,
        )
    else:
        yield Message("rule.no_team_points", "Team Points are not used.")
    if rules.driver_points or rules.team_points:
        yield _WINDOWS[rules.window_seasons - 1]
        yield Ruling(Message("ruling.spend_from_next_race", "What a race earns can be spent from the next race."))
        yield Ruling(
            Message(
                "ruling.oldest_first",
                "A spend uses up the oldest points or wins first, so nobody pays twice and nothing returns.",
            )
        )
        yield Ruling(
            Message(
                "ruling.unfunded_spend",
                "If a correction leaves a spend unfunded, it stands, and what is won next covers it.",
            )
        )


def accidents(rules: RuleSet) -> Iterator[Said]:
    if not rules.accidents:
        yield Message("rule.no_accidents", "There are no accident rolls.")
        return
    yield Plural(
        "rule.who_rolls",
        "A driver rolls a d20 if eliminated by Bodywork, or by an overshoot at least {count} Tire Point short.",
        "A driver rolls a d20 if eliminated by Bodywork, or by an overshoot at least {count} Tire Points short.",
        count=rules.tire_shortfall,
    )
    yield Ruling(
        Message(
            "ruling.who_rolls",
            "Tire multipliers count, and so does a corner missed by two stops. No other elimination rolls.",
        )
    )
    yield Plural(
        "rule.qualifying_overshoot",
        "In qualifying, a driver rolls after overshooting by {count} space or more.",
        "In qualifying, a driver rolls after overshooting by {count} spaces or more.",
        count=rules.qualifying_overshoot,
    )
    yield Plural(
        "rule.qualifying_stops_short",
        "So does one who misses {count} stop or more.",
        "So does one who misses {count} stops or more.",
        count=rules.qualifying_stops_short,
    )
    yield Ruling(Message("ruling.void_lap", "That lap is void: a driver who is unhurt starts last."))
    serious = _rolls_up_to(rules.serious_on)
    if rules.career_over_on:
        yield Message(
            "rule.serious_and_career_over",
            "A roll of {serious} is serious. A second roll of {career_over} then ends the career.",
            serious=serious,
            career_over=_rolls_up_to(rules.career_over_on),
        )
    else:
        yield Message("rule.serious", "A roll of {serious} is serious.", serious=serious)
    yield Ruling(
        Message(
            "ruling.hurt_in_race",
            "Hurt in a race, a driver misses the next one run, even next season. A substitute may take the car.",
        )
    )
    yield Ruling(
        Message(
            "ruling.hurt_in_qualifying", "Hurt in qualifying, a driver misses that race only, and nobody takes the car."
        )
    )
    yield Ruling(
        Message(
            "ruling.race_stopped",
            "Once the leader has done a lap, a serious accident ends the race in track order, at full points.",
        )
    )
    yield Ruling(
        Message(
            "ruling.race_restarted",
            "Before that, it restarts over two laps in track order, with tires, wear and spends as they are.",
        )
    )
    yield Ruling(
        Message(
            "ruling.successor",
            "When a career ends, the player names a new driver, who starts on 0 points from the next race.",
        )
    )
    yield Ruling(
        Message(
            "ruling.old_name", "The old name stays taken. The old driver stays in the table, and can still be champion."
        )
    )
    yield Ruling(
        Message(
            "ruling.rolls_kept",
            "A reason in an imported file causes no roll. Every roll is kept, with who made it and when.",
        )
    )


def votes() -> Iterator[Said]:
    yield Ruling(
        Message(
            "ruling.vote_passes",
            "An optional rule comes in once more than half of the drivers then in the season are for it, also "
            "when someone's leaving makes it so.",
        )
    )
    yield Ruling(
        Message(
            "ruling.vote_repeals",
            "It goes out only when a vote against, or a show of hands, leaves it without that majority. A "
            "newcomer or a repeated yes repeals nothing.",
        )
    )
    yield Ruling(Message("ruling.vote_applies", "Either change applies from the next round not yet run."))


def _rolls_up_to(highest: int) -> Listed | Message:
    if highest > 2:
        return Message("rule.rolls_up_to", "1 to {highest}", highest=highest)
    return Listed(range(1, highest + 1), "or")
