"""The alternatives that a house rule chooses between. The first of each is the 1994 championship's."""

from rules.championship.terms import Term


class Retirements(Term):
    UNPLACED = "unplaced", "Not placed"
    BY_DISTANCE = "by_distance", "Placed by distance covered"
    BY_DROPOUT = "by_dropout", "Placed by order of dropping out"


class TieBreak(Term):
    COUNTBACK = "countback", "Countback on finishes"
    GRID = "grid", "Countback on grid places"
    DROPPED = "dropped", "Best dropped score"


class GuestPoints(Term):
    LOST = "lost", "Nobody gets them"
    PASSED_ON = "passed_on", "They pass to those behind"


class StandInPoints(Term):
    STAND_IN = "stand_in", "The stand-in"
    ABSENTEE = "absentee", "The absent driver"
    NOBODY = "nobody", "Nobody"


class StandInTeam(Term):
    ABSENTEE = "absentee", "The absent driver's team"
    OWN = "own", "The stand-in's own team"
    NOBODY = "nobody", "No team"


class GridMethod(Term):
    TIME_TRIAL = "time_trial", "Time trials"
    DICE = "dice", "Dice"
    STANDINGS_REVERSED = "standings_reversed", "The standings reversed"


class BackOfGrid(Term):
    NOBODY = "nobody", "Nobody"
    PODIUM = "podium", "Last race's podium, reversed"
    RETIREES = "retirees", "Last race's retirements"


class Seating(Term):
    STANDINGS = "standings", "By the standings, with a draw for the first round"
    DRAW = "draw", "By a draw"
