"""A rule set said back in plain sentences. The ones about Formule Dé's extras are in `sentences_1994`."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.championship import house_rules as house
from rules.championship import sentences_1994 as extras
from rules.championship.notation import PointsTable
from rules.championship.ruleset import RuleSet, TotalRule
from rules.championship.sentences_1994 import Ruling, Said
from rules.championship.terms import Game, Term
from rules.messages import Message, Plural


class Topic(Term):
    SEASON = "season", Message("topic.season", "Season")
    POINTS = "points", Message("topic.points", "Points")
    TOTALS = "totals", Message("topic.totals", "Totals and ties")
    STAND_INS = "stand_ins", Message("topic.stand_ins", "Guests and stand-ins")
    GRID = "grid", Message("topic.grid", "Grid and tables")
    PITS = "pits", Message("topic.pits", "Pit Assignment")
    EXTRA_POINTS = "extra_points", Message("topic.extra_points", "Driver Points and Team Points")
    ACCIDENTS = "accidents", Message("topic.accidents", "Accidents")
    OPTIONAL_RULES = "optional_rules", Message("topic.optional_rules", "Optional rules")


class Sentence(NamedTuple):
    topic: Topic
    message: Message
    ruling: bool  # our reading of something that the rulebook leaves open


def describe(rules: RuleSet, game: Game = Game.FORMULE_DE) -> list[Sentence]:
    topics = {
        Topic.SEASON: _season(rules),
        Topic.POINTS: _scoring(rules),
        Topic.TOTALS: _totals(rules),
        Topic.STAND_INS: _stand_ins(rules),
        Topic.GRID: _grid(rules),
    }
    if game is Game.FORMULE_DE:
        topics |= {
            Topic.PITS: extras.pits(rules),
            Topic.EXTRA_POINTS: extras.extra_points(rules),
            Topic.ACCIDENTS: extras.accidents(rules),
            Topic.OPTIONAL_RULES: extras.votes(),
        }
    return [
        Sentence(topic, said.message, True) if isinstance(said, Ruling) else Sentence(topic, said, False)
        for topic, sayings in topics.items()
        for said in sayings
    ]


def _season(rules: RuleSet) -> Iterator[Said]:
    yield Plural(
        "rule.max_races",
        "The season has at most {count} race.",
        "The season has at most {count} races.",
        count=rules.max_races,
    )
    yield Plural(
        "rule.cars_per_team",
        "A team races at most {count} car.",
        "A team races at most {count} cars.",
        count=rules.cars_per_team,
    )
    yield Ruling(Message("ruling.field", "The field can be any size, and one car makes a team."))
    yield Ruling(Message("ruling.transfer", "After a transfer, the old team keeps what was won for it."))
    yield Ruling(
        Message(
            "ruling.year",
            "A year is one season of this league in the same game. A season of another game gives no points, "
            "wins or pit order, takes no place among the years that count, and serves no injury.",
        )
    )
    yield Ruling(
        Message(
            "ruling.order_of_seasons",
            "A season opened as the next one stays after the one before it, whatever its dates. Others go by "
            "the date of their first race, or else of their opening. The organiser can reorder them.",
        )
    )
    yield Ruling(
        Message(
            "ruling.end_of_season",
            "A calendar laid out as a whole is complete. One built a round at a time is not, until it is full, "
            "the organiser says so or the season is closed. Until then, the title race counts on a full season.",
        )
    )


def _scoring(rules: RuleSet) -> Iterator[Said]:
    for starters, table in sorted(rules.points_by_starters.items()):
        yield Plural(
            "rule.points_by_starters",
            "With {count} starter, places pay {points}.",
            "With {count} starters, places pay {points}.",
            count=starters,
            points=PointsTable().say(table),
        )
    if rules.points_by_starters:
        yield Message(
            "rule.other_fields", "Any other field is paid as the next smaller one listed, or else as the smallest."
        )
    else:
        yield Message(
            "rule.points", "Places pay {points}, to the driver and to the team.", points=PointsTable().say(rules.points)
        )
    if rules.pole_points:
        yield Plural(
            "rule.pole_points",
            "Pole position pays {count} point.",
            "Pole position pays {count} points.",
            count=rules.pole_points,
        )
    for number, multiplier in sorted(rules.multipliers.items()):
        yield Message("rule.multiplier", "Points in round {round} are multiplied by {by}.", round=number, by=multiplier)
    yield _RETIREMENTS[rules.retirements]
    if rules.retirements_score:
        yield Message("rule.retirements_score", "A retirement scores for its place.")
    elif rules.retirements is not house.Retirements.UNPLACED:
        yield Message("rule.retirements_score_nothing", "A retirement scores nothing.")
    yield Ruling(
        Message(
            "ruling.places",
            "A typed result leaves no gap in the finishers' places. An import keeps its file's numbers, and "
            "says which are missing.",
        )
    )
    yield Ruling(Message("ruling.move_up", "After a disqualification or a place penalty, those behind move up."))
    yield Ruling(Message("ruling.fractions", "Fractions of a point are kept exactly."))


def _driver_total(total: TotalRule) -> Message:
    if total.best:
        return Plural(
            "rule.driver_best",
            "A driver's total is the best {count} result.",
            "A driver's total is the best {count} results.",
            count=total.best,
        )
    if total.min_starts:
        return Plural(
            "rule.driver_average_of",
            "A driver's total is the average per start, and needs {count} start to be ranked.",
            "A driver's total is the average per start, and needs {count} starts to be ranked.",
            count=total.min_starts,
        )
    if total.average:
        return Message("rule.driver_average", "A driver's total is the average per start.")
    return Message("rule.driver_sum", "Every result counts for a driver.")


def _team_total(total: TotalRule) -> Message:
    if total.best:
        return Plural(
            "rule.team_best",
            "A team's total is the best {count} result.",
            "A team's total is the best {count} results.",
            count=total.best,
        )
    if total.min_starts:
        return Plural(
            "rule.team_average_of",
            "A team's total is the average per start, and needs {count} start to be ranked.",
            "A team's total is the average per start, and needs {count} starts to be ranked.",
            count=total.min_starts,
        )
    if total.average:
        return Message("rule.team_average", "A team's total is the average per start.")
    return Message("rule.team_sum", "Every result counts for a team.")


def _totals(rules: RuleSet) -> Iterator[Said]:
    yield _driver_total(rules.driver_total)
    yield _team_total(rules.team_total)
    for turn, tie_break in enumerate(rules.tie_breaks):
        yield Ruling((_NEXT_TIE_BREAKS if turn else _FIRST_TIE_BREAKS)[tie_break])
    yield Ruling(
        Message("ruling.starters_first", "On equal points, anyone who has started ranks above anyone who never has.")
    )
    yield Ruling(Message("ruling.shared_rank", "Those still level share the rank, and the title too."))


def _stand_ins(rules: RuleSet) -> Iterator[Said]:
    yield Ruling(_GUEST_POINTS[rules.guest_points])
    yield Ruling(_STAND_IN_POINTS[rules.stand_in_points])
    yield Ruling(_STAND_IN_TEAM[rules.stand_in_team])


def _grid(rules: RuleSet) -> Iterator[Said]:
    yield _GRIDS[rules.grid]
    if rules.back_of_grid in _BACK_OF_GRID:
        yield _BACK_OF_GRID[rules.back_of_grid]
    if not rules.table_size:
        return
    if rules.seating is house.Seating.DRAW:
        yield Message(
            "rule.seating_by_draw",
            "Drivers are seated at even tables of up to {size}, by a draw.",
            size=rules.table_size,
        )
    else:
        yield Message(
            "rule.seating_by_standings",
            "Drivers are seated at even tables of up to {size}, by the standings, with a draw for the first round.",
            size=rules.table_size,
        )
    yield Message("rule.tables", "Each table is a race of its own, at full points.")


_RETIREMENTS: dict[house.Retirements, Said] = {
    house.Retirements.UNPLACED: Ruling(
        Message("ruling.only_finishers", "Only finishers score: a place that nobody fills pays nothing.")
    ),
    house.Retirements.BY_DISTANCE: Message(
        "rule.retirements_by_distance", "Retirements are placed by distance covered, behind the finishers."
    ),
    house.Retirements.BY_DROPOUT: Message(
        "rule.retirements_by_dropout", "Retirements are placed by order of dropping out, behind the finishers."
    ),
}
_FIRST_TIE_BREAKS = {
    house.TieBreak.COUNTBACK: Message(
        "ruling.first_by_countback", "Ties are split by most wins, then most seconds, and so on through every place."
    ),
    house.TieBreak.GRID: Message(
        "ruling.first_by_grid", "Ties are split by most poles, then most second places on the grid, and so on."
    ),
    house.TieBreak.DROPPED: Message("ruling.first_by_dropped", "Ties are split by the best dropped score."),
}
_NEXT_TIE_BREAKS = {
    house.TieBreak.COUNTBACK: Message(
        "ruling.next_by_countback",
        "Failing that, they are split by most wins, then most seconds, and so on through every place.",
    ),
    house.TieBreak.GRID: Message(
        "ruling.next_by_grid",
        "Failing that, they are split by most poles, then most second places on the grid, and so on.",
    ),
    house.TieBreak.DROPPED: Message(
        "ruling.next_by_dropped", "Failing that, they are split by the best dropped score."
    ),
}
_GUEST_POINTS = {
    house.GuestPoints.LOST: Message("ruling.guest_points_lost", "Guests score nothing. Their points go to nobody."),
    house.GuestPoints.PASSED_ON: Message(
        "ruling.guest_points_passed_on", "Guests score nothing. Their points pass to those behind."
    ),
}
_STAND_IN_POINTS = {
    house.StandInPoints.STAND_IN: Message(
        "ruling.points_to_stand_in", "When a stand-in takes a car, the driver's points go to the stand-in."
    ),
    house.StandInPoints.ABSENTEE: Message(
        "ruling.points_to_absentee", "When a stand-in takes a car, the driver's points go to the absent driver."
    ),
    house.StandInPoints.NOBODY: Message(
        "ruling.points_to_nobody", "When a stand-in takes a car, the driver's points go to nobody."
    ),
}
_STAND_IN_TEAM = {
    house.StandInTeam.ABSENTEE: Message(
        "ruling.points_to_absentees_team", "That car's team points go to the absent driver's team."
    ),
    house.StandInTeam.OWN: Message(
        "ruling.points_to_own_team", "That car's team points go to the stand-in's own team."
    ),
    house.StandInTeam.NOBODY: Message("ruling.points_to_no_team", "That car's team points go to no team."),
}
_GRIDS = {
    house.GridMethod.TIME_TRIAL: Message("rule.grid_by_time_trial", "The grid is set by time trials."),
    house.GridMethod.DICE: Message("rule.grid_by_dice", "The grid is set by dice."),
    house.GridMethod.STANDINGS_REVERSED: Message("rule.grid_reversed", "The grid is set by the standings reversed."),
}
_BACK_OF_GRID = {
    house.BackOfGrid.PODIUM: Message("rule.podium_at_back", "At the back of the grid: last race's podium, reversed."),
    house.BackOfGrid.RETIREES: Message("rule.retirees_at_back", "At the back of the grid: last race's retirements."),
}
