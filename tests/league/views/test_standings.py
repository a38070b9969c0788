import re
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.services import adjustments, entries, results, seasons
from tests.league.views.reading import SEASON, rows, source, words
from tests.support.club import Club


def line(client, name, path=SEASON, table=0):
    return next(row for row in rows(client, path, table) if row[1].startswith(name))


def test_each_race_has_a_column_of_points_and_places(client, club):
    club.run(1, "Ada Cy Bo", retired="Di")
    club.run(2, "Cy Di")
    assert rows(client, SEASON)[:4] == [
        ["1", "Cy Blue", "16", "6 P2", "10 P1"],
        ["2", "Ada Red", "10 −6", "10 P1", ""],
        ["3", "Di Blue", "6 −10", "DNF", "6 P2"],
        ["4", "Bo Red", "4 −12", "4 P3", ""],
    ]
    assert rows(client, SEASON, 1)[0] == ["1", "Blue", "22", "6 P2 DNF", "16 P1 P2"]


def test_the_tables_go_back_to_any_round(client, club):
    club.run(1, "Ada Cy")
    club.run(2, "Cy Di")
    assert rows(client, f"{SEASON}?after=1")[0] == ["1", "Ada Red", "10", "10 P1"]
    assert "After round 1" in words(client, f"{SEASON}?after=1")


@pytest.mark.parametrize("after", ["9", "x", "-1", "²", "9" * 5000], ids=lambda text: text[:3])
def test_a_round_that_is_not_there_is_not_found(client, club, after):
    assert client.get(SEASON, {"after": after}).status_code == 404


def test_a_tie_says_what_split_it(client, club):
    club.run(1, "Ada Cy")
    club.run(2, "Bo Di Cy")
    assert "Behind on wins, 0 to 1" in line(client, "Cy")[1]
    assert [row[0] for row in rows(client, SEASON)[:3]] == ["1", "1", "3"]


def test_a_dropped_score_is_struck_through_and_the_gross_is_shown(client, club):
    club.set(best_results=2)
    for number, order in enumerate(["Ada", "Bo", "Bo Ada", "Bo Cy Ada"], 1):
        club.run(number, order)
    assert line(client, "Ada")[2:] == ["16 20 gross", "10 P1", "", "6 P2", "4 dropped P3"]
    assert "<s>4</s>" in source(client, SEASON)


def test_an_adjustment_is_shown_once_with_its_reason(client, club):
    club.run(1, "Ada")
    club.run(2, "Bo Ada")
    adjustments.adjust(club.season, -3, "Weighted die", driver=club["Ada"], actor=None)
    assert line(client, "Ada")[2:] == ["13", "−3", "10 P1", "6 P2"]
    assert "−3 Ada, after round 2: Weighted die" in words(client, SEASON)
    assert "Weighted die" not in words(client, f"{SEASON}?after=1")


def test_an_unranked_driver_has_no_position_and_is_told_why(client, club):
    club.set(average="yes", min_starts=2)
    club.run(1, "Ada Bo")
    club.run(2, "Bo")
    assert line(client, "Ada")[:2] == ["–", "Ada Red Has 1 of the 2 starts needed"]


def test_champions_are_named_only_in_a_closed_seasons_final_table(client, club):
    club.run(1, "Cy Ada")
    club.run(2, "Ada Bo")
    assert "champion" not in words(client, SEASON).lower()
    seasons.close_season(club.season, actor=None)
    assert "Drivers’ champion Ada Teams’ champion Red" in words(client, SEASON)
    assert "champion" not in words(client, f"{SEASON}?after=1").lower()


def test_a_correction_shows_at_once(client, club):
    club.run(1, "Ada Bo")
    assert rows(client, SEASON)[0][1] == "Ada Red"
    results.penalise(club.race(1), club["Ada"], disqualified=True, reason="Fuel", actor=None)
    assert rows(client, SEASON)[0][1] == "Bo Red"
    assert line(client, "Ada")[3] == "DSQ"


def test_a_season_with_nobody_in_it_says_so(client, db):
    Club(field={}, rounds=0)
    assert "Nobody has entered" in words(client, SEASON)
    for page in ("charts/", "tv/", "calendar/", "sheet/", "standings.png", "calendar.ics"):
        assert client.get(SEASON + page).status_code == 200


def test_a_driver_needs_no_team(client, club):
    entries.transfer(club.season, club["Ada"], None, actor=None)
    club.run(1, "Ada")
    assert rows(client, SEASON)[0] == ["1", "Ada", "10", "10 P1"]


@pytest.mark.slow
def test_the_queries_are_the_same_for_10_drivers_as_for_100(client, db):
    def queries(drivers):
        field = {f"T{team}": [f"A{team}", f"B{team}"] for team in range(drivers // 2)}
        club = Club(f"of-{drivers}", field, rounds=3)
        for number in (1, 2):
            club.run(number, " ".join(name for names in field.values() for name in names))
        with CaptureQueriesContext(connection) as captured:
            assert len(rows(client, f"/leagues/of-{drivers}/2026/")) == drivers
        return len(captured)

    assert queries(10) == queries(100)


def test_the_link_preview_has_the_leaders_and_a_picture(client, club):
    club.run(1, "Ada Cy Bo")
    page = source(client, SEASON)
    assert '"og:description" content="After round 1: Ada 10, Cy 6, Bo 4."' in page
    address = page.split('"og:image" content="http://testserver')[1].split('"')[0]
    assert client.get(address)["Content-Type"] == "image/png"


def test_the_television_is_sent_nothing_until_the_league_changes(client, club):
    poll = SEASON + "tv/" + source(client, f"{SEASON}tv/").split('id="screen" hx-get="')[1].split('"')[0]
    assert client.get(poll).status_code == 204
    club.run(1, "Cy")
    assert "1 Cy 10" in words(client, poll)


def test_the_charts_follow_points_and_positions_by_round(client, club):
    club.run(1, "Ada Cy")
    assert "after the second race" in words(client, f"{SEASON}charts/")
    club.run(2, "Cy Di")
    assert rows(client, f"{SEASON}charts/", 0)[0] == ["Cy", "6", "16"]
    assert rows(client, f"{SEASON}charts/", 1)[0] == ["Cy", "2", "1"]


@pytest.mark.slow
def test_the_charts_of_a_very_long_season_skip_rounds_but_end_on_the_last(client, club):
    club.set(max_races=32)
    for number in range(1, 33):
        club.run(number, "Ada")
    assert rows(client, f"{SEASON}charts/")[0][1:] == [str(points) for points in range(20, 321, 20)]


@pytest.mark.parametrize("page", ["", "downloads/"])
def test_every_link_leads_somewhere(client, club, page):
    club.run(1, "Ada Cy")
    links = set(re.findall(r'<a [^>]*href="([^"#]+)"', source(client, SEASON + page)))
    assert any(link.endswith("export.xlsx") for link in links)
    for link in links:
        assert client.get(urljoin(SEASON + page, link)).status_code == 200, link
