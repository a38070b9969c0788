"""What a column of someone's own table can hold."""

from rules.championship.terms import Term


class ColumnRole(Term):
    IGNORE = "ignore", "Not read"
    SEASON = "season", "Season"
    ROUND = "round", "Round number"
    RACE = "race", "Race name"
    CIRCUIT = "circuit", "Circuit"
    DATE = "date", "Date"
    TABLE = "table", "Table, heat or group"
    DRIVER = "driver", "Driver"
    FIRST_NAME = "first_name", "Driver's first name"
    TEAM = "team", "Team"
    PLAYER = "player", "Player"
    NUMBER = "number", "Car number"
    GRID = "grid", "Grid place"
    POLE = "pole", "Pole position"
    POSITION = "position", "Finishing place"
    STATUS = "status", "Status"
    FLAG = "flag", "Yes or no, for the status in its header"
    LAPS = "laps", "Laps"
    REASON = "reason", "Reason"
    CAUSE = "cause", "Cause of elimination"
    OUT_ORDER = "out_order", "Order of dropping out"
    STANDS_IN_FOR = "stands_in_for", "Stands in for"
    OWN_TEAM = "own_team", "Stand-in's own team"
    PLACE_PENALTY = "place_penalty", "Place penalty"
    PENALTY_REASON = "penalty_reason", "Reason for the penalty"
    POINTS = "points", "Points"
    BONUS = "bonus", "Bonus points"
    PENALTY = "penalty", "Penalty points"
    TOTAL = "total", "Season total"
    RESULTS = "results", "One race's results"
    ACROSS = "across", "One driver, or one place"


RACE_ROLES = (ColumnRole.ROUND, ColumnRole.RACE, ColumnRole.CIRCUIT, ColumnRole.DATE)
