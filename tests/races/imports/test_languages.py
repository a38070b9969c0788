"""An import runs once, in a worker, and each organiser reads it in their own language."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation
from playwright.sync_api import expect

from league.exports.files import export
from league.models import Access
from league.selectors.rule_changes import value_in_words
from league.services.calendar import update_round
from league.wording import api_words, words
from races.imports.forms.setting_values import shown_value, typed_value, value_to_type
from races.imports.settings import LABELS, Settings
from races.tracks.services import set_overrides
from rules.championship.notation import OneOf
from rules.championship.presets import PRESETS
from rules.championship.settings import SETTINGS
from rules.championship.terms import Game
from rules.errors import RuleError
from rules.messages import from_json, to_json
from tests.support.browser import assert_accessible, assert_fits
from tests.support.club import Club

NEW = "/leagues/club/2026/import/"
SHEET = "Manche;Date;Pilote;Place\n1;14/03/2027;Ada;1er\n1;14/03/2027;Bo;2e"
LANGUAGES = ["fr", "pt-br"]


def test_two_organisers_read_one_preview_each_in_their_own_language(club, client, run_jobs):
    club.set(points="4.5,3")
    update_round(club.round(1), actor=None, date=date(2027, 3, 7))
    client.force_login(club.member(Access.ORGANISER))
    file = SimpleUploadedFile("club.csv", SHEET.encode())
    preview = client.post(NEW, {"file": file}, headers={"accept-language": "fr"}).url
    run_jobs()
    own_words = {
        "fr": ["Manche 1 <", "7 mars 2027", "14 mars 2027", "1 manche ajoutée"],
        "pt-br": ["Etapa 1 <", "7 de mar. de 2027", "14 de mar. de 2027", "1 etapa adicionada"],
        "en-gb": ["Round 1 <", "7 Mar 2027", "14 Mar 2027", "1 round added"],
    }
    every = [word for each in own_words.values() for word in each]
    for language, own in own_words.items():
        page = client.get(preview, headers={"accept-language": language}).content.decode()
        assert [word for word in every if word in page] == own
        assert f"<strong>{'4.5' if language == 'en-gb' else '4,5'}</strong>" in page


def test_an_implied_points_table_is_offered_as_the_rules_page_writes_it(importer):
    question = importer.asks("round,driver,place,points\n1,Ada,1,12\n1,Bo,2,7\n1,Cy,3,4.5")
    value, label = question.options[0]
    with translation.override("fr"):
        assert (value, words(label).endswith(" 12-7-4,5")) == ("points=12,7,4.5", True)


@pytest.mark.parametrize(
    ("key", "value", "label"),
    [
        ("stand_in_team", "own", "“The stand-in's own team”"),
        ("preset", "top-ten", "“Top ten”"),
        ("game", "cockpit-f1", "“Cockpit F-1”"),
    ],
)
def test_a_refused_setting_lists_labels_for_people_and_values_for_programs(key, value, label):
    with pytest.raises(RuleError) as raised:
        Settings.read({key: "?"}, None)
    said = from_json(to_json(raised.value.message))
    assert (label in words(said), f" {value}," in words(said)) == (True, False)
    assert f" {value}," in api_words(said) == str(said)


@pytest.mark.parametrize(("key", "text"), [("tie_breaks", "grid,dropped"), ("average", "yes"), ("preset", "top-ten")])
def test_a_setting_shown_in_one_language_is_read_in_another(key, text):
    with translation.override("fr"):
        shown = value_to_type(key, text)
    with translation.override("pt-br"):
        assert shown != text == typed_value(key, shown)


def test_a_figure_that_differs_from_the_workbooks_is_shown_in_words(club, importer):
    set_overrides(club.season, {"spin": "off"}, actor=None)
    club.run(1, "Ada Bo")
    workbook = export(club.season, "xlsx")
    importer(workbook)
    set_overrides(club.season, {}, actor=None)
    (difference,) = importer(workbook, dry_run=True).behind
    assert str(difference.after) == "spin: off"
    with translation.override("pt-br"):
        assert words(difference.after).endswith("eliminado): desligado")


def test_a_report_is_the_same_whoever_imports(club, importer):
    def report(language):
        with translation.override(language):
            return importer(SHEET, dry_run=True, settings={"driver_adjustment": "Ada:-1,5"}).to_data()

    assert report("fr") == report("pt-br") == report("en-gb")


def test_a_refused_value_is_kept_in_no_language(club):
    def refusal(language):
        with translation.override(language), pytest.raises(RuleError) as raised:
            update_round(club.round(1), actor=None, note="x" * 100_000)
        return raised.value.message

    assert to_json(refusal("fr")) == to_json(refusal("en-gb"))
    assert refusal("fr").params["reason"].id == "field.too_long"


@pytest.mark.parametrize("page", ["2026/", "2026/rounds/1/adjustments/", "-/history/{revision}/"])
def test_an_adjustment_with_no_reason_has_one_in_each_language(club, importer, client, page):
    with translation.override("pt-br"):
        importer(SHEET, settings={"driver_adjustment": "Ada:-1,5"})
    page = page.format(revision=club.last_change.revision)
    importer(SHEET, settings={"driver_adjustment": "Ada:-1.5"})
    assert club.points()["Ada"] == 8.5
    client.force_login(club.member(Access.ORGANISER))
    text = client.get(f"/leagues/club/{page}", headers={"accept-language": "fr"}).content.decode()
    assert "Saisi lors d’un import" in text
    assert "Set with an import" not in text


@pytest.mark.parametrize("language", [*LANGUAGES, "en-gb"])
def test_a_setting_can_be_typed_as_a_page_shows_it(language):
    with translation.override(language):
        for rules in (preset.rules(game) for preset in PRESETS.values() for game in Game):
            for key, setting in SETTINGS.items():
                typed = typed_value(key, words(value_in_words(setting, rules)))
                assert setting.parse(typed) == getattr(rules, key), key
                assert typed_value(key, rules.settings()[key]) == rules.settings()[key]
        for key, setting in SETTINGS.items():
            for term in setting.notation.terms if isinstance(setting.notation, OneOf) else ():
                assert typed_value(key, words(shown_value(key, term.value))) == term.value
        assert [typed_value("preset", words(each.name)) for each in PRESETS.values()] == list(PRESETS)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_of_an_adjustment_works(club, importer, language):
    with translation.override(language):
        example = words(LABELS["driver_adjustment"]).partition("(")[2].rstrip(")")
    importer(SHEET, settings={"driver_adjustment": "Ada" + example[example.index(":") :]})
    assert club.points()["Ada"] == 7


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_of_an_import_fits_a_phone(open_page, installation, language):
    club = Club()
    club.run(1, "Bo Ada Cy")
    installation.start("worker")
    page = open_page(phone=True, user=club.member(Access.ORGANISER), locale=language)

    def check():
        page.wait_for_load_state()  # what was waited for may be there before the rest of its page
        assert_fits(page)
        assert_accessible(page)

    page.goto(NEW)
    check()
    rows = ["Manche;Date;Pilote;Place", "1;14/03/2027;Ada;1er", "1;14/03/2027;Bo;2e", "1;14/03/2027;Cy;Abd"]
    page.locator("textarea").fill("\n".join([*rows, "2;21/03/2027;Zoé;1º", "2;21/03/2027;Di;Boum"]))
    page.locator("main form button.primary").click()

    page.get_by_label("Boum").select_option("retired")
    check()
    page.locator("button[name=preview]").click()

    page.locator("input[type=radio][value=file]").check()
    check()
    page.locator("button[name=preview]").click()

    expect(page.locator("button[name=confirm]")).to_be_visible()
    for summary in page.locator("main details:not([open]) > summary").element_handles():
        summary.click()
    check()
    page.locator("button[name=confirm]").click()

    expect(page.locator("button.danger")).to_be_visible()
    check()
    assert club.points()["Ada"] == club.points()["Zoé"] == 10
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("button.danger").click()
    expect(page.locator("button.danger")).to_have_count(0)
    check()
    assert club.points()["Bo"] == 10


@pytest.mark.parametrize("header", ["race", "circuit"])
@pytest.mark.parametrize("name", ["Brazil", "Brésil", "Brasil"])
def test_a_file_names_a_bundled_circuit_in_any_language(club, importer, header, name):
    for number, circuit in enumerate(["Saint-Marin", "Barcelone", "Brésil"], 1):
        update_round(club.round(number), circuit=circuit, actor=None)
    importer(f"{header},driver,place\n{name},Ada,1\n{name},Bo,2")
    assert [(each.title, each.results.count()) for each in club.season.rounds.order_by("number")[:3]] == [
        ("Saint-Marin", 0),
        ("Barcelone", 0),
        ("Brésil", 2),
    ]
