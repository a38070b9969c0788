import io

from PIL import Image, ImageChops

from league.display.picture import standings_picture
from league.display.tables import drivers_table
from league.selectors.tables import tables
from league.services import roster
from tests.support.club import Club


def picture(club):
    return Image.open(io.BytesIO(standings_picture(drivers_table(tables(club.season)), "Club", "2026", "Today")))


def test_the_leader_comes_first_in_the_team_colour(club):
    roster.recolour(club["Blue"], "#40a0ff", actor=None)
    club.run(1, "Cy Ada")
    assert picture(club).getpixel((129, 219)) == (64, 160, 255)


def test_a_long_name_stops_short_of_the_points(club):
    club.run(1, "Ada")
    before = picture(club)
    roster.rename(club["Ada"], "W" * 100, actor=None)
    _, _, right, _ = ImageChops.difference(before, picture(club)).getbbox()
    assert 400 < right < 525


def test_a_larger_field_makes_a_taller_picture(db):
    club = Club(field={f"T{team}": [f"A{team}", f"B{team}"] for team in range(7)}, rounds=0)
    assert picture(club).size == (1200, 786)
