import pytest

from league.services import entries, results, roster, seasons
from tests.league.views.eventful import eventful_club
from tests.league.views.reading import rows, words
from tests.support.club import Club

CAREERS = "/leagues/club/-/"


@pytest.fixture
def club(db):
    return eventful_club()


def test_a_drivers_page_adds_up_every_season(client, club):
    club.run(1, "Bo Ada")
    path = f"{CAREERS}drivers/{club['Ada'].pk}/"
    assert "Starts 4 Wins 2 Podiums 4 Poles 1 Points 32 Best finish 1st" in words(client, path)
    assert rows(client, path) == [["2027 Red", "2nd", "6", "0", "1"], ["2026 Red", "1st", "20", "2", "3"]]
    assert "Champion, 2026" in words(client, path)


def test_head_to_head_is_with_the_team_mate_or_anyone_chosen(client, club):
    path = f"{CAREERS}drivers/{club['Ada'].pk}/"
    assert "Head to head Ada Bo 3 Finished ahead 0" in words(client, path)
    assert "Head to head Ada Cy 2 Finished ahead 1" in words(client, f"{path}?vs={club['Cy'].pk}")


def test_nobody_is_found_through_another_league(client, club):
    stranger = Club("other", is_public=False)["Ada"].pk
    assert client.get(f"{CAREERS}drivers/{stranger}/").status_code == 404
    assert client.get(f"{CAREERS}drivers/{club['Ada'].pk}/?vs={stranger}").status_code == 404


def test_the_account_is_shown_line_by_line_with_progress(client, club):
    path = f"{CAREERS}drivers/{club['Ada'].pk}/"
    assert "4 more points for the next" in words(client, path)
    assert rows(client, path, 1) == [
        ["Won 2026, round 3", "+10", "16", "1"],
        ["Won 2026, round 2", "+6", "6", "0"],
        ["Spent 2026, round 2", "−10", "0", "0"],
        ["Won 2026, round 1", "+10", "10", "1"],
    ]


def test_retirements_are_counted_by_cause_or_imported_reason(client, club):
    for number, reason in enumerate(["Spun off", "spun off"], 1):
        results.record_result(club.race(number), [club.finish("Di", reason=reason)], actor=None)
    assert "Retirements: 3 Spun off 2 Not recorded 1" in words(client, f"{CAREERS}drivers/{club['Di'].pk}/")
    assert "Retirements: 1 Bodywork 1" in words(client, f"{CAREERS}teams/{club['Gold'].pk}/")


def test_a_team_keeps_what_was_won_for_it_after_a_transfer(client, club):
    entries.transfer(club.season, club["Ada"], None, actor=None)
    club.run(1, "Ada")
    page = words(client, f"{CAREERS}teams/{club['Red'].pk}/")
    assert "Starts 3 Wins 2 Podiums 6" in page
    assert "1 more win for the next" in page


def test_a_player_adds_up_all_of_their_drivers(client, club):
    pat = club.league.players.get(name="Pat")
    roster.update_driver(club["Cy"], player=pat, skill=club["Cy"].skill, actor=None)
    assert "Starts 3 Wins 3 Podiums 6" in words(client, f"{CAREERS}players/{pat.pk}/")


def test_the_all_time_list_puts_champions_first(client, club):
    assert rows(client, f"{CAREERS}drivers/")[0] == ["Ada", "1", "2", "26", "3", "1", "3"]


def test_the_roll_has_closed_seasons_only(client, club):
    club.run(1, "Gus")
    assert rows(client, f"{CAREERS}records/") == [["2026", "Ada 20 points", "Red 40 points"]]
    seasons.close_season(club.season, actor=None)
    assert rows(client, f"{CAREERS}records/")[0] == ["2027", "Gus 10 points", "Gold 10 points"]


def test_the_records_name_their_holders(client, club):
    page = words(client, f"{CAREERS}records/")
    assert "Wins Ada 2 Cy 1" in page
    assert "One-two finishes Red 1" in page


def test_the_memorial_remembers_a_driver_lost(client, club):
    memorial = words(client, f"{CAREERS}records/").split("Memorial")[1]
    assert memorial.startswith(" Hal Died in an accident: Opener, 2026 . Succeeded by Ivy . 1 start")
    assert "ended with the career" in words(client, f"{CAREERS}drivers/{club['Hal'].pk}/")


def test_a_league_with_no_season_has_empty_careers(client, club):
    empty = Club("empty", field={"Red": ["Ada"]}, rounds=0)
    seasons.delete_season(empty.season, actor=None)
    for page in ("", "-/records/", "-/players/", f"-/drivers/{empty['Ada'].pk}/", f"-/teams/{empty['Red'].pk}/"):
        assert client.get(f"/leagues/empty/{page}").status_code == 200
