"""A season to export, and what its workbook holds."""

import datetime
from fractions import Fraction

from league.exports import files
from league.models import Round
from league.services import accidents, adjustments, calendar, dice, entries, results, roster, spends, votes
from rules.championship.terms import OptionalRule, PointKind, Role, Session


def eventful_season(club):
    """The third of a league, with a little of everything in it."""
    roster.rename(club["Hal"], "=1+1", actor=None)
    for slug in ("2027", "2028"):
        for number in range(1, 5):
            last = club.run(number, "Ada Bo =1+1", "Cy")
        if slug == "2028":
            spends.spend_point(last, club["Ada"], PointKind.DRIVER, actor=None)
            accidents.record_accident(last, club["Cy"], Session.RACE, (1, 9), actor=None)
        club.next_season(slug)
    club.set(points="10,6,4,3,2,1,0.5", multipliers="2:0.5", best_results=3)
    first = club.race(1)
    calendar.update_round(first.round, actor=None, name="+Spa", date=datetime.date(2999, 1, 2), time=datetime.time(20))
    dice.roll_pits(first, actor=None)
    spends.spend_point(first, club["Ada"], PointKind.DRIVER, actor=None)
    spends.spend_point(first, club["Bo"], PointKind.TEAM, actor=None)
    finishes = [club.finish("=1+1", 1, grid=2), club.finish("Ada", 2), club.finish("Bo", 3), club.finish("Ed", laps=1)]
    finishes += [club.finish("Sub", 4, team=club["Blue"], stands_in_for=club["Cy"])]
    results.record_result(first, finishes, actor=None)
    results.penalise(first, club["Ada"], actor=None, disqualified=True, reason="-Underweight")
    results.penalise(first, club["Bo"], actor=None, places=1, reason="Jumped the start")
    accidents.record_accident(first, club["Ed"], Session.RACE, (1, 1), actor=None)
    entries.name_successor(club.season, club["Ed"], "007", actor=None)
    votes.record_show_of_hands(club.season, OptionalRule.HIGH_WING, 6, actor=None)
    club.run(2, "007 Cy Flo")
    club.run(2, "Ada Gus", retired="Di", table=2)
    adjustments.adjust(club.season, Fraction(-3, 2), "Late", actor=None, driver=club["Cy"], team=club["Blue"])
    entries.enter(club.season, club["Gus"], club["Gold"], actor=None, role=Role.ALTERNATE, ranked=False)
    calendar.set_round_state(club.round(3), Round.State.CANCELLED, actor=None)
    spends.spend_point(club.race(4), club["Bo"], PointKind.DRIVER, actor=None)
    return club.season


def contents(season):
    """Every sheet of the season's workbook, but for where each result came from."""
    sheets = {table.title: [list(row) for row in table.rows] for table in files.workbook(season)}
    sheets["Races"] = [[*row[:2], *row[3:]] for row in sheets["Races"]]
    return {title: sorted(rows, key=str) for title, rows in sheets.items()}
