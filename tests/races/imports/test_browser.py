from playwright.sync_api import expect

from league.models import Access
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

    page.get_by_label('What does "Boom" mean?').select_option("Retired")
    page.get_by_label("The same as Ada").check()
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
