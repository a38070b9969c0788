import pytest
from django.utils.html import strip_tags

from rules.championship.presets import PRESETS
from rules.championship.ruleset import RuleSet
from rules.championship.settings import SETTINGS
from rules.championship.terms import Game
from tests.support.forms import error_beside, press

PAGE = "/leagues/club/2026/set-up/rules/"


def rules_of(club):
    club.season.refresh_from_db()
    return club.season.rules


def words(page):
    return " ".join(strip_tags(page.text).split())


def test_every_setting_has_a_control(organiser):
    page = organiser.get(PAGE)
    assert [key for key in SETTINGS if f'name="{key}' not in page.text] == []


def test_a_change_is_previewed_then_saved_into_the_history(club, organiser):
    for number, order in enumerate(["Ada Bo", "Cy Bo", "Di Bo"], 1):
        club.run(number, order)
    preview = press(organiser.get(PAGE), "Preview", {"points": "30-5"})
    assert all(text in words(preview) for text in ("Places pay 30-5", "Bo 1 →to 4 18 →to 15", "to spend: 0 →to 1"))
    assert club.points()["Ada"] == 10
    press(preview, "Save these rules")
    assert rules_of(club).points == (30, 5)
    assert str(club.last_change.summary).startswith("Changed the rules")


def test_what_was_not_previewed_is_not_saved(club, organiser):
    preview = press(organiser.get(PAGE), "Preview", {"pole_points": "1"})
    assert "Not saved yet" in press(preview, "Save these rules", {"pole_points": "2"}).text
    club.set(max_races=10)
    assert "Most races: 10 →to 16" in words(press(preview, "Save these rules"))
    assert rules_of(club).pole_points == 0


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_is_saved_exactly_and_shown_back_unchanged(club, organiser, key):
    club.set(multipliers="2:2; 3:0.5", tie_breaks="grid")
    page = press(press(organiser.get(PAGE), PRESETS[key].name.text), "Save these rules")
    assert rules_of(club) == PRESETS[key].rules(Game.FORMULE_DE)
    assert "Nothing would change" in press(page, "Preview").text


def test_only_the_groups_that_depart_from_the_rulebook_are_marked(organiser):
    assert words(press(organiser.get(PAGE), "Top ten")).count("House rule ") == 1


def test_lists_and_switches_are_read_from_their_controls(club, organiser):
    typed = {"tie_breaks_0": "grid", "tie_breaks_2": "countback", "multipliers": "3: 2\r\n4: 0,5", "accidents": None}
    press(press(organiser.get(PAGE), "Preview", typed), "Save these rules")
    expected = {"tie_breaks": "grid,countback", "multipliers": "3:2; 4:0.5", "accidents": "no"}
    assert rules_of(club) == RuleSet().with_settings(expected)


@pytest.mark.parametrize(
    ("typed", "field", "reason"),
    [
        ({"points": "ten"}, "points", "<li>“ten” is not a number"),
        ({"points": "1,2,3"}, "points", "pays more than the one ahead"),
        ({"best_results": 3, "average": "on"}, "average", "not both"),
        ({"retirements_score": "on"}, "retirements_score", "only if they are placed"),
        ({"tie_breaks_1": "dropped"}, "tie_breaks", "rules/#id_best_results"),
        ({"max_races": 3}, "max_races", "no round 4"),
        ({"cars_per_team": 1}, "cars_per_team", "Red has too many cars"),
        ({"serious_on": 21}, "serious_on", "from 1 to 20"),
    ],
)
def test_a_contradiction_is_refused_with_its_reason(club, organiser, typed, field, reason):
    club.run(1, "Ada Bo")
    page = press(organiser.get(PAGE), "Preview", typed)
    assert reason in error_beside(page, field)
    assert "Save these rules" not in page.text


def test_cockpit_is_not_offered_formule_des_extras(club, organiser):
    press(organiser.get("/leagues/club/-/seasons/new/"), "Open the season", {"game": "cockpit-f3"})
    page = organiser.get(PAGE.replace("2026", "2027"))
    assert 'name="accidents"' not in page.text
    assert "The rules are saved" in press(press(page, "Top ten"), "Save these rules").text
