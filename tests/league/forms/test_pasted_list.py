import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from league.forms.field import ListForm
from league.forms.pasted.columns import PastedColumn
from league.forms.pasted.lists import read_list
from league.wording import words
from rules.championship.terms import Role
from rules.errors import MalformedError

PAIRS = [("Ada", "Lotus"), ("Bo", "Lotus"), ("Cy", "Matra"), ("Zoé Di", "Matra")]


def entrants(text, columns=None, **options):
    pasted = read_list(text, **options)
    return pasted.entrants(columns or pasted.columns)


def pairs(text, **options):
    return [(each.driver, each.team) for each in entrants(text, **options) if each.driver]


@pytest.mark.parametrize(
    "text",
    [
        "Lotus: Ada, Bo\nMatra: Cy, Zoé Di",
        "Our 2026 teams:\n\n1. Lotus : Ada & Bo\r\n2. Matra : Cy and Zoé Di\r\n",
        "Our teams\n**Lotus:** Ada / Bo\n**Matra:** Cy; Zoé Di",
        "Lotus\u202f: Ada et Bo\nMatra\xa0: Cy et Zoé Di",
        "Lotus: Ada e Bo\nMatra: Cy e Zoé Di",
        "Lotus - Ada e Bo\nMatra - Cy e Zoé Di",
        "1er Ada (Lotus)\n2e Bo (Lotus)\n3º Cy (Matra)\n4º Zoé Di (Matra)",
        "Lotus:\nAda\nBo\nMatra:\nCy\nZoé Di",
        "Lotus\n- Ada\n- Bo\nMatra\n• Cy\n• Zoé\xa0Di",
        "Lotus\n  Ada\n  Bo\nMatra\n  Cy\n  Zoé Di",
        "Lotus\n\tAda\n\tBo\nMatra\n\tCy\n\tZoé Di",
        "Lotus\nAda\nBo\n\nMatra\nCy\nZoé Di",
        "Lotus - Ada, Bo\nMatra - Cy, Zoé Di",
        "Lotus - Ada & Bo\nMatra - Cy & Zoé Di",
        "Ada, Lotus\nBo, Lotus\nCy, Matra\nZoé Di, Matra",
        "Season 2026\n\nAda, Lotus\nBo, Lotus\nCy, Matra\nZoé Di, Matra",
        "Ada (Lotus)\nBo (Lotus)\nCy [Matra]\nZoé Di (Matra)",
        "Ada (Lotus), Bo (Lotus), Cy (Matra), Zoé Di (Matra)",
        "1) Ada – Lotus\n2) Bo – Lotus\n3) Cy - Matra\n4) Zoé Di - Matra",
        "```\nAda, Lotus\nBo, Lotus\nCy, Matra\nZoé\tDi, Matra\n```",
        "Ada: Lotus\nBo: Lotus\nCy: Matra\nZoé Di: Matra",
        "Lotus;Ada\nLotus;Bo\n;\nMatra;Cy\nMatra;Zoé Di",
        "Lotus\tAda\n\tBo\nMatra\tCy\n\tZoé Di",
        "1\tAda\tLotus\n2\tBo\tLotus\n3\tCy\tMatra\n4\tZoé Di\tMatra",
        "\ufeffSaison 2026\n\nÉCURIE;N°;Pilote\nLotus;1;Ada\nLotus;2;Bo\nMatra;3;Cy\nMatra;4;Zoé Di",
        "driverName,constructorName\nAda,Lotus\nBo,Lotus\nCy,Matra\nZoé Di,Matra",
        "Renstal;Naam\nLotus;Ada\nLotus;Bo\nMatra;Cy\nMatra;Zoé Di",
        "Team\tDriver 1\tDriver 2\nLotus\tAda\tBo\nMatra\tCy\tZoé Di",
        '"Name","Team name"\n"Ada","Lotus"\n"Bo","Lotus"\n"Cy","Matra"\n"Zoé Di","Matra"',
        "| Driver | Team |\n|---|---|\n| Ada | Lotus |\n| Bo | Lotus |\n| Cy | Matra |\n| Zoé Di | Matra |",
        "Ada       Lotus\nBo        Lotus\nCy        Matra\nZoé Di    Matra",
    ],
)
def test_a_field_reads_the_same_however_it_is_pasted(text):
    assert pairs(text) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nBo\n\nCy\nDi",
        "Ada, Bo, Cy, Di",
        "Ada, Bo, Cy and Di",
        "Drivers\n1. Ada\n2. Bo\n3. Cy\n4. Di",
        "Drivers:\nAda\nBo\nCy\nDi",
        "Drivers: Ada, Bo, Cy, Di",
    ],
)
def test_names_alone_are_drivers_without_teams(text):
    assert pairs(text) == [(name, "") for name in ("Ada", "Bo", "Cy", "Di")]


