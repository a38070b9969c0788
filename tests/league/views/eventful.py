"""A league in which nearly everything has happened, so that every part of every page is drawn."""

import datetime

from league.models import Accident
from league.services import accidents, adjustments, calendar, entries, results, roster, seasons, spends
from rules.championship.terms import Cause, PointKind, Session
from tests.support.club import Club


def eventful_club(**options):
    """Its first season, 2026, is closed and `club.first`."""
    club = Club(**options)
    club.set(driver_point_cost=10, best_results=2)
    player = roster.add_player(club.league, "Pat", actor=None)
    roster.update_driver(club["Ada"], player=player, skill=club["Ada"].skill, actor=None)
    calendar.update_round(club.round(1), name="Opener", circuit="Monaco", date=datetime.date(2026, 1, 15), actor=None)
    crash = club.finish("Hal", cause=Cause.BODYWORK, laps=1)
    finishers = [club.finish(name, place, grid=place) for place, name in enumerate(["Ada", "Cy", "Bo", "Di"], 1)]
    results.record_result(club.race(1), [*finishers, crash], actor=None)
    accidents.record_accident(club.race(1), club["Hal"], Session.RACE, (1, 1), fate=Accident.Fate.DIED, actor=None)
    entries.name_successor(club.season, club["Hal"], "Ivy", actor=None)
    spends.spend_point(club.race(2), club["Ada"], PointKind.DRIVER, actor=None)
    club.run(2, "Cy Ada Ed Bo", retired="Di")
    results.penalise(club.race(2), club["Ed"], places=1, reason="Cut the chicane", actor=None)
    club.run(3, "Ada Bo Cy", retired="Flo")
    adjustments.adjust(club.season, -3, "Weighted die", driver=club["Di"], actor=None)
    seasons.close_season(club.season, actor=None)
    club.first = club.season
    club.next_season("2027")
    return club
