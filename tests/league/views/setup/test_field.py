import pytest

from league.models import Driver, Player
from league.selectors.tables import tables
from league.services import accidents, roster
from rules.championship.terms import Session
from tests.support.forms import error_beside, press

FIELD, OPENINGS = "/leagues/club/2026/set-up/field/", "/leagues/club/2026/set-up/openings/"


def checked(organiser, text):
    return press(organiser.get(FIELD), "Check the list", {"text": text})


def entry_page(club, organiser, name):
    return organiser.get(f"{FIELD}{club[name].pk}/")


def name_page(club, organiser, name):
    return organiser.get(f"/leagues/club/-/{type(club[name]).__name__.lower()}s/{club[name].pk}/edit/")


def test_a_list_is_saved_only_once_it_has_been_seen_and_only_once(club, organiser):
    page = checked(organiser, "Pink Panthers: Ivy (Ann), Jo\nRed: Ada, Kim (alternate)")
    assert club["Ivy"] is None
    for _ in range(2):
        press(page, "Enter them")
    entered = club.season.entries.order_by("pk").values_list(
        "driver__name", "driver__player__name", "team__name", "role"
    )
    assert list(entered[8:]) == [
        ("Ivy", "Ann", "Pink Panthers", "regular"),
        ("Jo", "Jo", "Pink Panthers", "regular"),
        ("Kim", "Kim", "Red", "alternate"),
    ]
    assert club["Pink Panthers"].colour == "#e055a3"
    assert [str(each) for each in club.league.changes.all()].count("Entered a list of drivers") == 1


@pytest.mark.parametrize("edit", [{"text": "Ann: Ivy, Joe"}, {"column-0": "player"}])
def test_a_list_edited_after_its_preview_is_shown_again(club, organiser, edit):
    page = press(checked(organiser, "Ann: Ivy, Jo"), "Enter them", edit)
    assert club["Ivy"] is None
    press(page, "Enter them")
    assert club["Ivy"].player.name == ("Ann" if "column-0" in edit else "Ivy")


def test_every_bad_line_is_named_and_nothing_is_saved(club, organiser):
    page = checked(organiser, "Red: Ivy\nPink: ADA\nTeal: Sam\nNavy: sam")
    errors = error_beside(page, "text")
    assert "Line 1: Red already has its 2 regular drivers" in errors
    assert "Line 2: Ada is already entered for Red" in errors
    assert "Line 4: Sam is already entered for Teal" in errors
    assert "Navy: sam</textarea>" in page.text
    assert club["Teal"] is None


def test_one_name_twice_is_never_one_driver(organiser):
    assert "listed twice" in error_beside(checked(organiser, "Sam\nSam"), "text")


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [({"driver": "Ivy", "team": "red"}, "team", "already has its 2"), ({"driver": " ada"}, "driver", "is taken")],
)
def test_a_third_car_or_a_reused_name_is_refused_beside_its_field(club, organiser, typed, field, message):
    assert message in error_beside(press(organiser.get(FIELD), "Enter the driver", typed), field)
    assert (Driver.objects.count(), Player.objects.count()) == (8, 0)


@pytest.mark.parametrize(("whole_season", "scorer"), [("", "Red"), ("yes", "Blue")])
def test_a_transfer_is_from_now_on_or_for_the_whole_season(club, organiser, whole_season, scorer):
    club.run(1, "Ada")
    typed = {"team": club["Blue"].pk, "whole_season": whole_season}
    assert "already has its 2" in error_beside(press(entry_page(club, organiser, "Ada"), "Save", typed), "team")
    press(entry_page(club, organiser, "Ada"), "Save", typed | {"role": "alternate"})
    assert club.points() == {"Ada": 10, scorer: 10}
    assert club["Ada"].entries.get().team == club["Blue"]


def test_a_driver_can_be_unranked_a_guest_or_taken_out(club, organiser):
    club.run(1, "Ada Bo Cy")
    press(entry_page(club, organiser, "Ada"), "Save", {"ranked": None})
    press(entry_page(club, organiser, "Bo"), "Save", {"role": "guest"})
    press(entry_page(club, organiser, "Hal"), "Take out")
    ranks = {line.driver.name: line.standing.rank for line in tables(club.season).drivers}
    assert (ranks["Cy"], ranks["Ada"], "Bo" in ranks, "Hal" in ranks) == (1, None, False, False)