def test_a_known_team_shows_which_column_holds_the_teams():
    assert pairs("Lotus, Ada, Bo\nMatra, Cy, Zoé Di", known_teams={"matra"}) == PAIRS


def test_names_that_look_like_something_else_are_kept():
    text = '"Hill, Jr.", Team 1\nJean-Luc, Team 1\n007, Team 2\nGuest, Team 2'
    assert [driver for driver, _ in pairs(text)] == ["Hill, Jr.", "Jean-Luc", "007", "Guest"]


@pytest.mark.parametrize(
    "text",
    [
        "Lotus #00AA44: Ada (Ann), Bo (Ben, reserve)",
        "Player;Driver;Team;Colour;Role\nAnn;Ada;Lotus;#00AA44;\nBen;Bo;Lotus;#00AA44;Alternate",
        "Ada, Lotus, Ann, #00AA44\nBo (alternate), Lotus, Ben, #00AA44",
    ],
)
def test_players_roles_and_colours_are_read(text):
    found = [(each.driver, each.team, each.player, each.role, each.colour) for each in entrants(text)]
    assert found == [
        ("Ada", "Lotus", "Ann", Role.REGULAR, "#00AA44"),
        ("Bo", "Lotus", "Ben", Role.ALTERNATE, "#00AA44"),
    ]


def test_the_organiser_can_say_what_a_column_holds():
    found = entrants("Ann: Ada, Bo", [PastedColumn.PLAYER, PastedColumn.DRIVER])
    assert [(each.player, each.driver, each.team) for each in found] == [("Ann", "Ada", ""), ("Ann", "Bo", "")]


@pytest.mark.parametrize("text", ["\n \n---", "Ada\n" * 501, "a," * 600, '"Ada\nBo",Lotus', "a,b\n" + "c," * 30])
def test_an_empty_huge_or_broken_list_is_refused(text):
    with pytest.raises(MalformedError):
        read_list(text)


@given(st.lists(st.sampled_from([*'\n\n\t,;|:"()-#1 \r\u200b', "Ada", "Bo", "Team", "driver", "guest", "#aabbcc"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        found = entrants("".join(pieces))
    except MalformedError:
        return
    assert all(each.driver or each.team for each in found)


def test_a_portuguese_surname_stays_whole():
    assert pairs("Lotus: Ada, Rui Costa e Silva") == [("Ada", "Lotus"), ("Rui Costa e Silva", "Lotus")]


@pytest.mark.parametrize("language", ["en-gb", "fr", "pt-br"])
def test_what_the_page_shows_can_be_pasted_back(language):
    columns = [PastedColumn.PLAYER, PastedColumn.COLOUR, PastedColumn.DRIVER, PastedColumn.TEAM]
    with translation.override(language):
        example = entrants(str(ListForm().fields["text"].widget.attrs["placeholder"]))
        roles = entrants("\n".join(f"Ada {role} ({words(role.message)})" for role in Role))
        header = "\t".join(words(each.message) for each in columns)
    assert [each.role for each in example] == [Role.REGULAR] * 4 + [Role.ALTERNATE]
    assert len({each.team for each in example}) == 2
    assert [each.role for each in roles] == list(Role)
    assert read_list(f"{header}\nAnn\tred\tAda\tLotus").columns == columns
