import pytest

from league.forms.pasted.lists import read_list
from league.services import field, roster
from league.team_colours import PALETTE, choose_colours
from races.imports.services import import_now
from tests.support.club import Club

RED, BLUE, YELLOW, GREEN = PALETTE[:4]


@pytest.fixture
def club(db):
    return Club(field={}, rounds=0)


def colours(club):
    return dict(club.league.teams.values_list("name", "colour"))


def paste(club, text):
    pasted = read_list(text, set())
    field.enter_all(club.season, pasted.entrants(pasted.columns), actor=None)


@pytest.mark.parametrize(
    ("name", "colour"),
    [
        ("Écurie Bleue", BLUE),
        ("Les Verts", GREEN),
        ("Equipe Amarela", YELLOW),
        ("Grüner Blitz", GREEN),
        ("Frecce Azzurre", BLUE),
        ("Los Amarillos", YELLOW),
        ("Blue-Red Racing", BLUE),
        ("WEISSE WÖLFE", "#ffffff"),
        ("Weiße Wölfe", "#ffffff"),
        ("Bluebird Rotors", RED),
    ],
)
def test_a_team_takes_the_colour_that_its_name_says(name, colour):
    assert choose_colours([name], []) == [colour]


def test_no_two_teams_share_a_colour_however_many_there_are():
    names = [f"{word} {number}" for word in ("Red", "Team") for number in range(250)]
    assert len(set(choose_colours(names, [RED])) - {RED}) == 500


def test_a_pasted_team_keeps_its_colour_from_the_teams_above_it(club):
    paste(club, "Comet: Ada\nRed Arrows: Bo\nRed Kites: Cy\nDart #1f6feb: Di\nBlue: Ed")
    found = colours(club)
    assert (found["Red Arrows"], found["Dart"], len(set(found.values()))) == (RED, BLUE, 5)


def test_a_colour_column_is_read_in_any_of_the_languages_and_pasting_it_again_changes_nothing(club):
    for _ in range(2):
        paste(club, "Driver\tTeam\tColour\nAda\tComet\tvert\nBo\tComet\tvert\nCy\tDart\tVerde")
        assert colours(club) == {"Comet": GREEN, "Dart": "#0b6e63"}


def test_a_player_called_after_a_colour_stays_a_player(club):
    paste(club, "Ada, Red Arrows, Rosa\nBo, Red Arrows, Bianca")
    assert club["Ada"].player.name == "Rosa"


def test_a_team_added_later_gets_another_shade(club):
    for name in ("Comet", "Rouge"):
        roster.add_team(club.league, name, actor=None)
    assert colours(club) == {"Comet": RED, "Rouge": "#8a1538"}


def test_an_import_paints_by_name(club):
    rows = "round,driver,team,place\n1,Ada,Écurie Bleue,1\n1,Bo,Comet,2\n1,Cy,Scuderia Rossa,3\n"
    import_now("club", "2026", rows.encode())
    assert colours(club) == {"Écurie Bleue": BLUE, "Scuderia Rossa": RED, "Comet": YELLOW}
