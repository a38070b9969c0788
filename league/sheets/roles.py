"""What a column of someone's own table can hold."""

from rules.championship.terms import Term
from rules.messages import Message


class ColumnRole(Term):
    IGNORE = "ignore", Message("columnrole.ignore", "Not read")
    SEASON = "season", Message("columnrole.season", "Season")
    ROUND = "round", Message("columnrole.round", "Round number")
    RACE = "race", Message("columnrole.race", "Race name")
    CIRCUIT = "circuit", Message("columnrole.circuit", "Circuit")
    DATE = "date", Message("columnrole.date", "Date")
    TABLE = "table", Message("columnrole.table", "Table, heat or group")
    DRIVER = "driver", Message("columnrole.driver", "Driver")
    FIRST_NAME = "first_name", Message("columnrole.first_name", "Driver's first name")
    TEAM = "team", Message("columnrole.team", "Team")
    PLAYER = "player", Message("columnrole.player", "Player")
    NUMBER = "number", Message("columnrole.number", "Car number")
    GRID = "grid", Message("columnrole.grid", "Grid place")
    POLE = "pole", Message("columnrole.pole", "Pole position")
    POSITION = "position", Message("columnrole.position", "Finishing place")
    STATUS = "status", Message("columnrole.status", "Status")
    FLAG = "flag", Message("columnrole.flag", "Yes or no, for the status in its header")
    LAPS = "laps", Message("columnrole.laps", "Laps")
    REASON = "reason", Message("columnrole.reason", "Reason")
    CAUSE = "cause", Message("columnrole.cause", "Cause of elimination")
    OUT_ORDER = "out_order", Message("columnrole.out_order", "Order of dropping out")
    STANDS_IN_FOR = "stands_in_for", Message("columnrole.stands_in_for", "Stands in for")
    OWN_TEAM = "own_team", Message("columnrole.own_team", "Stand-in's own team")
    PLACE_PENALTY = "place_penalty", Message("columnrole.place_penalty", "Place penalty")
    PENALTY_REASON = "penalty_reason", Message("columnrole.penalty_reason", "Reason for the penalty")
    POINTS = "points", Message("columnrole.points", "Points")
    BONUS = "bonus", Message("columnrole.bonus", "Bonus points")
    PENALTY = "penalty", Message("columnrole.penalty", "Penalty points")
    TOTAL = "total", Message("columnrole.total", "Season total")
    RESULTS = "results", Message("columnrole.results", "One race's results")
    ACROSS = "across", Message("columnrole.across", "One driver, or one place")


RACE_ROLES = (ColumnRole.ROUND, ColumnRole.RACE, ColumnRole.CIRCUIT, ColumnRole.DATE)
