from django.urls import reverse
from playwright.sync_api import expect

from league.models import Access
from tests.races.imports.sheets import wide
from tests.support.browser import assert_accessible
from tests.support.club import Club

PASTED = "Pilote\tPlace\nada77\t1\nZoé\t2\nCy\tBoom"


def test_an_organiser_pastes_corrects_imports_and_undoes_through_a_real_worker(open_page, installation):
    club = Club()
    installation.start("worker")
    page = open_page(phone=True, user=club.member(Access.ORGANISER))
    page.goto("/leagues/club/2026/import/")
    assert_accessible(page)
    page.get_by_label("Or paste it").fill(PASTED)
    page.get_by_role("button", name="Preview").click()

    page.get_by_label("Boom").select_option("Retired")
    page.get_by_role("radio", name="The same as Ada").check()
    assert_accessible(page)
    page.get_by_role("button", name="Update preview").click()
    expect(page.get_by_role("region", name="Drivers, before and after")).to_contain_text("Zoé")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert club.points() == {}

    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="See the standings")).to_be_visible()
    assert_accessible(page)
    assert club.points() == {"Ada": 10, "Zoé": 6, "Red": 10}

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("This import has been undone.")).to_be_visible()
    assert club.points() == {}


def test_three_weeks_of_uploads_keep_a_penalty_and_a_rename_made_in_between(open_page, installation):
    club = Club()
    installation.start("worker")
    page = open_page(phone=True, user=club.member(Access.ORGANISER))

    def preview(*orders):
        sheet = wide(*orders, headers=["R1 Harbour", "R2 Quarry", "R3 Dunes"][: len(orders)])
        page.goto("/leagues/club/2026/import/")
        page.get_by_label("File").set_input_files(
            {"name": "club.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
        )
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_role("heading", name="Import preview")).to_be_visible()

    def confirm():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_role("link", name="See the standings")).to_be_visible()

    preview("Ada Bo Cy Di")
    confirm()

    page.goto(reverse("race-corrections", args=["club", "2026", 1, 1]))
    page.get_by_label("Driver", exact=True).select_option("Ada")
    page.get_by_label("Places to drop").fill("1")
    page.get_by_label("Reason").fill("Blocking")
    page.get_by_role("button", name="Apply the penalty").click()
    expect(page.get_by_role("button", name="Lift Ada")).to_be_visible()
    preview("Ada Bo Cy Di", "Cy Ada Di Bo")
    confirm()
    assert {"Bo": 13, "Ada": 12, "Cy": 14}.items() <= club.points().items()

    page.goto(reverse("names", args=["club"]))
    page.get_by_role("link", name="Ada", exact=True).click()
    page.get_by_label("Name", exact=True).fill("Countess")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    preview("Ada Bo Di Cy", "Cy Ada Di Bo", "Di Cy Bo Ada")
    expect(page.get_by_role("region", name="Changed by the file")).to_contain_text("Di 4th 3rd")
    expect(page.get_by_text("Ada is now called Countess")).to_be_visible()
    confirm()
    assert {"Countess": 15, "Bo": 17, "Cy": 19, "Di": 18}.items() <= club.points().items()
    assert club.league.drivers.count() == 8
