"""Reading the public pages as a visitor does."""

import html
import re

SEASON = "/leagues/club/2026/"


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def source(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return response.content.decode()


def words(client, path):
    """The text of the page's main part."""
    return text(source(client, path).split("<main")[1].split(">", 1)[1].split("</main>")[0])


def rows(client, path, table=0):
    """The text of each cell of one table's body."""
    body = re.findall(r"<tbody>(.*?)</tbody>", source(client, path), re.S)[table]
    return [
        [text(cell) for cell in re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row, re.S)] for row in body.split("</tr>")[:-1]
    ]


def public_paths(league, season):
    """One address of every public page of a league."""
    driver, team, player = (each.order_by("pk").first() for each in (league.drivers, league.teams, league.players))
    careers = ["club/", "drivers/", "teams/", "players/", "records/", f"drivers/{driver.pk}/", f"teams/{team.pk}/"]
    pages = [
        "",
        "champion/",
        "charts/",
        "tv/",
        "calendar/",
        "rules/",
        "downloads/",
        "sheet/",
        "rounds/1/",
        "rounds/2/",
        "rounds/1/sheet/",
    ]
    return [
        f"/leagues/{league.slug}/",
        *(f"/leagues/{league.slug}/-/{page}" for page in [*careers, f"players/{player.pk}/"]),
        *(f"/leagues/{league.slug}/{season.slug}/{page}" for page in pages),
    ]
