"""The alternatives that a house rule chooses between. The first of each is the 1994 championship's."""

from rules.championship.terms import Term
from rules.messages import Message


class Retirements(Term):
    UNPLACED = "unplaced", Message("retirements.unplaced", "Not placed")
    BY_DISTANCE = "by_distance", Message("retirements.by_distance", "Placed by distance covered")
    BY_DROPOUT = "by_dropout", Message("retirements.by_dropout", "Placed by order of dropping out")


class TieBreak(Term):
    COUNTBACK = "countback", Message("tiebreak.countback", "Countback on finishes")
    GRID = "grid", Message("tiebreak.grid", "Countback on grid places")
    DROPPED = "dropped", Message("tiebreak.dropped", "Best dropped score")


class GuestPoints(Term):
    LOST = "lost", Message("guestpoints.lost", "Nobody gets them")
    PASSED_ON = "passed_on", Message("guestpoints.passed_on", "They pass to those behind")


class StandInPoints(Term):
    STAND_IN = "stand_in", Message("standinpoints.stand_in", "The stand-in")
    ABSENTEE = "absentee", Message("standinpoints.absentee", "The absent driver")
    NOBODY = "nobody", Message("standinpoints.nobody", "Nobody")


class StandInTeam(Term):
    ABSENTEE = "absentee", Message("standinteam.absentee", "The absent driver's team")
    OWN = "own", Message("standinteam.own", "The stand-in's own team")
    NOBODY = "nobody", Message("standinteam.nobody", "No team")


class GridMethod(Term):
    TIME_TRIAL = "time_trial", Message("gridmethod.time_trial", "Time trials")
    DICE = "dice", Message("gridmethod.dice", "Dice")
    STANDINGS_REVERSED = "standings_reversed", Message("gridmethod.standings_reversed", "The standings reversed")


class BackOfGrid(Term):
    NOBODY = "nobody", Message("backofgrid.nobody", "Nobody")
    PODIUM = "podium", Message("backofgrid.podium", "Last race's podium, reversed")
    RETIREES = "retirees", Message("backofgrid.retirees", "Last race's retirements")


class Seating(Term):
    STANDINGS = "standings", Message("seating.standings", "By the standings, with a draw for the first round")
    DRAW = "draw", Message("seating.draw", "By a draw")
