import io

from PIL import Image

from league.services import seasons
from tests.league.views.reading import SEASON, source, words

PAGE, PICTURE = f"{SEASON}champion/", f"{SEASON}champion.png"


def test_a_champion_is_shown_from_the_close_of_the_season_until_it_is_reopened(client, club):
    club.run(1, "Ada Bo Cy")
    club.run(2, "Cy Ada Bo")
    assert "No champion yet" in words(client, PAGE)
    seasons.close_season(club.season, actor=None)
    assert "Champion · 2026 Ada Red Points 16 Wins 1 Podiums 2 Poles 0 Races won Round 1" in words(client, PAGE)
    assert f'og:image" content="http://testserver{PICTURE}' in source(client, PAGE)
    assert Image.open(io.BytesIO(client.get(PICTURE).content)).size == (1200, 630)
    assert PAGE in source(client, "/leagues/club/")
    seasons.reopen_season(club.season, actor=None)
    assert "Ada" not in words(client, PAGE)
    assert client.get(PICTURE)["Location"] == f"{SEASON}standings.png"


def test_joint_champions_share_the_page(client, club):
    club.run(1, "Ada Bo")
    club.run(1, "Cy Di", table=2)
    seasons.close_season(club.season, actor=None)
    assert words(client, PAGE).count("Joint champion · 2026") == 2
    assert client.get(PICTURE)["Content-Type"] == "image/png"