def test_a_career_that_is_over_leads_to_a_new_name_and_the_old_one_stays_out(club, organiser):
    accidents.record_accident(club.run(1, "Bo", "Ada"), club["Ada"], Session.RACE, (1, 1), actor=None)
    club.next_season("2027")
    page = organiser.get(FIELD.replace("2026", "2027"))
    assert f"/2027/new-driver/{club['Ada'].pk}/" in page.text
    assert "career is over" in error_beside(press(page, "Enter the driver", {"driver": "Ada"}), "driver")


def test_opening_figures_reach_the_first_sheet(club, organiser):
    ada, bo, gold = f"driver-{club['Ada'].pk}", f"driver-{club['Bo'].pk}", f"team-{club['Gold'].pk}"
    typed = {f"{ada}-two_years_ago": "45,5", f"{ada}-last_year": "44.5", f"{ada}-spent": 1, f"{bo}-injured": "on"}
    page = press(organiser.get(OPENINGS), "Save", typed | {f"{gold}-last_year": 3, f"{gold}-last_rank": 1})
    assert all(text in page.text for text in ("2 Driver Points", "1 Team Point", 'value="45.5"'))
    assert club.car("Bo").ban
    press(page, "Save", {f"{bo}-injured": None})
    assert not club.car("Bo").ban
    assert club.car("Ada").driver_points == 2


@pytest.mark.parametrize(
    ("field", "typed", "message"), [("spent", 1, "leaves 0"), ("last_year", "lots", "not a number")]
)
def test_bad_opening_figures_are_refused(club, organiser, field, typed, message):
    name = f"driver-{club['Ada'].pk}-{field}"
    assert message in error_beside(press(organiser.get(OPENINGS), "Save", {name: typed}), name)


def test_a_driver_is_renamed_and_given_a_skill_but_never_a_taken_name(club, organiser):
    assert "is taken" in error_beside(press(name_page(club, organiser, "Ada"), "Save", {"name": "BO"}), "name")
    press(name_page(club, organiser, "Ada"), "Save", {"name": "Ava", "skill": "ace"})
    assert club["Ava"].skill == "ace"


def test_a_team_is_recoloured(club, organiser):
    assert error_beside(press(name_page(club, organiser, "Red"), "Save", {"colour": "red;}"}), "colour")
    press(name_page(club, organiser, "Red"), "Save", {"colour": "#AA0000"})
    assert club["Red"].colour == "#aa0000"


def test_another_spelling_is_added_and_forgotten(club, organiser):
    page = press(name_page(club, organiser, "Ada"), "Add the spelling", {"alias": "ada77"})
    assert club["ADA77"] == club["Ada"]
    assert "is taken" in error_beside(press(page, "Add the spelling", {"alias": "Bo"}), "alias")
    press(page, "Forget ada77")
    assert club["ada77"] is None


def test_duplicates_merge_unless_they_raced_each_other(club, organiser):
    club.run(1, "Ada Bo")
    club.run(2, "Adda")
    page = press(name_page(club, organiser, "Bo"), "Merge", {"into": club["Ada"].pk})
    assert "two drivers" in error_beside(page, "into")
    press(name_page(club, organiser, "Adda"), "Merge", {"into": club["Ada"].pk})
    assert club.points()["Ada"] == 20


def test_only_an_unused_name_can_be_removed(club, organiser):
    roster.add_team(club.league, "Typo", actor=None)
    press(name_page(club, organiser, "Typo"), "Remove this unused name")
    assert club["Typo"] is None
    assert "is in use" in organiser.post(name_page(club, organiser, "Red").request["PATH_INFO"], {"do": "remove"}).text


def test_an_accented_name_is_listed_under_its_letter(club, organiser):
    press(checked(organiser, "Pink: Zoé, Élise"), "Enter them")
    for address in (FIELD, OPENINGS):
        page = organiser.get(address).text
        assert page.index("Élise") < page.index("Zoé")


def test_an_accented_name_is_under_its_letter_in_a_menu(club, organiser):
    press(checked(organiser, "Zèbre: Zoé\nÉcurie Bleue: Élise"), "Enter them")
    page = organiser.get(f"{FIELD}{club['Ada'].pk}/").text
    assert page.index(">No team<") < page.index(">Blue<") < page.index(">Écurie Bleue<") < page.index(">Gold<")
