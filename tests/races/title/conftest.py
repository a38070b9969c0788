import pytest

from races.title.services import catch_up

TITLE = "/leagues/club/2026/title/"
API = "/api/v1/leagues/club/seasons/2026/"


@pytest.fixture
def close_fight(club):
    """Ada 20, Cy 12, Bo 8, with two rounds left."""
    club.run(1, "Ada Cy Bo Di Ed Flo", retired="Gus Hal")
    club.run(2, "Ada Cy Bo Di Ed Flo", retired="Gus Hal")
    return club


@pytest.fixture
def forecast(club, run_jobs):
    """Call it to bring the club's forecast up to date."""

    def forecast():
        club.league.refresh_from_db()
        catch_up(club.season)
        run_jobs()

    return forecast
